"""Witnesses for influence values, standard errors, intervals, p-values and the bootstrap."""

from dataclasses import replace
from functools import cache, partial
from math import erfc
from statistics import NormalDist

import numpy as np

from tests.quantities.models import another_sample, other_subjects
from tests.quantities.walk import Found, assert_close

STEP = 1e-5
LEVEL = 0.9
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
REPLICATES = 5
# The other sample takes no weights. In so many copies of it, one subject is a small step.
COPIES = 20


def direction(truth):
    """How the sampling weights are nudged. An error in any one influence value shows along it."""
    return np.random.default_rng(1).normal(size=len(truth.rows))


def nudging(truth, call):
    """`call(setting, nudge)` with the weights nudged by a sign, or the other sample by (subject, sign)."""

    @cache
    def nudged(change):
        if not isinstance(change, tuple):
            return call(truth.setting, change * STEP * direction(truth))
        copies = COPIES + change[1] * (np.arange(len(other_subjects())) == change[0])
        censoring = partial(another_sample, copies=copies)
        return call(replace(truth.setting, model=replace(truth.setting.model, censoring=censoring)), None)

    return nudged


def has_standard_error(found):
    return found.setting.has_standard_error


def assert_absent(figure):
    try:
        value = figure()
    except ValueError:
        return
    assert np.isnan(np.array(value, float)).all(), f"there should be none, but it is {value}"


def if_analytic(witness):
    def row(found, name):
        if has_standard_error(found):
            return witness(found, name)
        value = found.value
        return assert_absent(lambda: getattr(value, name)() if name in METHODS else getattr(value, name))

    return row


METHODS = ("band", "confidence_interval")


def influence(found, name):
    if not has_standard_error(found):
        return assert_absent(lambda: found.value.influence)
    along = direction(found.truth)[found.truth.included]
    slope = (found.nudged(1).estimate - found.nudged(-1).estimate) / (2 * STEP)
    return assert_close(along @ found.value.influence / len(along), slope, 1e-8)


def true_variance(found):
    values, n = found.value.influence, found.truth.included.sum()
    if found.setting.estimator == "binary_auc" and found.setting.model.as_copies:  # DeLong's
        case = found.truth.observed.roles(found.setting.taus[0])[0]
        return sum((values[group] * group.mean()).var(ddof=1) / group.sum() for group in (case, ~case))
    return (values**2).sum(axis=0) / (n * (n - 1))


def variance_from_other_sample(found):
    """From the change that one subject more or less makes. An AUC or a concordance takes that G as fixed."""
    other = other_subjects()
    _, subjects, alike = np.unique(
        other.time + 0.1 * (other.status == 0), return_index=True, return_counts=True
    )
    slopes = [(found.nudged((i, 1)).estimate - found.nudged((i, -1)).estimate) * COPIES / 2 for i in subjects]
    size = (other.time > found.setting.origin).sum()
    return alike @ np.square(slopes) * size / (size - 1)


def assert_variance(found, value):
    fixed = found.setting.estimator != "brier" and found.kind != "points"
    if fixed or found.setting.model.censoring is not another_sample:
        return assert_close(value, true_variance(found))
    own = true_variance(found)
    return np.testing.assert_allclose(value - own, variance_from_other_sample(found), rtol=1e-5, atol=1e-14)


@if_analytic
def variance(found, name):
    assert_variance(found, found.value.variance)


@if_analytic
def standard_error(found, name):
    assert_close(found.value.standard_error, np.sqrt(found.value.variance))


