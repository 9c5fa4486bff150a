"""Predicted curves. Expected values come from loops over pairs, or from columns that are picked by hand."""

from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import Curves, InputError, Scorer
from tests.core.twins import (
    OWN_MODELS,
    assert_close,
    assert_engines_agree,
    assert_exactly,
    both_engines,
    matrix,
    requests,
    routes,
    times,
)

rng = np.random.default_rng(5)
TIME, STATUS = rng.integers(1, 12, 30), rng.integers(0, 3, 30)
EVENT = STATUS > 0
GRID = np.array([1.5, 3, 4.5, 7, 9])
RISK = np.sort(rng.integers(0, 8, (30, 5)), axis=1) / 8  # they cross and touch
CURVES = Curves(risk=RISK, times=GRID)
FRAME = pd.DataFrame(1 - RISK.T, index=GRID)


def risk_at(t, risks=RISK, grid=GRID):
    return risks[:, grid <= t][:, -1] if t >= grid[0] else 0 * risks[:, 0]


def credits(time, status, risk_at, horizon):
    """The credit of each pair of a case of cause 1 and a non-case."""
    return [
        (1 + np.sign(risk[i] - risk[j])) / 2
        for i in np.flatnonzero((status == 1) & (time <= horizon))
        for risk in [risk_at(time[i])]
        for j in range(len(time))
        if time[j] > time[i] or status[j] == 2 or (time[j] == time[i] and status[j] == 0)
    ]


def refusal(code, call):
    with pytest.raises(InputError) as error:
        call()
    assert error.value.problem.code == code


@both_engines
@pytest.mark.parametrize("status", [STATUS, 1 * EVENT], ids=["competing", "single"])
@pytest.mark.parametrize("horizon", [4, None])
def test_antolinis_concordance_against_a_loop_over_pairs(engine, status, horizon):
    result = engine.concordance(TIME, status, CURVES, horizon, method="harrell", cause=1, controls="non-case")
    expected = credits(TIME, status, risk_at, horizon or 9)
    assert_close(result.estimate, np.mean(expected))
    assert (result.horizons, result.pairs, result.tied_pairs) == (
        horizon or 9,
        len(expected),
        expected.count(0.5),
    )
    assert str(result).startswith("Antolini's concordance\n")
    assert "Tied pairs" in str(result)
    assert result.to_dict()["rows"][0]["tied_pairs"] == expected.count(0.5)


def test_influence_on_antolinis_concordance_is_the_slope_of_the_loop():
    case, risks = np.flatnonzero(EVENT & (TIME <= 9)), np.array([risk_at(t) for t in TIME])
    is_pair = (TIME[case, None] < TIME) | ((TIME[case, None] == TIME) & ~EVENT)
    credit = (1 + np.sign(risks.diagonal()[case, None] - risks[case])) / 2

    def value(w):
        return np.average(credit, weights=is_pair * np.outer(w[case], w))

    slopes = [(value(1 + step) - value(1 - step)) / 2e-6 for step in 1e-6 * np.eye(30)]
    result = tdauc.concordance(TIME, EVENT, CURVES, method="harrell")
    assert_close(result.influence, 30 * np.array(slopes), 1e-7)


@pytest.mark.parametrize("censoring", [tdauc.KaplanMeier(), tdauc.Cox(RISK[:, 2]), tdauc.Unweighted()])
def test_curves_that_never_meet_are_the_score_that_orders_them(censoring):
    score = rng.normal(size=30)
    curves = Curves(survival=np.exp(-np.outer(np.exp(score), [0.1, 1, 20, 25])), times=[1, 2, 5, 11])
    for estimator in tdauc.concordance, lambda *a, **o: tdauc.incident_auc(*a, window=2, **o):
        one, other = (estimator(TIME, EVENT, s, [3, 8], censoring=censoring) for s in (curves, score))
        assert_close(one.estimate, other.estimate)
        assert_close(one.influence, other.influence)
        assert_close(one.bootstrap(3, rng=0).replicates, other.bootstrap(3, rng=0).replicates)


@both_engines
def test_the_incident_auc_reads_the_curves_at_each_event_time(engine):
    result = engine.incident_auc(TIME, EVENT, CURVES)
    assert result.horizons.tolist() == sorted(set(TIME[EVENT & (TIME <= 9)]))
    for k, t in enumerate(result.horizons):
        alone = engine.incident_auc(TIME, EVENT, risk_at(t), t)
        assert_close(result.estimate[k], alone.estimate)
        assert_close(result.roc(t).cutoffs, alone.roc().cutoffs)
        assert str(result.explain(t)).split("\n\n")[1:] == str(alone.explain()).split("\n\n")[1:]
    assert "predicted curves" in str(result)


