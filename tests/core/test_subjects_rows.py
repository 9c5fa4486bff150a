"""Each subject gets their own values, from whichever rows and in whichever order these were given."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tdauc
from tdauc import Cox, Histories, Measurements
from tests.core.twins import assert_close, both_engines

RNG = np.random.default_rng(8)
SIZE = 30
IDS, TIME, STATUS = RNG.permutation(SIZE) + 100, RNG.permutation(SIZE) + 3, np.arange(SIZE) % 2
EARLY, LATE, AGE = RNG.integers(50, size=(3, SIZE))
SITE, STAGE = RNG.integers(3, size=(2, SIZE))
FRAMES = [dict, pd.DataFrame, pl.DataFrame, pa.table, lambda data: {k: v.tolist() for k, v in data.items()}]


def assert_same(result, score, **options):
    expected = tdauc.auc(TIME, STATUS, score, 12, landmark=2, **options)
    assert_close([result.estimate, result.standard_error], [expected.estimate, expected.standard_error], 1e-9)


def rows_of(columns, rows):
    return {name: np.asarray(column)[rows] for name, column in columns.items()}


# Each subject's stay is in three parts. The first has no length, and the last covers the origin.
STAYS = {
    "id": np.tile(IDS, 3),
    "start": np.repeat([0, 0, 1], SIZE),
    "stop": np.concatenate([np.repeat([0, 1], SIZE), TIME]),
    "from": np.repeat("well", 3 * SIZE),
    "to": np.concatenate([[""] * 2 * SIZE, np.where(STATUS, "dead", "")]),
    "x": np.concatenate([AGE, EARLY, LATE]),
    "site": np.tile(SITE, 3),
}
HISTORIES = Histories("id", "start", "stop", "from", "to", data=STAYS)
SHUFFLED = rows_of(STAYS, RNG.permutation(3 * SIZE))
BY_SUBJECT = rows_of({"id": IDS, "x": LATE, "site": SITE}, RNG.permutation(SIZE))


def transition(score, histories=HISTORIES, **options):
    return tdauc.transition_auc(
        histories, score, 12, source="well", target="dead", rule="next", origin=2, **options
    )


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("data", [SHUFFLED, BY_SUBJECT])
def test_another_frame(frame, data):
    assert_same(transition("x", data=frame(data)), LATE)


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame(SHUFFLED, index=RNG.permutation(3 * SIZE)).astype({"site": "category"}),
        pl.DataFrame(SHUFFLED).with_columns(pl.col("site").cast(str).cast(pl.Categorical)),
        pa.table(SHUFFLED | {"site": pa.array(SHUFFLED["site"]).dictionary_encode()}),
    ],
)
def test_a_matched_category_stays_one(data):
    assert_same(
        transition("x", data=data, censoring=Cox("site")), LATE, censoring=Cox([SITE == 0, SITE == 1])
    )


def test_columns_that_need_no_matching():
    assert_same(transition("y", data={"y": STAYS["x"]}), LATE)
    assert_same(transition(STAYS["x"], data=BY_SUBJECT), LATE)
    assert_same(transition(pd.Series(LATE, IDS)), LATE)
    assert_same(transition(dict(zip(IDS, LATE[:, None], strict=True))), LATE)
    weights = dict(zip(IDS, AGE[:, None] + 1, strict=True))
    assert_same(transition("x", sample_weight=weights), LATE, sample_weight=AGE + 1)


def test_a_series_of_ids_names_its_column():
    histories = Histories(*(pd.Series(STAYS[name], name=name) for name in list(STAYS)[:5]))
    assert_same(transition("x", histories, data=BY_SUBJECT), LATE)


def test_a_mapping_may_hold_a_score_for_each_horizon():
    scores = dict(zip(IDS, zip(EARLY, LATE, strict=True), strict=True))
    result = tdauc.transition_auc(HISTORIES, scores, [9, 14], source="well", target="dead", rule="next")
    assert_close(result.estimate, tdauc.auc(TIME, STATUS, np.column_stack([EARLY, LATE]), [9, 14]).estimate)


# Visits at 0, 1 and 2.5. The landmark is 2, so the second counts.
VISITS = rows_of(
    {
        "id": np.tile(IDS, 3),
        "time": np.tile(TIME, 3),
        "status": np.tile(STATUS, 3),
        "when": np.repeat([0, 1, 2.5], SIZE),
        "x": np.concatenate([EARLY, LATE, AGE]),
        "stage": np.concatenate([SITE, STAGE, SITE]),
        "site": np.tile(SITE, 3),
    },
    RNG.permutation(3 * SIZE),
)
COHORT = {"id": IDS, "time": TIME, "status": STATUS, "site": SITE, "age": AGE}
BY_STAGE, BY_SITE = [STAGE == 0, STAGE == 1], [SITE == 0, SITE == 1]


@pytest.mark.parametrize(
    ("cohort", "visits", "model", "design"),
    [
        (COHORT, VISITS, Cox("stage"), [STAGE]),
        (VISITS, None, Cox(["stage", "site"]), [STAGE, SITE]),
        (COHORT, VISITS, Cox(["age", "stage"], categorical="stage"), [AGE, *BY_STAGE]),
        (
            COHORT,
            pd.DataFrame(VISITS).astype({"stage": "category"}),
            Cox(["site", "stage"], categorical=["site"]),
            BY_SITE + BY_STAGE,
        ),
        (COHORT | {"stage": AGE}, VISITS, Cox("stage"), [AGE]),  # the cohort's own column comes first
        (COHORT, VISITS, Cox(AGE), [AGE]),
    ],
)
def test_a_covariate_has_its_value_at_the_landmark(cohort, visits, model, design):
    measurements = Measurements("id", "when", "x", data=visits)
    result = tdauc.landmark_auc("id", "time", "status", measurements, 2, 12, data=cohort, censoring=model)
    assert_same(result, LATE, censoring=Cox(design))


@both_engines
def test_rows_that_are_left_out_keep_their_place(engine):
    data = {"y": [1.0, 0.0, 1.0, 0.0], "x": [2, 1, 0, 1], "w": [0, 1, 2, 3]}
    result = engine.binary_auc("y", "x", "w", data=data)
    assert_close(result.diagnostics.weights(), [[0, 0, 2, 0], [0, 1, 0, 3]])
    assert [subject.row for subject in result.explain().subjects] == [2, 3, 4]
    assert (result.estimand.cause, result.estimand.competing) == (1, ())
    assert "1 with a sampling weight of 0" in " ".join(str(result).split())


def test_histories_keep_their_columns_when_arrays_cannot_show_a_sort():
    data = {name: column.copy() for name, column in STAYS.items()}
    histories = Histories(data["id"], "start", "stop", "from", "to", data=data)
    data["x"][:] = 0
    assert_same(transition("x", histories), LATE)


def test_named_histories_see_a_column_that_was_added_since():
    data = dict(STAYS)
    histories = Histories("id", "start", "stop", "from", "to", data=data)
    data["y"] = STAYS["x"]
    assert_same(transition("y", histories), LATE)


def test_rows_of_no_length_may_come_after_the_row_that_follows_them():
    histories = Histories(*(STAYS[name][::-1] for name in list(STAYS)[:5]))
    assert_same(transition(STAYS["x"][::-1], histories), LATE)


def test_a_series_in_the_order_of_the_ids_or_with_one_column_needs_no_choice():
    histories = Histories(IDS, 0 * TIME, TIME, ["well"] * SIZE, np.where(STATUS, "dead", ""))
    assert_same(
        transition(pd.Series(LATE, IDS), histories, sample_weight=AGE[:, None] + 1),
        LATE,
        sample_weight=AGE + 1,
    )


def test_subjects_without_visits_may_come_last():
    visits = Measurements([1, 2], [0, 0], [2, 1])
    result = tdauc.landmark_auc([1, 2, 3], [2, 5, 5], [1, 0, 0], visits, 1, 2)
    assert (result.estimate, result.unmeasured) == (1, 1)


def test_an_occupancy_counts_moves_at_the_horizon_and_leaves_out_the_weightless():
    stays = [(1, 0, 9, "a", None), (2, 0, 1, "a", "b"), (2, 1, 2, "b", "a"), (2, 2, 9, "a", None)]
    stays += [(3, 0, 2, "a", "b"), (3, 2, 9, "b", None), (4, 0, 9, "a", None)]
    question = {"source": "a", "target": "b", "rule": "occupy", "sample_weight": {1: 0, 2: 2, 3: 3, 4: 4}}
    result = tdauc.transition_auc(Histories(*zip(*stays, strict=True)), range(7), [1, 2], **question)
    assert [result.diagnostics.weights(h).case.sum() for h in (1, 2)] == [2, 3]
    assert result.estimand.censored == ()


def test_the_states_of_an_estimand_are_listed_in_order():
    histories = Histories(range(5), [0] * 5, [1, 1, 1, 1, 9], ["well"] * 5, ["z", 7, "dead", "b", None])
    question = {"source": "well", "target": "dead", "rule": "next", "controls": "non-case"}
    estimand = tdauc.transition_auc(histories, range(5), 2, **question).estimand
    assert (estimand.cause, estimand.competing) == ("dead", ("b", "z", 7))
    assert estimand.transition.absorbing == ("b", "dead", "z", 7)


def test_an_origin_meets_the_move_that_it_differs_from_by_rounding():
    stays = [1, 1, 2], [0, 3, 0], [3, 4, 9], ["ill", "well", "well"], ["well", "dead", None]
    question = {"source": "well", "target": "dead", "rule": "next", "origin": np.nextafter(3, 0)}
    assert tdauc.transition_auc(Histories(*stays), [2, 2, 1], 2, **question).diagnostics.cases == 1


def test_those_never_in_the_source_are_counted():
    histories = Histories([1, 2, 3], [0] * 3, [1, 9, 9], ["well", "well", "ill"], ["dead", None, None])
    result = tdauc.transition_auc(
        histories, [2, 1, 0], 2, source="well", target="dead", rule="next", origin="entry"
    )
    assert "1 not under observation in 'well' after first entering it" in " ".join(str(result).split())


def test_labelled_columns_are_picked_by_their_times():
    data = {"3": LATE, "12.5": EARLY}
    assert (
        tdauc.auc(TIME, STATUS, ["3", "12.5"], 12.5, data=data).estimate
        == tdauc.auc(TIME, STATUS, EARLY, 12.5).estimate
    )
    expected = tdauc.auc(TIME, STATUS, np.column_stack([EARLY, LATE]), [9, 14]).estimate
    for labels, columns in ([14 + 1e-12, 9], [LATE, EARLY]), ([0, 1], [EARLY, LATE]):
        assert_close(
            tdauc.auc(TIME, STATUS, pd.DataFrame(np.column_stack(columns), columns=labels), [9, 14]).estimate,
            expected,
        )
    at_zero = [0, 1, 2], [1, 1, 1], pd.DataFrame([[2, 0], [1, 2], [0, 1]]), [0, 1]
    assert tdauc.auc(*at_zero).estimate.tolist() == [1, 0.5]
