"""Each line that begins "Attention" appears just when the definitions say, and gives the right figures."""

import numpy as np
import pytest

import tdauc
from tdauc import Cox, KaplanMeier, Known
from tdauc.diagnosis.concerns import FEW, NEGLIGIBLE, REVERSED, SIGNIFICANT
from tdauc.fitting.balance import STANDARD_ERRORS
from tests.core.problems.fields import assert_says, problem


def notes(result):
    return list(result.diagnostics.warnings)


def codes(result):
    return [note.code for note in notes(result)]


def uncensored(estimator, size, horizons, **options):
    """A subject fails at each of 1, 2, …, in the order of the score."""
    time = np.arange(1, size + 1)
    return estimator(time, np.ones(size, int), -time, horizons, **options)


def test_small_groups():
    assert notes(uncensored(tdauc.auc, 2 * FEW, FEW)) == []
    assert_says(
        notes(uncensored(tdauc.auc, 2 * FEW, [FEW + 1, FEW, FEW - 1])),
        [
            problem("few-cases", few=FEW, where=f" at horizon {FEW - 1}"),
            problem("few-controls", few=FEW, where=f" at horizon {FEW + 1}"),
        ],
    )
    assert_says(
        notes(tdauc.binary_auc([0, 1], [0, 1])),
        [problem("few-binary-cases", few=FEW, where=""), problem("few-binary-controls", few=FEW)],
    )
    assert codes(uncensored(tdauc.incident_auc, 4, 2)) == []
    assert codes(uncensored(tdauc.incident_auc, 4, 2, window=2)) == ["few-cases-in-window"]
    assert codes(uncensored(tdauc.concordance, 4, 2)) == ["few-cases"]


@pytest.mark.parametrize(
    ("horizons", "where"),
    [([3, 1, 2], " at horizons 1, 2, 3"), ([3, 1, 4, 2, 0], " at 4 horizons from 1 to 4")],
)
def test_the_horizons_are_listed_or_counted(horizons, where):
    assert_says(
        notes(uncensored(tdauc.auc, 99, horizons, undefined="nan")), [problem("few-cases", where=where)]
    )


@pytest.mark.parametrize("outcome", [0, 1])
@pytest.mark.parametrize(
    ("weights", "heavy"),
    [
        ([6] + [1] * 19, False),  # effectively 11.4 of 20
        ([7] + [1] * 19, True),  # 9.9 of 20
        ([100] * 26 + [1] * 74, False),  # 27.5 of 100, but the top five hold only 0.187
        ([100] * 24 + [1] * 76, True),  # and here 0.202
    ],
)
def test_a_few_weights_dominate(outcome, weights, heavy):
    is_case = np.repeat([outcome, 1 - outcome], [len(weights), 60])
    result = tdauc.binary_auc(is_case, is_case, weights + [1] * 60)
    assert codes(result) == (["heavy-sampling-weights"] if heavy else [])


@pytest.mark.parametrize("wins", [-1, 0, 1])
def test_a_reversed_score(wins):
    # Each case beats every control or none.
    count = round(20 * REVERSED) + wins
    is_case, score = np.repeat([1, 0], 20), np.repeat([2, 0, 1], [count, 20 - count, 20])
    assert codes(tdauc.binary_auc(is_case, score)) == (["reversed-score"] if wins < 0 else [])
    assert codes(tdauc.incident_auc([1, 2], [1, 1], [0, 1], 1)) == []


@pytest.mark.parametrize(
    ("wins", "mean", "flagged"),
    [(7, 0.2, True), (8, 0.2, False), (9, 0.45, False), (9, 0.55, True), (9, 0.9, True), (10, 0.9, False)],
)
@pytest.mark.parametrize("engine", [tdauc, tdauc.exact])
def test_reversed_risks(engine, wins, mean, flagged):
    # A fifth have the event, and the AUC is wins/20. The weightless subject's risk counts for nothing.
    risk = mean + np.repeat([1, -1, 0], [wins, 20 - wins, 20]) / 100
    time = np.repeat([1, 3], 20)
    result = engine.brier(time, np.ones(40, int), risk, 2, sample_weight=np.repeat([1, 4], 20))
    assert codes(result) == (["reversed-risks"] if flagged else [])


