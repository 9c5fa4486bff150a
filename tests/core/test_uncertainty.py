"""Standard errors, intervals, bands, comparisons and the bootstrap."""

import math
from fractions import Fraction as F
from statistics import NormalDist

import joblib
import mpmath
import numpy as np
import pytest

import tdauc
from tdauc import datasets, exact
from tests.core.twins import assert_close, assert_exactly, both_engines

PBC = {"data": datasets.pbc(), "cause": 2, "controls": "non-case"}
HORIZONS = [1000, 2000, 3000]
SMALL = (
    [1, 2, 2, 3, 4, 4, 5, 7, 8],
    [1, 0, 2, 1, 0, 1, 1, 0, 0],
    [0.9, 0.3, 0.5, 0.7, 0.1, 0.2, 0.6, 0.2, 0.4],
)


def pbc(score="bili", horizons=HORIZONS, **options):
    return tdauc.auc("time", "status", score, horizons, **PBC | options)


@pytest.mark.parametrize(
    "statistic",
    [
        lambda **o: exact.auc(*SMALL, [2, 4, 6], **o).integrate("events"),
        lambda **o: exact.auc(*SMALL, [2, 4, 6], censoring=tdauc.Cox(SMALL[2]), **o).integrate("events"),
        lambda **o: exact.auc_curve(*SMALL, **o).integrate("events", start=2.5),
        lambda **o: exact.auc_curve(*SMALL, **o).integrate("late"),
        lambda **o: exact.brier(*SMALL[:2], np.tile(SMALL[2], (3, 1)).T, [2, 4, 6], **o).integrate(),
        lambda **o: exact.incident_auc(*SMALL, 3, window=2, **o),
    ],
)
def test_influence_values_are_derivatives(statistic):
    size, step = len(SMALL[0]), F(1, 10**14)
    options = {"cause": 1, "controls": "non-case"}
    result = statistic(**options)
    nudged = (
        statistic(sample_weight=[1 + step * (i == j) for j in range(size)], **options) for i in range(size)
    )
    assert_close(result.influence, [size * (other.estimate - result.estimate) * 10**14 for other in nudged])


@both_engines
def test_delong(engine):
    # The cases' placements are 1, 2/3 (variance 1/18), and the controls' 1/2, 1, 1 (variance 1/12).
    outcome, score = [1, 1, 0, 0, 0], [0.82, 0.65, 0.71, 0.40, 0.25]
    assert_exactly(engine.binary_auc(outcome, score).variance, F(1, 18) / 2 + F(1, 12) / 3, engine)
    assert_exactly(
        engine.binary_auc(outcome, score, [1] * 5).variance, F(5, 4) * (F(1, 72) + F(1, 54)), engine
    )
    with pytest.raises(tdauc.UndefinedError, match="at least two cases"):
        _ = engine.binary_auc(outcome[1:], score[1:]).standard_error


def test_intervals():
    result, z = pbc(horizons=2000), NormalDist().inv_cdf(0.95)
    auc, error = result.estimate, result.standard_error
    assert_close(result.confidence_interval(0.9, method="wald"), [auc - z * error, auc + z * error])
    logits = [math.log(auc / (1 - auc)) + sign * z * error / (auc * (1 - auc)) for sign in (-1, 1)]
    assert_close(
        result.confidence_interval(0.9, method="logit"), [1 / (1 + math.exp(-logit)) for logit in logits]
    )
    with pytest.raises(tdauc.InputError, match=r"For 95%, give 0.95"):
        result.confidence_interval(95)


@both_engines
@pytest.mark.parametrize("score", [[9, 8, 7, 1, 2], [1, 2, 3, 8, 9], [5] * 5])
@pytest.mark.parametrize("method", ["logit", "wald"])
def test_no_interval_without_spread(engine, score, method):
    result = engine.auc([1, 2, 3, 5, 6], [1, 0, 1, 0, 0], score, 4)
    with pytest.warns(UserWarning, match="standard error is 0"):
        assert np.isnan(result.confidence_interval(method=method)).all()


def test_the_band_against_explicit_multipliers():
    result = pbc()
    influence = result.influence
    sums = np.random.default_rng(0).standard_normal((20_000, len(influence))) @ influence
    expected = np.quantile(np.abs(sums / np.linalg.norm(influence, axis=0)).max(axis=1), 0.95)
    critical = (result.band(method="wald", rng=1).high - result.estimate) / result.standard_error
    np.testing.assert_allclose(critical, expected, atol=0.05)  # three standard errors of the two quantiles
    assert_close(result.band(rng=1), result.band(rng=1))
    assert_close(pbc(horizons=[2000]).band(), pbc(horizons=[2000]).confidence_interval())


def test_adjusted_p_values_lie_between_the_plain_and_bonferroni():
    difference = tdauc.compare(pbc("mayo"), pbc())
    assert np.all(difference.pvalue < difference.adjusted_pvalue)
    assert np.all(difference.adjusted_pvalue < 3 * difference.pvalue)
    repeated = tdauc.compare(pbc("mayo", [3000] * 3), pbc("bili", [3000] * 3))
    np.testing.assert_allclose(repeated.adjusted_pvalue, repeated.pvalue, atol=0.01)
    assert [row["pvalue"] for row in difference.to_dict()["rows"]] == difference.pvalue.tolist()


