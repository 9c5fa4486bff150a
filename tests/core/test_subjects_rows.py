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