def test_the_mean_risk_is_weighted():
    # The heavy half have risks near 0.9 and the light half near 0.05, and both have an AUC of 0.45.
    risk = np.add.outer([0.9, 0.05], np.repeat([1, -1, 0], [9, 11, 80]) / 100).ravel()
    time, weight = np.tile(np.repeat([1, 3], [20, 80]), 2), np.repeat([2, 1], 100)
    assert codes(tdauc.brier(time, np.ones(200, int), risk, 2)) == []
    assert codes(tdauc.brier(time, np.ones(200, int), risk, 2, sample_weight=weight)) == ["reversed-risks"]


def given_g(estimator, g, copies=100, horizons=(2, 2.5, 3), **options):
    """Nobody is censored, so any G but 1 is wrong. Half fail at 1, and weigh 1."""
    time = np.repeat([1, 4], copies)
    model = Known(before_event=np.ones(2 * copies), at_horizon=g)
    risk = np.tile(time[:, None] == 1, len(horizons)) * 1.0
    return estimator(time, np.ones(2 * copies, int), risk, horizons, censoring=model, **options)


def test_weights_that_do_not_add_up():
    advice = problem("unbalanced-advice")
    assert notes(given_g(tdauc.auc, [1, 1 / 1.08, 1])) == []
    assert_says(
        notes(given_g(tdauc.auc, [1, 0.5, 0.8, 1], horizons=(0, 2, 2.5, 3), undefined="nan")),
        [problem("unbalanced", total=1.5, where=" at horizons 2, 2.5", advice=advice)],
    )
    result = given_g(tdauc.brier, [1, 0.5, 1], undefined="nan")
    assert_says(
        result.reasons, [None, problem("unbalanced-horizon", horizon=2.5, total=1.5, advice=advice), None]
    )
    assert notes(result) == []


def test_the_worst_total_may_be_the_lowest():
    time, status = np.repeat([1, 2.5, 4], [200, 400, 200]), np.repeat([1, 0, 1], [200, 400, 200])
    model = Known(before_event=np.ones(800), at_horizon=[0.75, 1])
    result = tdauc.auc(time, status, -time, [2, 3], censoring=model)
    assert_says(notes(result), [problem("unbalanced", total=0.5, where=" at horizons 2, 3")])


@pytest.mark.parametrize("weight", [None, 7])
@pytest.mark.parametrize("copies", [5, 6])
def test_a_total_must_be_off_beyond_chance(copies, weight):
    # The weights are 1 and 2, so the total is 1.5 and its standard error 0.5/√n.
    weights = weight and np.full(2 * copies, weight)
    result = given_g(tdauc.auc, 0.5, copies, [2], sample_weight=weights)
    assert ("unbalanced" in codes(result)) == (np.sqrt(2 * copies) > STANDARD_ERRORS)


@pytest.mark.parametrize("copies", range(1, 12))
def test_chance_includes_that_in_another_samples_curve(copies):
    # Its G steps to 3/4 at 1 and to 1/2 at 2. The cohort loses nobody, and a third fail in each stretch.
    sample = np.repeat([1, 2, 3, 9], 4 * copies), np.repeat([0, 0, 1, 0], 4 * copies)
    time = np.repeat([1, 2, 9], 20)
    weights = np.repeat([1, 4 / 3, 2], 20)
    greenwood = np.array([1 / (3 * 4), 1 / (2 * 3)]) / (4 * copies)
    variance = weights.var() / 60 + greenwood @ np.square([weights[20:].sum() / 60, weights[40:].sum() / 60])
    result = tdauc.auc(time, np.ones(60, int), -time, 2, censoring=KaplanMeier(sample=sample))
    assert ("unbalanced" in codes(result)) == (weights.mean() - 1 > STANDARD_ERRORS * variance**0.5)


