"""An error in histories or in repeated measurements names the argument, the row and the values at fault."""

from math import inf

import numpy as np
import pandas as pd
import pytest

import tdauc
from tdauc import Cox, Histories, Measurements
from tests.core.problems.fields import assert_refused, problem, table
from tests.core.twins import both_engines

# The rows are not in the order of their subjects.
STAYS = {
    "id": [7, 8, 9, 7],
    "start": [2, 0, 0, 0],
    "stop": [5, 3, 6, 2],
    "from_state": ["ill", "well", "well", "well"],
    "to_state": ["dead", "dead", None, "ill"],
}
FRAME = pd.DataFrame(STAYS | {"x": [1, 2, 3, 4]})
STATES = "'ill', 'well', 'dead'"


@table(
    [
        ({name: [] for name in STAYS}, problem("no-stays", "id")),
        *(({name: "z"}, problem("name-without-data", name, name="z")) for name in STAYS),
        *(({name: [*STAYS[name][:3], None]}, problem("missing-value", name, 3)) for name in list(STAYS)[:4]),
        ({"stop": [1, 3, 6, 2]}, problem("stop-before-start", "stop", 0, value=1)),
        ({"start": [4, 0, 0, 0]}, problem("gap-in-history", "histories", 0, id=7, start=4, previous_stop=2)),
        (
            {"start": [1, 0, 0, 0]},
            problem("overlap-in-history", "histories", 0, id=7, start=1, previous_stop=2),
        ),
        (
            {"from_state": ["well"] * 4},
            problem("jump-in-history", "histories", 0, id=7, start=2, state="well", previous_state="ill"),
        ),
        (
            {"to_state": ["dead", "dead", "dead", "ill"]},
            problem("every-row-moves", "to_state", or_codes="", labels="'dead' (3 rows), 'ill' (1 row)"),
        ),
        (
            {"to_state": ["dead", "dead", "dead", "ill"], "censored": ["lost", 0]},
            problem("every-row-moves", "to_state", or_codes=" or 'lost' or 0"),
        ),
        ({"censored": [[0]]}, problem("not-codes", "censored")),
        ({"to_state": ["dead", "Dead", None, "ill"]}, problem("two-spellings", "to_state", label="Dead")),
    ]
)
def test_stays(question, expected):
    assert_refused(expected, Histories, **STAYS | question)


MSDATA = {"id": [4, 4], "Tstart": [0, 0], "Tstop": [1, 1], "from": [1, 1], "to": [2, 3], "status": [0, 1]}
SURVIVAL = {
    "id": [4],
    "tstart": [0],
    "tstop": [1],
    "istate": ["well"],
    "event": pd.Series(["censor"], dtype="category"),
}


@table(
    [
        (
            lambda: Histories.from_msdata(MSDATA | {"status": [1, 1]}),
            problem("two-moves", "histories", 0, id=4),
        ),
        (lambda: Histories.from_msdata(MSDATA | {"status": [1, 2]}), problem("not-binary", "status", 1)),
        (lambda: Histories.from_msdata(MSDATA | {"to": [2]}), problem("lengths-differ", "to")),
        (lambda: Histories.from_survival({"id": [1]}), problem("unknown-column", "event", name="event")),
        (lambda: Histories.from_survival(SURVIVAL | {"event": 1}), problem("scalar-for-a-column", "event")),
        (
            lambda: Histories.from_survival(SURVIVAL | {"istate": [None]}),
            problem("missing-value", "istate", 0),
        ),
        (lambda: Histories.from_survival(SURVIVAL, censored=[[0]]), problem("not-codes", "censored")),
        (lambda: Histories.from_survival(SURVIVAL, id="who"), problem("unknown-column", "id", name="who")),
    ]
)
def test_the_layouts_of_r(question, expected):
    assert_refused(expected, question)


def renamed(old, new, **options):
    return Histories(**{k: [new if x == old else x for x in v] for k, v in STAYS.items()}, **options)


NAMED = Histories(*STAYS, data=FRAME)
QUESTION = {"score": [1, 2, 3, 4], "horizons": 4, "source": "well", "target": "ill", "rule": "next"}
CHAIN = Histories([1] * 21, range(21), range(1, 22), range(21), range(1, 22), censored=None)


