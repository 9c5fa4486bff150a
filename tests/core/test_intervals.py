"""The default interval and paired test: the formulas worked apart from the code, identities, and coverage."""

import math
from statistics import NormalDist

import mpmath
import numpy as np
import pytest

import tdauc
from tdauc.inference import student
from tests.core.twins import assert_close, both_engines

Z = NormalDist().inv_cdf(0.975)
PBC = {"data": tdauc.datasets.pbc(), "cause": 2, "controls": "non-case"}
EARLY = [100, 200, 400, 3000]  # with 4, 12, 24 and 108 cases


def pbc(score, horizons=EARLY):
    return tdauc.auc("time", "status", score, horizons, **PBC)


def t_tail(t, df):
    return float(mpmath.betainc(df / 2, 0.5, 0, df / (df + mpmath.mpf(t) ** 2), regularized=True))


def wilson(estimate, trials, z=Z):
    """The two θ with (estimate − θ)² = z² θ (1 − θ) / trials."""
    return sorted(np.roots([trials + z**2, -2 * trials * estimate - z**2, trials * estimate**2]))


def auc_trials(auc, variance, few, many):
    """For an AUC of at least ½, from Hanley and McNeil's variance as they wrote it."""
    q1, q2, bernoulli = auc / (2 - auc), 2 * auc**2 / (1 + auc), auc * (1 - auc)
    model = (bernoulli + (few - 1) * (q1 - auc**2) + (many - 1) * (q2 - auc**2)) / (few * many)
    trust = 25 / (25 + (few - 1) ** 2 * bernoulli)
    return bernoulli / max(variance, trust * model + (1 - trust) * variance)


@pytest.mark.parametrize("df", [1, 1.3, 4, 19.5, 3000])
@pytest.mark.parametrize("z", [0.01, 0.7, Z, 4, 8])
def test_students_t_against_the_incomplete_beta_function(z, df):
    (t,), tail = student.critical_value(z, np.array([df])), math.erfc(z / math.sqrt(2))
    np.testing.assert_allclose(
        [t_tail(t, df), *student.two_sided_p(np.array([t]), np.array([df]))], tail, 1e-8
    )


@both_engines
def test_the_interval_of_a_binary_auc(engine):
    # The cases' placements are 1, 1, 3/4 (variance 1/48), and the controls' 2/3, 1, 1, 1 (variance 1/36).
    result = engine.binary_auc([1, 1, 1, 0, 0, 0, 0], [9, 8, 5, 6, 3, 2, 1])
    assert_close(result.confidence_interval(), wilson(11 / 12, auc_trials(11 / 12, 1 / 144 + 1 / 144, 3, 4)))


@both_engines
def test_the_interval_under_censoring(engine):
    # G falls to 6/7 at time 2, so the cases weigh 1, 7/6 and 7/6: (10/3)² / (67/18) = 200/67 cases in effect.
    time, status, score = [1, 2, 3, 4, 6, 7, 8, 9], [1, 0, 1, 1, 0, 0, 0, 0], [9, 4, 8, 5, 6, 3, 2, 1]
    result, cases = engine.auc(time, status, score, 5), 200 / 67
    variance = float(result.variance) * cases / (cases - 1)
    expected = wilson(73 / 80, auc_trials(73 / 80, variance, cases, 4), NormalDist().inv_cdf(0.9))
    assert_close(result.confidence_interval(0.8), expected)


def test_a_variance_above_the_models_is_kept():
    # The cases' placements are 1, 1, 0 (variance 1/3), and the controls' all 2/3: (2/9) / (1/9) = 2 trials.
    result = tdauc.binary_auc([1, 1, 1, 0, 0, 0, 0], [9, 8, 0, 6, 3, 2, 1])
    assert_close(result.confidence_interval(), wilson(2 / 3, 2))


@both_engines
@pytest.mark.parametrize(("cases", "trials"), [(3, 12 / 2.5), (1, 4 / 2.5)])
def test_a_perfect_score_has_an_interval(engine, cases, trials):
    outcome, score = np.repeat([1, 0], [cases, 4]), -np.arange(cases + 4)
    for sign, expected in (1, [trials / (trials + Z**2), 1]), (-1, [0, Z**2 / (trials + Z**2)]):
        for result in (
            engine.binary_auc(outcome, sign * score),
            engine.auc(3 - 2 * outcome, outcome, sign * score, 2),
        ):
            assert_close(result.confidence_interval(), expected)
            assert result.confidence_interval().low <= result.estimate <= result.confidence_interval().high


