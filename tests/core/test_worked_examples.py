"""Examples small enough to work by hand, with their answers as fractions."""

import json
from fractions import Fraction as F

import pytest

import tdauc
from tdauc import exact
from tests.core.twins import DATA, assert_exactly, both_engines

SMALL_CASES = json.loads((DATA / "small-cases.json").read_text(encoding="utf-8"))
FIVE_PATIENTS = [4, 9, 7, 13, 16], [1, 1, 0, 0, 1], [0.8, 0.6, 0.9, 0.3, 0.7], 12
FIVE_PATIENTS_G = tdauc.Known(before_event=[0.8, 0.5, None, None, None], at_horizon=0.4)


@both_engines
@pytest.mark.parametrize("case", SMALL_CASES, ids=[case["id"] for case in SMALL_CASES])
def test_small_cases(engine, case):
    arguments = case["time"], case["status"], case["score"], case["horizons"]
    if None in case["auc"]:
        with pytest.raises(tdauc.UndefinedError):
            engine.auc(*arguments, **case["options"])
    else:
        assert_exactly(engine.auc(*arguments, **case["options"]).estimate, list(map(F, case["auc"])), engine)


@both_engines
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (([0.82, 0.65], [0.71, 0.40, 0.25]), F(5, 6)),
        (([0.70, 0.50], [0.70, 0.40]), F(5, 8)),
        (([0.80, 0.60], [0.70, 0.30], [2, 1], [1, 2]), F(8, 9)),
        (([0.80, 0.60], [0.70, 0.30], [2, 1]), F(5, 6)),
        (([0.80, 0.60], [0.70, 0.30], [2e300, 1e300], [1e-300, 2e-300]), F(8, 9)),
        (([0.80, 0.60], [0.70, 0.30], [2e300, 1e300], [1e300, 2e300]), F(8, 9)),
    ],
)
def test_pairs(engine, arguments, expected):
    assert_exactly(engine.pairwise_auc(*arguments), expected, engine)


@both_engines
def test_five_patients(engine):
    result = engine.auc(*FIVE_PATIENTS, censoring=FIVE_PATIENTS_G)
    assert_exactly(result.estimate, F(9, 13), engine)
    explanation = result.explain(12)
    assert (explanation.numerator, explanation.denominator) == (F(45, 4), F(65, 4))
    assert [subject.role for subject in explanation.subjects] == [
        "case",
        "case",
        "unknown",
        "control",
        "control",
    ]
    assert [subject.g for subject in explanation.subjects] == [F(4, 5), F(1, 2), None, F(2, 5), F(2, 5)]
    assert str(explanation).endswith("""
Row  Time  Ended by  Score     Role            G   Weight
  1     4     event    0.8     case  G(4−) = 4/5  a = 5/4
  2     9     event    0.6     case  G(9−) = 1/2    a = 2
  3     7  censored    0.9  unknown            –        –
  4    13  censored    0.3  control  G(12) = 2/5  b = 5/2
  5    16     event    0.7  control  G(12) = 2/5  b = 5/2

Each pair's weight a·b × its credit φ (scores in brackets)
Case \\ control  row 4 (0.3)  row 5 (0.7)
   row 1 (0.8)     25/8 × 1     25/8 × 1
   row 2 (0.6)        5 × 1        5 × 0

Σ a·b·φ = 45/4
Σ a · Σ b = 13/4 × 5 = 65/4
AUC = (45/4) / (65/4) = 9/13 ≈ 0.6923""")


@both_engines
def test_truncation_caps_the_inverse_weights(engine):
    # The weights become a = 5/4, 3/2 and b = 3/2, 3/2: (5/4 · 2 + 3/2) / (11/4 · 2).
    result = engine.auc(*FIVE_PATIENTS, censoring=FIVE_PATIENTS_G, truncate_at=1.5)
    assert_exactly(result.estimate, F(8, 11), engine)
    assert "truncated at 1.5, which is a different estimator" in " ".join(str(result).split())


@both_engines
def test_tied_scores_with_unequal_weights(engine):
    known = tdauc.Known(before_event=[0.5, 1, None, None], at_horizon=0.4)
    result = engine.auc([8, 3, 11, 12], [1, 1, 0, 0], [0.7, 0.5, 0.7, 0.4], 10, censoring=known)
    assert_exactly(result.estimate, F(2, 3), engine)
    assert (result.explain().numerator, result.explain().denominator) == (10, 15)


