"""Every measure for a transition and across landmarks equals that of the plain cohort which it reduces to."""

import numpy as np
import pytest

import tdauc
from tests.core.twins import assert_close, assert_exactly, both_engines

# Everyone starts well at 0. Rows are id, start, stop, from, to.
ROWS = [
    ("a", 0, 1, "well", "ill"), ("a", 1, 3, "ill", "dead"), ("b", 0, 2, "well", "dead"),
    ("c", 0, 2, "well", "ill"), ("c", 2, 9, "ill", ""), ("d", 0, 3, "well", ""),
    ("e", 0, 4, "well", "ill"), ("e", 4, 7, "ill", "dead"), ("f", 0, 8, "well", ""),
    ("g", 0, 6, "well", "dead"), ("h", 0, 1, "well", "ill"), ("h", 1, 2, "ill", ""),
]  # fmt: skip
HISTORIES = tdauc.Histories(*zip(*ROWS, strict=True))
RISKS = [0.8, 0.6, 0.3, 0.5, 0.7, 0.2, 0.4, 0.1]
BY_ID = dict(zip("abcdefgh", RISKS, strict=True))
FIRST_MOVES = [1, 2, 2, 3, 4, 8, 6, 1], [1, 2, 1, 0, 1, 0, 2, 1]  # 1 is ill, and 2 dead
MEASURES = {
    "brier": ({}, lambda result: result),
    "scaled-brier": ({}, lambda result: result),
    "calibration": ({"knots": 4}, lambda result: result.slope),
    "net-benefit": ({"thresholds": [0.25, 0.5]}, lambda result: result),
    "concordance": ({"method": "harrell", "controls": "event-free"}, lambda result: result),
}


def assert_same(part, one, other):
    assert_close(part(one).estimate, part(other).estimate)
    assert_close(part(one).standard_error, part(other).standard_error)


@both_engines
@pytest.mark.parametrize("measure", MEASURES)
def test_a_first_move_is_a_competing_risk(engine, measure):
    options, part = MEASURES[measure]
    moved = engine.transition_auc(
        HISTORIES, BY_ID, 5, source="well", target="ill", rule="next", measure=measure, **options
    )
    plain = getattr(engine, measure.replace("-", "_"))(*FIRST_MOVES, RISKS, 5, cause=1, **options)
    assert_same(part, moved, plain)
    assert "for the transition 'well' → 'ill'" in str(moved)


@pytest.mark.parametrize("measure", MEASURES)
def test_each_landmark_is_a_cohort(measure):
    (options, part), rng = MEASURES[measure], np.random.default_rng(0)
    time, status, ids = rng.integers(1, 12, 60), rng.integers(0, 3, 60), np.arange(60)
    early, late = rng.uniform(size=(2, 60)).round(2)
    visits = tdauc.Measurements(np.tile(ids, 2), np.repeat([0, 2], 60), np.append(early, late))
    series = tdauc.landmark_auc(ids, time, status, visits, [1, 3], 4, cause=1, measure=measure, **options)
    for result, landmark, risk in zip(series.results, [1, 3], [early, late], strict=True):
        estimator = getattr(tdauc, measure.replace("-", "_"))
        assert_same(part, result, estimator(time, status, risk, 4, cause=1, landmark=landmark, **options))
    assert {row["landmark"] for row in series.to_dict()["rows"]} == {1, 3}
    assert str(series).splitlines()[0].endswith(" by landmark")


def test_measurements_with_a_column_for_each_horizon():
    data = {"id": range(8), "at": [0] * 8, "2": np.array(RISKS) / 2, "4": RISKS}
    visits = tdauc.Measurements("id", "at", ["4", "2"], data=data)
    series = tdauc.landmark_auc(range(8), *FIRST_MOVES, visits, 1, [2, 4], cause=1, measure="brier")
    plain = tdauc.brier(*FIRST_MOVES, ["2", "4"], [2, 4], data=data, cause=1, landmark=1)
    assert_close(series.estimate, plain.estimate)


@both_engines
@pytest.mark.parametrize("rule", ["next", "reach", "occupy"])
def test_a_set_of_states_is_one_target(engine, rule):
    result = engine.transition_auc(HISTORIES, BY_ID, 2.5, source="well", target={"ill", "dead"}, rule=rule)
    if rule == "occupy":  # h is lost at 2, after illness: G falls to 6/7 for all but b, who has died
        expected = engine.pairwise_auc([0.8, 0.6, 0.3], [0.5, 0.7, 0.2, 0.4], case_weights=[7, 6, 7])
    else:
        expected = engine.auc(FIRST_MOVES[0], np.sign(FIRST_MOVES[1]), RISKS, 2.5).estimate
    assert_exactly(result.estimate, expected, engine)
    assert "'well' → 'dead' or 'ill'" in str(result)
    assert result.to_dict()["estimand"]["target"] == ["dead", "ill"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"target": []}, "no-target"),
        ({"target": ["ill", "well"]}, "target-is-source"),
        ({"thresholds": 0.1}, "not-this-measure"),
        ({"measure": "concordance", "rule": "occupy"}, "occupancy-has-no-event-times"),
    ],
)
def test_refusals(options, code):
    usual = {"source": "well", "target": "ill", "rule": "next", "controls": "non-case"}
    with pytest.raises(tdauc.InputError) as refusal:
        tdauc.transition_auc(HISTORIES, BY_ID, 5, **usual | options)
    assert refusal.value.problem.code == code