@both_engines
def test_the_interval_of_a_brier_score(engine):
    outcome, risk = np.array([1, 1, 1, 0, 0, 0, 0]), np.array([0.9, 0.6, 0.3, 0.4, 0.2, 0.1, 0.1])
    errors = (outcome - risk) ** 2
    observed = errors.var(ddof=1) / 7 / (errors.mean() * (1 - errors.mean()))
    expected = wilson(errors.mean(), 3 / (2 * observed + 1 / 7))
    assert_close(engine.brier(3 - 2 * outcome, outcome, risk, 2).confidence_interval(), expected)


def test_an_integral_counts_subjects_by_their_mean_share():
    # Two cases at the first horizon and four at the second have mean shares of 3/8, 3/8, 1/8 and 1/8.
    # Of the controls, two have 1/16 and six have 7/48.
    result = tdauc.auc(range(1, 11), [1] * 10, [9, 8, 10, 5, 6, 4, 3, 2, 1, 0], [2, 4]).integrate()
    auc, cases, controls = (7 / 8 + 23 / 24) / 2, 16 / 5, 96 / 13
    variance = result.variance * cases / (cases - 1)
    assert_close(result.confidence_interval(), wilson(auc, auc_trials(auc, variance, cases, controls)))
    whole = pbc("bili", [100, 3000]).integrate([1, 0])
    assert_close(whole.confidence_interval(), pbc("bili", 100).confidence_interval())


@both_engines
@pytest.mark.parametrize("rival", [[9, 8, 7, 2.5, 6, 3, 2, 1, 0], [4, 9, 0.5, 8, 3, 6, 2, 1, 0], [1] * 9])
def test_the_interval_of_a_difference(engine, rival):
    scores, outcome = np.array([[9, 8, 7, 5, 6, 3, 2, 1, 0], rival]), [1] * 4 + [0] * 5
    credit = (np.sign(scores[:, :4, None] - scores[:, None, 4:]) + 1) / 2
    (v1, c), (_, v2) = np.cov(credit.mean(axis=2)) / 4 + np.cov(credit.mean(axis=1)) / 5
    (first, second), rho = credit.mean(axis=(1, 2)), c / math.sqrt(v1 * v2) if v2 else 0
    (low1, high1), (low2, high2) = (
        wilson(auc, auc_trials(auc, v, 4, 5), Z * math.sqrt(4 / 3)) for auc, v in ((first, v1), (second, v2))
    )
    by_t = float(mpmath.findroot(lambda t: t_tail(t, 3) - 0.05, (3, 3.3), tol=1e-24)) * math.sqrt(
        v1 + v2 - 2 * c
    )
    below, above = (
        max(by_t, math.sqrt(a**2 + b**2 - rho * (a**2 + b**2 if rho > 0 else 2 * a * b)))
        for a, b in ((first - low1, high2 - second), (high1 - first, second - low2))
    )
    limits = engine.compare(*(engine.binary_auc(outcome, score) for score in scores)).confidence_interval()
    np.testing.assert_allclose(limits, [first - second - below, min(first - second + above, 1)], atol=1e-9)


def test_symmetries():
    low, high = pbc("bili").confidence_interval()
    assert_close(pbc(-PBC["data"]["bili"]).confidence_interval(), [1 - high, 1 - low])
    outcome, score = PBC["data"]["time"] < 200, PBC["data"]["bili"]
    swapped = tdauc.binary_auc(~outcome, -score)
    assert_close(swapped.confidence_interval(), tdauc.binary_auc(outcome, score).confidence_interval())
    rescaled = tdauc.auc("time", "status", "bili", EARLY, sample_weight=[1e-3] * 312, **PBC)
    assert_close(rescaled.confidence_interval(), [low, high])
    forward, backward = tdauc.compare(pbc("mayo"), pbc("age")), tdauc.compare(pbc("age"), pbc("mayo"))
    assert_close(forward.confidence_interval(), -np.array(backward.confidence_interval())[::-1])
    assert_close(forward.pvalue, backward.pvalue)