@if_analytic
def confidence_interval(found, name):
    result, estimate = found.value, found.value.estimate
    margin = Z * np.array([-result.standard_error, result.standard_error])
    wald = result.confidence_interval(LEVEL, method="wald")
    assert_close(wald, estimate + margin, what="Wald's interval")
    scale = found.expected.get("scale", None if found.kind == "comparison" else "logit")
    if scale == "log":
        assert_close(
            result.confidence_interval(LEVEL), estimate * np.exp(margin / estimate), what="the log's"
        )
    if scale == "logit":
        odds = estimate / (1 - estimate) * np.exp(margin / (estimate * (1 - estimate)))
        assert_close(result.confidence_interval(LEVEL, method="logit"), odds / (1 + odds), what="the logit's")
    (low, high), (lower, higher) = result.confidence_interval(LEVEL), result.confidence_interval()
    least, most = found.expected.get("bounds", (-1 if found.kind == "comparison" else 0, 1))
    limits = np.array(np.broadcast_arrays(least, lower, low, estimate, high, higher, most))
    assert (np.diff(limits, axis=0) >= 0).all(), f"the default intervals are not nested: {limits}"
    assert np.all((low < estimate) & (estimate < high)), f"the default interval has no width: {limits}"
    low, high = estimate + margin
    return [Found("interval", wald, found.truth, {"low": low, "high": high})]


@if_analytic
def band(found, name):
    """Its critical value is the quantile of the largest |z| among normals with the estimates' correlation."""
    result = found.value
    limits = result.band(LEVEL, method="wald", rng=0)
    critical = np.atleast_1d((limits.high - result.estimate) / result.standard_error)
    assert_close(critical, np.full(len(critical), np.quantile(largest_z(result), LEVEL)), 0.02)
    (low, high), (lower, higher) = result.confidence_interval(LEVEL), result.band(LEVEL, rng=0)
    assert np.all((lower <= low + 1e-12) & (high <= higher + 1e-12)), (
        "the band is inside the pointwise limits"
    )


def largest_z(result):
    values = result.influence.reshape(len(result.influence), -1)
    correlation = np.atleast_2d(np.corrcoef(values.T))
    draws = np.random.default_rng(2).multivariate_normal(np.zeros(len(correlation)), correlation, 20_000)
    return abs(draws).max(axis=1)


@if_analytic
def pvalue(found, name):
    """The default interval at the level 1 − p ends at no difference."""
    for k, p in enumerate(np.atleast_1d(found.value.pvalue)):
        z = np.atleast_1d(found.value.estimate / found.value.standard_error)[k]
        assert p >= erfc(abs(z) / 2**0.5) * (1 - 1e-9), f"{p} is under Wald's p-value"
        if p > 1e-6 and found.setting.thorough:
            limits = np.reshape(found.value.confidence_interval(1 - p), (2, -1))[:, k]
            assert_close(abs(limits).min(), 0, 1e-5, "the limit nearer to 0")


@if_analytic
def adjusted_pvalue(found, name):
    """It is the chance that the largest |z| is as extreme as the p-value says."""
    p = np.atleast_1d(found.value.pvalue)
    z = [-NormalDist().inv_cdf(each / 2) for each in p]
    assert_close(found.value.adjusted_pvalue, (largest_z(found.value)[:, None] > z).mean(axis=0), 0.02)


def censoring_pvalue(found, name):
    """The definitions leave the variance open, so z may differ by a factor. `test_sampling` has its size."""
    z = [-NormalDist().inv_cdf(p / 2) for p in np.atleast_1d(found.value.censoring_pvalue)]
    truth = [found.truth.censoring_trend(tau) for tau in found.setting.last_times]
    assert np.allclose(z, truth, rtol=0.25, atol=1e-6), f"|z| is {z}, and the truth is {truth}"


def bootstrap(found, name):
    """That the replicates have the right centre and spread is in `test_sampling`."""
    resampled = found.value.bootstrap(REPLICATES, rng=0)
    replicates = resampled.replicates
    expected = {
        "of": found,
        "estimate": found.value.estimate,
        "standard_error": np.nanstd(replicates, axis=0, ddof=1),
        "undefined": np.isnan(replicates).sum(axis=0),
    }
    return [Found("bootstrap", resampled, found.truth, expected)]


def replicates(found, name):
    of = found.expected["of"]
    assert found.value.replicates.shape == (REPLICATES, *np.shape(of.value.estimate))
    if "parts" in of.expected:
        assert_close(found.value.replicates, of.expected["parts"](REPLICATES))


def percentile_interval(found, name):
    quantiles = np.nanquantile(found.value.replicates, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    assert_close(found.value.confidence_interval(LEVEL), quantiles)