@times(2)
@given(requests(("marginal", *OWN_MODELS), matrices=False), routes, st.data())
def test_the_engines_agree(drawn, route, data):
    (time, status, _, horizons), options = drawn
    options = options | {"boundary": "inclusive", "undefined": "nan"}
    grid = [*sorted(data.draw(st.sets(st.sampled_from(time), max_size=3)) | {min(horizons)}), 1e200]
    risks = np.sort(data.draw(matrix((0, 0.25, 0.5, 0.75), len(time), len(grid))))
    curves = Curves(risk=pd.DataFrame(risks.T, index=np.array(grid, dtype=object)), since="landmark")

    def question(engine):
        pooled = engine.concordance(time, status, curves, horizons, **options)
        window = engine.incident_auc(time, status, curves, horizons, window=2.5, **options)
        each = engine.incident_auc(time, status, curves, **options)
        counts = pooled.pairs, pooled.tied_pairs, np.asarray(pooled.diagnostics.censoring_pvalue) / 1000
        return pooled.estimate, pooled.influence, *counts, window.estimate, window.influence, each.estimate

    assert_engines_agree(question, route, options)


FORMS = {
    "array": {"risk": RISK, "times": GRID},
    "a row a time": {"risk": RISK.T, "times": GRID},
    "lists, backwards": {"risk": RISK[:, ::-1].tolist(), "times": GRID[::-1].tolist()},
    "frame": {"survival": FRAME},
    "float32": {"survival": FRAME.astype(np.float32).set_axis(GRID.astype(np.float32))},
    "numbered frame": {"survival": FRAME.reset_index(drop=True), "times": GRID},
    "a row a subject": {"survival": FRAME.T, "times": GRID},
    "step functions": {"survival": [SimpleNamespace(x=GRID, y=row, a=-1, b=1) for row in RISK]},
}


@both_engines
@pytest.mark.parametrize("form", FORMS)
def test_each_horizon_takes_the_step_that_it_is_on(engine, form):
    for estimator in engine.auc, engine.brier:
        got, expected = (
            estimator(TIME, EVENT, s, [9, 3, 6.9]) for s in (Curves(**FORMS[form]), RISK[:, [4, 1, 2]])
        )
        assert_exactly(got.estimate, expected.estimate, engine)


@both_engines
def test_a_horizon_meets_a_time_that_differs_by_rounding(engine):
    curves = Curves(risk=RISK[:, :3], times=[0.1, 0.1 + 0.2, 0.1 * 7])
    expected = engine.brier(TIME / 9, EVENT, RISK[:, 1:3], [0.3, 0.7]).estimate
    assert_close(engine.brier(TIME / 9, EVENT, curves, [0.3, 0.7]).estimate, expected)


def test_labelled_columns_meet_their_own_rows():
    data = pd.DataFrame({"time": TIME, "event": EVENT}, index=rng.permutation(30) + 100)
    expected, labelled = tdauc.brier(TIME, EVENT, RISK[:, 1], 3).estimate, FRAME.set_axis(data.index, axis=1)

    def brier(frame, data=data):
        return tdauc.brier("time", "event", Curves(survival=frame), 3, data=data).estimate

    assert brier(labelled) == brier(labelled.sort_index(axis=1)) == brier(FRAME) == expected
    refusal("curves-in-doubtful-order", lambda: brier(labelled, {"time": TIME, "event": EVENT}))
    shuffled = data.set_axis(data.index - 100)
    refusal("curves-with-other-labels", lambda: brier(labelled, shuffled))
    refusal("curves-by-label-or-position", lambda: brier(FRAME, shuffled))
    by_position = FRAME.set_axis(shuffled.index, axis=1)
    assert (
        brier(by_position, shuffled)
        == brier(by_position.sort_index(axis=1)[shuffled.index], shuffled)
        == expected
    )


@both_engines
def test_the_two_clocks_of_a_landmark(engine):
    def brier(curves):
        return engine.brier(TIME, EVENT, curves, 4, landmark=3).estimate

    refusal("curves-on-two-clocks", lambda: brier(CURVES))
    unknown = np.where(TIME[:, None] > 3, RISK, np.nan)
    assert_close(brier(Curves(risk=unknown, times=GRID, since="landmark")), brier(risk_at(4)))
    conditional = brier(1 - (1 - risk_at(7)) / (1 - risk_at(3)))
    assert_close(brier(Curves(risk=RISK, times=GRID, since=0)), conditional)
    assert_close(brier(Curves(survival=FRAME, since=0)), conditional)
    refusal("certain-by-landmark", lambda: brier(Curves(survival=0 * FRAME, since=0)))
    later = TIME > 3
    assert_close(
        engine.concordance(TIME, EVENT, Curves(survival=FRAME, since="landmark"), 5, landmark=3).estimate,
        engine.concordance(TIME[later] - 3, EVENT[later], Curves(risk=RISK[later], times=GRID), 5).estimate,
    )