@pytest.mark.parametrize("rival", ["bili", "age", "albumin"])
def test_a_differences_interval_reaches_zero_at_its_p_value(rival):
    difference = tdauc.compare(pbc("mayo"), pbc(rival))
    for k, p in enumerate(difference.pvalue):
        for factor in (0.999, 1.001) if p > 1e-9 else ():
            low, high = difference.confidence_interval(1 - p * factor)
            assert (low[k] > 0 or high[k] < 0) == (factor > 1)
    assert difference.pvalue.max() > 1e-9


def test_a_band_holds_the_pointwise_interval():
    for result in pbc("mayo"), tdauc.compare(pbc("mayo"), pbc("age")):
        band, pointwise = result.band(rng=1), result.confidence_interval()
        assert np.all((band.low < pointwise.low) & (pointwise.high < band.high))


def test_nearly_equal_scores_get_no_needless_width():
    risk = PBC["data"]["risk"]
    difference = tdauc.compare(*(tdauc.brier("time", "status", r, 1826, **PBC) for r in (risk, 0.995 * risk)))
    default, wald = (np.ptp(difference.confidence_interval(method=method)) for method in (None, "wald"))
    assert wald < default < 1.5 * wald


@both_engines
@pytest.mark.parametrize("outcome", [[1, 0, 0, 0, 0], [0, 1, 1, 1, 1]])
@pytest.mark.parametrize("binary", [True, False])
def test_a_group_of_one(engine, outcome, binary):
    first, second = (
        engine.binary_auc(outcome, s) if binary else engine.auc([3 - 2 * y for y in outcome], outcome, s, 2)
        for s in ([4, 5, 3, 2, 1], [2, 5, 4, 3, 1])
    )
    (row,), difference = first.to_dict()["rows"], engine.compare(first, second)
    assert row["standard_error"] is None
    assert 0 < row["low"] < row["auc"] < row["high"] < 1
    assert "at least two cases and two controls" in str(first)
    with pytest.warns(UserWarning, match="fewer than two cases or two controls"):
        assert np.isnan(
            [difference.pvalue, difference.adjusted_pvalue, *difference.confidence_interval()]
        ).all()
    assert "no interval and no p-value" in str(difference)


def five_cases(cases, controls):
    """The AUC of many samples at once: each is a column of scores at the same horizon."""
    outcome = np.arange(155) < 5
    return tdauc.auc(3 - 2 * outcome, outcome, np.vstack((cases, controls)), [2] * cases.shape[1])


def test_coverage_and_size_with_five_cases():
    draws = np.random.default_rng(0).normal(size=(2, 155, 1000))
    (cases, other_cases), (controls, other_controls) = draws[:, :5], draws[:, 5:]
    quantile = NormalDist().inv_cdf
    equal = five_cases(cases + quantile(0.8) * math.sqrt(2), controls)
    double = five_cases(2 * other_cases + quantile(0.8) * math.sqrt(5), other_controls)
    two_valued = five_cases(1.0 * (cases > quantile(0.35)), 1.0 * (controls > quantile(0.95)))
    for result, least in (equal, 0.93), (double, 0.89), (two_valued, 0.89):
        low, high = result.confidence_interval()
        assert np.mean((low <= 0.8) & (high >= 0.8)) >= least
    assert np.mean(tdauc.compare(equal, double).pvalue < 0.05) <= 0.065


@pytest.mark.parametrize(
    ("cases", "controls", "least", "most"), [(5, 150, 0.89, 1), (20, 150, 0.89, 1), (400, 1600, 0.94, 0.96)]
)
def test_exact_coverage_when_only_cases_are_misclassified(cases, controls, least, most):
    # Every control scores 0, and a binomial number of cases score 1. There is a column for each number.
    subjects, found = np.arange(cases + controls), range(cases + 1)
    outcome, scores = subjects < cases, 1.0 * (subjects[:, None] < found)
    low, high = tdauc.auc(3 - 2 * outcome, outcome, scores, [2] * len(found)).confidence_interval()
    for auc in 0.6, 0.8, 0.95:
        chances = [math.comb(cases, j) * (2 * auc - 1) ** j * (2 - 2 * auc) ** (cases - j) for j in found]
        assert least <= np.dot(chances, (low <= auc) & (auc <= high)) <= most