RNG = np.random.default_rng(6)
X, GROUP = RNG.normal(size=1500), RNG.integers(3, size=1500)
EVENT, LOSS = RNG.exponential(4 * np.exp(-X)), RNG.exponential(2 * np.exp(-1.5 * X - 0.3 * GROUP))
COHORT = np.minimum(EVENT, LOSS), EVENT <= LOSS


def dependence(result):
    (note,) = [note for note in notes(result) if note.code == "dependent-censoring"]
    assert note.values["level"] == SIGNIFICANT
    return note.values["where"], note.values["effect"]


def test_the_largest_shift_that_matters_is_given():
    horizons = [1, 0.02, 2]
    plain, modelled = (tdauc.auc(*COHORT, X, horizons, censoring=m) for m in (KaplanMeier(), Cox(X)))
    shifts = modelled.estimate - plain.estimate
    assert list(abs(shifts) > NEGLIGIBLE * plain.standard_error) == [True, False, True]
    where, effect = dependence(plain)
    k = abs(shifts).argmax()
    assert (where, effect.code, effect.values["most"]) == (" at horizons 1, 2", "shift-and-error", "up to ")
    assert [effect.values["shift"], effect.values["error"]] == pytest.approx(
        [shifts[k], plain.standard_error[k]]
    )
    assert "dependent-censoring" not in codes(modelled)


def test_the_shift_allows_for_strata_and_for_a_score_by_horizon():
    score = np.column_stack([RNG.normal(size=1500), X, X + GROUP])
    plain = tdauc.auc(*COHORT, score[:, [0, 2]], [0.5, 1], censoring=KaplanMeier(GROUP))
    modelled = tdauc.auc(*COHORT, score[:, 2], 1, censoring=Cox([score[:, 2], GROUP == 0, GROUP == 1]))
    where, effect = dependence(plain)
    assert (where, effect.values["most"]) == (" at horizon 1", "")
    assert effect.values["shift"] == pytest.approx(modelled.estimate - plain.estimate[1])


def test_a_shift_without_a_standard_error():
    horizon = np.sort(COHORT[0][COHORT[1] & (X < 0.5)])[-60]
    plain, modelled = (tdauc.incident_auc(*COHORT, X, horizon, censoring=m) for m in (KaplanMeier(), Cox(X)))
    _, effect = dependence(plain)
    assert (effect.code, effect.values["shift"]) == (
        "shift",
        pytest.approx(modelled.estimate - plain.estimate),
    )


def test_a_shift_of_the_concordance():
    plain, modelled = (tdauc.concordance(*COHORT, X, 1, censoring=m) for m in (KaplanMeier(), Cox(X)))
    assert dependence(plain)[1].values["shift"] == pytest.approx(modelled.estimate - plain.estimate)


@pytest.mark.parametrize(
    ("score", "strata"),
    [(np.where(X > 2, np.inf, X), None), (X, np.arange(1500) % 40), (~COHORT[1] * 1.0, None)],
    ids=["infinite scores", "many strata", "a score that tells who is censored"],
)
def test_a_shift_that_cannot_be_worked_out(score, strata):
    assert dependence(tdauc.auc(*COHORT, score, 1, censoring=KaplanMeier(strata)))[1].code == "may-bias"


def test_heavy_inverse_weights_and_a_total_that_cannot_be_off():
    time, g = np.repeat([1, 3], 20), [0.05] + [1] * 39
    for before, at_horizon in (g, 1), (np.ones(40), g[::-1]):
        model = Known(before_event=before, at_horizon=at_horizon)
        assert codes(tdauc.auc(time, np.ones(40, int), -time, 2, censoring=model)) == ["heavy-weights"]
    time, status = np.repeat([1, 2, 3], 20), np.repeat([1, 0, 1], 20)
    assert codes(tdauc.auc(time, status, np.zeros(60), 2, censoring=tdauc.Unweighted())) == []