@both_engines
def test_curves_for_transitions_and_measurements(engine):
    histories = tdauc.Histories(
        [*"aabcd"],
        [0, 1, 0, 0, 0],
        [1, 3, 2, 4, 5],
        ["well", "ill", *["well"] * 3],
        ["ill", "dead", "ill", "", ""],
    )
    by_id = pd.DataFrame([[0, 0, 0, 0], [0.1, 0.5, 0.3, 0.9]], index=[0.5, 3], columns=[*"dcba"])
    move = {"source": "well", "target": "ill", "rule": "next"}
    assert_exactly(engine.transition_auc(histories, Curves(risk=by_id), 3, **move).estimate, F(3, 4), engine)
    move["origin"] = "entry"
    refusal("curves-from-entry", lambda: engine.transition_auc(histories, Curves(risk=by_id), 3, **move))
    assert engine.transition_auc(histories, Curves(risk=by_id, since="landmark"), 3, **move).estimate == 0.75

    ids, when, risks = np.tile(np.arange(30), 2), np.repeat([2, 0], 30), np.vstack([RISK, RISK[::-1]])
    got, expected = (
        engine.landmark_auc(range(30), TIME, EVENT, tdauc.Measurements(ids, when, value), [1, 2], 5).estimate
        for value in (Curves(risk=risks, times=GRID, since="landmark"), risks[:, 2])
    )
    assert_close(got, expected)


def test_survival_under_competing_risks_ranks_but_is_no_risk():
    options, survival = {"cause": 1, "controls": "non-case"}, Curves(survival=FRAME)
    refusal("survival-is-no-incidence", lambda: tdauc.brier(TIME, STATUS, survival, 3, **options))
    for estimator, curves in (tdauc.auc, survival), (tdauc.brier, CURVES):
        expected = estimator(TIME, STATUS, RISK[:, 1], 3, **options).estimate
        assert estimator(TIME, STATUS, curves, 3, **options).estimate == expected
    from_0 = Curves(risk=RISK, times=GRID, since=0)
    refusal("cannot-condition", lambda: tdauc.auc(TIME, STATUS, from_0, 3, landmark=1, **options))


def test_refusals():
    square, numbered = RISK[:5], FRAME.reset_index(drop=True)
    for code, call in [
        ("survival-or-risk", lambda: Curves(times=GRID)),
        ("not-a-choice", lambda: Curves(survival=FRAME, since=2)),
        ("not-curves", lambda: Curves(risk=RISK[0], times=GRID)),
        ("times-needed", lambda: Curves(risk=RISK)),
        ("times-differ", lambda: Curves(risk=RISK, times=[1, 2])),
        ("times-given-twice", lambda: Curves(survival=FRAME, times=2 * GRID)),
        ("repeated-times", lambda: Curves(risk=RISK, times=[1, 2, 2, 3, 4])),
        ("square-curves", lambda: Curves(risk=square, times=GRID)),
        ("index-is-no-times", lambda: Curves(survival=numbered)),
        ("survival-curves-rise", lambda: Curves(survival=RISK, times=GRID)),
        ("risk-curves-fall", lambda: Curves(risk=FRAME)),
        ("not-a-curve", lambda: tdauc.auc(TIME, EVENT, Curves(risk=100 * RISK, times=GRID), 3)),
        ("curves-for-others", lambda: tdauc.auc(TIME[1:], EVENT[1:], CURVES, 3)),
        ("outside-curves", lambda: tdauc.auc(TIME, EVENT, CURVES, 1)),
        ("outside-curves", lambda: tdauc.concordance(TIME, EVENT, CURVES, 9.5)),
        ("curves-need-horizons", lambda: tdauc.auc_curve(TIME, EVENT, CURVES)),
        ("concordance-has-no-integral", lambda: Scorer([1, 2], measure="concordance")),
        ("curves-needed", lambda: Scorer(3, measure="brier")(object(), RISK, Y)),
    ]:
        refusal(code, call)
    assert len(Curves(risk=pd.DataFrame(square.T, index=GRID))) == 5
    assert Curves(survival=numbered, times=numbered.index).times.tolist() == [0, 1, 2, 3, 4]


Y = np.rec.fromarrays([EVENT, TIME], names="event,time")


def test_the_scorers_measures_are_greater_for_the_better_model():
    model = SimpleNamespace(
        _predict_risk_score=True, predict=lambda X: X[:, 2], predict_survival_function=lambda X: FRAME
    )
    brier = tdauc.brier(TIME, EVENT, RISK[:, [1, 3]], [3, 7])
    assert Scorer(3, measure="brier")(model, RISK, Y) == -brier.estimate[0]
    assert Scorer([3, 7], measure="brier")(model, RISK, Y) == pytest.approx(-brier.estimate.mean())
    by_score, by_curves = (credits(TIME, 1 * EVENT, risk, 9) for risk in (lambda t: RISK[:, 2], risk_at))
    options = {"measure": "concordance", "method": "harrell"}
    assert Scorer(9, **options)(model, RISK, Y) == pytest.approx(np.mean(by_score))
    assert Scorer(None, predict=lambda *_: CURVES, **options)(model, RISK, Y) == pytest.approx(
        np.mean(by_curves)
    )