@both_engines
@pytest.mark.parametrize(("boundary", "weights"), [("strict", [0, *[F(5, 4)] * 4]), ("inclusive", [1] * 5)])
def test_an_atom_of_censoring_at_the_horizon(engine, boundary, weights):
    result = engine.auc([1, 5, 6, 6, 6, 6], [1, 0, 0, 0, 0, 0], range(6), 5, boundary=boundary)
    assert_exactly(result.diagnostics.weights().control[1:], weights, engine)


@both_engines
@pytest.mark.parametrize(("controls", "expected"), [("event-free", 1), ("non-case", F(7, 8))])
def test_two_control_groups(engine, controls, expected):
    cohort = [1, 1, 1, 1, 2, 2], [1, 1, 2, 2, 0, 0], [0.45, 0.30, 0.40, 0.10, 0.20, 0.15]
    assert_exactly(engine.auc(*cohort, 1, cause=1, controls=controls).estimate, expected, engine)


@both_engines
def test_pair_weights_that_are_given_as_totals(engine):
    # One case of weight 1 turns each pair's weight into a control's.
    concordant = [F(25, 18), F(25, 18), F(25, 16)]
    weights = [*concordant, F("5.904") - sum(concordant)]
    assert_exactly(engine.pairwise_auc([1], [0, 0, 0, 2], None, weights), F(78125, 106272), engine)


@both_engines
def test_unweighted_and_imputed(engine):
    cohort = [1, 2, 3, 4, 6, 7, 8], [1, 0, 0, 1, 1, 0, 0], [9, 10, 6, 3, 5, 2, 4], 5
    assert_exactly(engine.auc(*cohort, censoring=tdauc.Unweighted()).estimate, F(2, 3), engine)
    # Both censored subjects are cases with chance 1/4. From the top score down, Σ a·credit is
    # (1/4)(33/8) + 15/4 + (1/4)(27/8) + 1 = 53/8, of (5/2)(9/2).
    for model in tdauc.Imputed(score_groups=1), tdauc.Imputed(case=[None, 0.25, 0.25, *[None] * 4]):
        assert_exactly(engine.auc(*cohort, censoring=model).estimate, F(53, 90), engine)


@both_engines
def test_kaplan_meier_from_another_sample(engine):
    # The sample has G = 1 before 2 and 2/3 from then until 9, so a = 1 and 3/2.
    model = tdauc.KaplanMeier(sample=([2, 2, 5, 9], [1, 0, 1, 0]))
    cohort = [2, 3, 6, 12], [1, 1, 0, 0], [9, 1, 5, 5]
    assert_exactly(engine.auc(*cohort, 4, censoring=model).estimate, F(2, 5), engine)
    with pytest.raises(tdauc.UndefinedError, match="sample that the censoring curve is fitted on"):
        engine.auc(*cohort, 10, censoring=model)


@both_engines
def test_the_strata_have_their_own_curves(engine):
    # Stratum a loses one of three at time 1, so its case and control weigh 3/2; stratum b loses nobody.
    cohort = [1, 2, 5, 2, 5], [0, 1, 0, 1, 0], [0, 9, 5, 3, 1], 3
    result = engine.auc(*cohort, censoring=tdauc.KaplanMeier(strata=list("aaabb")))
    assert_exactly(result.estimate, F(19, 25), engine)


@pytest.mark.peers
@both_engines
def test_known_weights_from_an_outside_model(engine):
    from lifelines import KaplanMeierFitter

    time, status, score = [1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.5, 0.1, 0.5]
    # Moving events a little earlier gives the outside fit our tie rule, and turns its G(Y) into G(Y−).
    moved = [t - 0.25 * event for t, event in zip(time, status, strict=True)]
    curve = KaplanMeierFitter().fit(moved, [1 - event for event in status])
    known = tdauc.Known(before_event=curve.predict(moved).to_numpy(), at_horizon=curve.predict(2.5))
    assert float(engine.auc(time, status, score, 2.5, censoring=known).estimate) == pytest.approx(
        2 / 5, abs=1e-12
    )


def test_the_exact_engine_takes_symbols():
    import sympy

    g, h, w = sympy.symbols("g h w", positive=True)
    known = tdauc.Known(before_event=[1, g, None, None, None], at_horizon=h)
    estimate = exact.auc(*FIVE_PATIENTS, censoring=known, sample_weight=[w, 1, 1, 1, 1]).estimate
    assert sympy.simplify(estimate - (2 * w + 1 / g) / (2 * (w + 1 / g))) == 0