@both_engines
@table(
    [
        ({"histories": STAYS}, problem("not-histories", "histories")),
        ({"source": "fit"}, problem("not-a-state", "source", label="fit", states=STATES)),
        ({"target": "fit"}, problem("not-a-state", "target", label="fit", states=STATES)),
        ({"absorbing": 3}, problem("not-a-state", "absorbing", label=3, states=STATES)),
        ({"histories": CHAIN}, problem("not-a-state", "target", states=", ".join(map(str, range(20))))),
        ({"source": ["well"]}, problem("one-code-needed", "source")),
        ({"rule": "last"}, problem("not-a-choice", "rule", value="last")),
        ({"source": "dead"}, problem("absorbing-source", "source", label="dead")),
        ({"target": "well"}, problem("target-is-source", "target")),
        ({"origin": -1}, problem("negative-value", "origin", value=-1)),
        ({"origin": "start"}, problem("not-a-number", "origin", value="start")),
        ({"competing": "ill"}, problem("competing-is-target", "competing", label="ill")),
        ({"competing": []}, problem("doubtful-label", "to_state", label="dead")),
        ({"histories": renamed("dead", "lost")}, problem("doubtful-label", "to_state", label="lost")),
        (
            {"histories": renamed("ill", "wel"), "target": "dead"},
            problem(
                "doubtful-label", "from_state", label="wel", doubt=problem("near-another-label", other="well")
            ),
        ),
        ({"controls": None}, problem("controls-needed", "controls", labels="'dead'")),
        ({"score": [1, 2]}, problem("lengths-differ", "score", size=2, first="the histories", expected=4)),
        ({"score": [None, 1, 1, None]}, problem("missing-score", "score", 3)),
        ({"score": {7: 1, 9: 1}}, problem("no-value-for-subject", "score", id=8)),
        ({"score": {7: [1], 8: [1, 2], 9: [1]}}, problem("ragged-rows", "score")),
        (
            {"sample_weight": dict.fromkeys([7, 8, 9], (1, 2))},
            problem("several-values-for-id", "sample_weight"),
        ),
        ({"score": dict.fromkeys([7, 8, 9], ((1,),))}, problem("several-values-for-id", "score")),
        ({"score": pd.Series([1, 2, 3], [7, 7, 9])}, problem("lengths-differ", "score")),
        ({"data": FRAME[::-1]}, problem("two-row-orders", "score")),
        ({"data": FRAME[:1], "score": "x"}, problem("no-row-for-subject", "data", id=8)),
        ({"data": FRAME.assign(stop=9), "score": "x"}, problem("unmatched-rows", "data")),
        ({"data": FRAME[["id", "x"]][::-1], "score": "x"}, problem("unmatched-rows", "data")),
        ({"data": {"id": [[1], []]}}, problem("ragged-rows", "data")),
        (
            {
                "histories": Histories([8, 7], [0, 0], [1, 5], ["well"] * 2, ["ill", None]),
                "score": pd.Series([1, 2], [7, 8]),
            },
            problem("by-index-or-by-position", "score"),
        ),
    ]
)
def test_transitions(engine, question, expected):
    assert_refused(
        expected, engine.transition_auc, **QUESTION | {"histories": NAMED, "controls": "non-case"} | question
    )


COHORT = {"id": [7, 8, 9], "time": [2, 3, 6], "status": [1, 1, 0], "landmarks": 1, "horizons": 3}
VISITS = {"id": [9, 7, 8, 7], "time": [0, 0, 0, 1], "value": [1, 2, 3, 4]}


def visits(**change):
    return {"measurements": Measurements(**VISITS | change)}


@both_engines
@table(
    [
        ({"measurements": VISITS}, problem("not-measurements", "measurements")),
        ({"id": "z"}, problem("name-without-data", "id")),
        ({"id": [7, None, 9]}, problem("missing-value", "id", 1)),
        ({"id": [7, 9, 9]}, problem("varies-within-subject", "time", 2, value=6, other=3)),
        ({"landmarks": [1, -1]}, problem("negative-value", "landmarks", value=-1)),
        ({"competing": 0}, problem("competing-is-censoring", "competing")),
        ({"cause": 2}, problem("absent-cause", "cause", label=2)),
        (visits(id=[]), problem("no-measurements", "measurement id")),
        *((visits(**{name: "z"}), problem("name-without-data", f"measurement {name}")) for name in VISITS),
        *(
            (visits(**{name: [7, 7, None, 7]}), problem("missing-value", f"measurement {name}", 2))
            for name in VISITS
        ),
        (visits(id=[9, 7, 5, 7]), problem("measured-outside-cohort", "measurement id", 2, value=5)),
        (visits(time=[0, -inf, 0, 1]), problem("infinite-value", "measurement time", 1, value=-inf)),
        (visits(time=[0, 0.3, 0, 0.1 + 0.2]), problem("measured-twice", "measurement value", 3, value=4)),
        (
            visits(data={"age": [1, 2, 3]}) | {"censoring": Cox("age")},
            problem("lengths-differ", "covariate age"),
        ),
        (visits(data={"age": [1] * 4}) | {"censoring": Cox("z")}, problem("name-without-data", "covariates")),
        (
            {"landmarks": [1, 2.5], "horizons": 0.6},
            problem("at-landmark", landmark=1, message=problem("undefined-horizon", horizon=0.6)),
        ),
    ]
)
def test_measurements(engine, question, expected):
    assert_refused(expected, engine.landmark_auc, **COHORT | visits() | question)


@pytest.mark.parametrize("name", VISITS)
def test_a_name_beside_arrays_is_looked_up_at_once(name):
    columns = {key: np.array(column) for key, column in VISITS.items()} | {name: "z"}
    assert_refused(
        problem("unknown-column", f"measurement {name}"), tdauc.Measurements, **columns, data=VISITS
    )