def test_integrals_compare_like_their_curves():
    first, second = pbc("mayo"), pbc()
    difference, shares = tdauc.compare(first.integrate(), second.integrate()), [0.25, 0.5, 0.25]
    assert_close(difference.estimate, (first.estimate - second.estimate) @ shares)
    assert_close(difference.influence, (first.influence - second.influence) @ shares)
    with pytest.warns(UserWarning, match="equally well"):
        assert np.isnan(tdauc.compare(first, first).pvalue).all()


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: pbc(horizons=[1000, 2000, 2500]), "horizons differ"),
        (lambda: pbc(controls="event-free"), "differ in controls"),
        (lambda: pbc(cause=1), "differ in cause"),
        (lambda: pbc(landmark=100), "differ in landmark"),
        (lambda: pbc(data={name: column[::-1] for name, column in PBC["data"].items()}), "subjects differ"),
        (lambda: pbc(sample_weight="age"), "subjects differ"),
        (lambda: pbc(censoring=tdauc.KaplanMeier(strata="edema")), "censoring models differ"),
        (lambda: pbc().integrate(), "only one is integrated"),
        (lambda: exact.auc("time", "status", "bili", HORIZONS, **PBC), "exact engine"),
        (lambda: 0.7, "second: must be a result"),
    ],
)
def test_compare_refuses_different_questions(other, message):
    with pytest.raises(tdauc.InputError, match=message):
        tdauc.compare(pbc(), other())


def test_compare_refuses_different_weightings():
    with pytest.raises(tdauc.InputError, match="different weights"):
        tdauc.compare(pbc().integrate(), pbc().integrate("late"))


def test_irrational_results_have_fifty_digits():
    # One of two at risk is censored in each group, so β = 0 and, by Efron's rule, Λ₀ = 1/4 + 1/3.
    cohort = [1, 2, 2, 3, 5], [1, 0, 0, 1, 0], [9, 0, 0, 1, 5], 4
    result = exact.auc(*cohort, censoring=tdauc.Cox([0, 0, 1, 0, 1]))
    figures = result.estimate, result.explain().estimate, result.influence
    with mpmath.workdps(60):
        expected = 1 / (1 + mpmath.exp(mpmath.mpf(7) / 12))
        assert max(abs(figures[0] - expected), abs(figures[1] - expected), abs(sum(figures[2]))) < 1e-48
    assert mpmath.mp.dps == 15


@pytest.mark.parametrize(
    "options",
    [
        {"censoring": tdauc.Cox(["age", "albumin"])},
        {"sample_weight": "age", "truncate_at": 1.2},
        {"censoring": tdauc.Imputed(strata="death")},
    ],
)
def test_a_replicate_is_the_whole_estimate_on_resampled_rows(options):
    replicates = pbc(**options).bootstrap(3, rng=5).replicates
    for seed, replicate in zip(np.random.default_rng(5).integers(2**63, size=3), replicates, strict=True):
        rows = np.random.default_rng(seed).integers(312, size=312)
        resampled = {name: column[rows] for name, column in PBC["data"].items()}
        assert_close(replicate, pbc(data=resampled, **options).estimate)


def test_the_bootstrap_is_paired_and_near_the_analytic_error():
    first, second = pbc("mayo"), pbc()
    one, other, difference = (r.bootstrap(400, rng=1) for r in (first, second, tdauc.compare(first, second)))
    assert_close(difference.replicates, one.replicates - other.replicates)
    assert_close(
        second.integrate().bootstrap(30, rng=1).replicates, other.replicates[:30] @ [0.25, 0.5, 0.25]
    )
    # A standard deviation of 400 draws has a relative error of 3.5%.
    np.testing.assert_allclose(other.standard_error, second.standard_error, rtol=0.12)
    assert_close(other.confidence_interval(0.9), np.quantile(other.replicates, [0.05, 0.95], axis=0))


def test_undefined_replicates_are_counted_alike_by_both_engines():
    fast, slow = (
        e.auc(*SMALL, [1, 6], cause=1, controls="non-case").integrate("events").bootstrap(40, rng=2)
        for e in (tdauc, exact)
    )
    assert_close(fast.replicates, slow.replicates)
    assert 0 < fast.undefined == np.isnan(fast.replicates).sum() < 40
    assert f"Up to {fast.undefined} replicates had no estimate" in str(fast)


def test_estimators_without_an_analytic_error_point_to_the_bootstrap():
    result = pbc(censoring=tdauc.Imputed(score_groups=4))
    with pytest.raises(tdauc.UndefinedError, match="bootstrap"):
        _ = result.standard_error
    assert "bootstrap" in str(result)
    assert np.all(result.bootstrap(10, rng=0).standard_error > 0)


def test_the_same_replicates_on_any_workers():
    from distributed import Client

    result = pbc()
    alone = result.bootstrap(60, rng=3).replicates
    np.testing.assert_array_equal(result.bootstrap(60, rng=3, n_jobs=2).replicates, alone)
    cluster = Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, joblib.parallel_config(backend="dask"):
        np.testing.assert_array_equal(result.bootstrap(60, rng=3, n_jobs=-1).replicates, alone)


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_only_on_a_terminal(terminal, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    pbc().bootstrap(2)
    assert ("Bootstrap" in capsys.readouterr().err) == terminal
