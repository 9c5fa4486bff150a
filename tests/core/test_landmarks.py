"""The AUC by landmark, from repeated measurements."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import Measurements, datasets
from tdauc.crosscheck import strategies
from tests.core.twins import DATA, assert_close, assert_engines_agree, assert_exactly, both_engines

COHORT = list("abcd"), [4, 5, 9, 9], [1, 1, 0, 0]
VISITS = [("a", 0, 1), ("a", 2, 9), ("b", 3, 0), ("c", -1, 5), ("d", 2.5, 10), ("d", 0, 4), ("d", 0, 4)]


def measurements(visits):
    return Measurements(*zip(*visits, strict=True))


@both_engines
def test_each_landmark_takes_the_last_value_so_far(engine):
    result = engine.landmark_auc(*COHORT, measurements(VISITS), [1, 2, 3], 4)
    assert_exactly(result.estimate, [0, 1, F(1, 4)], engine)
    assert result.unmeasured.tolist() == [1, 1, 0]
    assert [(row["landmark"], row["subjects"], row["unmeasured"]) for row in result.to_dict()["rows"]] == [
        (1, 3, 1),
        (2, 3, 1),
        (3, 4, 0),
    ]
    assert "Unmeasured" in str(result)


@given(strategies.cohorts(defined=True, min_size=3), st.data())
def test_later_measurements_never_leak_in_and_the_engines_agree(cohort, data):
    time, status, _, horizons = cohort
    ids = range(len(time))
    visit = st.tuples(st.sampled_from(ids), st.sampled_from((0, 0.1, 1, 2, 3)), st.integers(0, 3))
    visits = [(0, -1, 0), *data.draw(st.lists(visit, min_size=len(time), unique_by=lambda row: row[:2]))]

    def estimate(engine, rows):
        return engine.landmark_auc(
            ids, time, status, measurements(rows), [0.1, 1], horizons, undefined="nan"
        ).estimate

    assert_engines_agree(lambda engine: [estimate(engine, visits)])
    assert_close(estimate(tdauc, visits), estimate(tdauc, [row for row in visits if row[1] <= 1]))


def test_pbcseq_gives_the_values_that_r_carries_forward():
    options = {"cause": 2, "controls": "non-case"}
    visits = Measurements("id", "day", "bili")
    result = tdauc.landmark_auc(
        "id", "time", "status", visits, 730, [1000, 2000], data=datasets.pbcseq(), **options
    )
    carried = pd.read_csv(DATA / "pbcseq_landmark.csv")
    expected = tdauc.auc("time", "status", "bili_last", [1000, 2000], data=carried, landmark=730, **options)
    assert_close(result.estimate, expected.estimate)
    assert_close(result.standard_error, expected.standard_error)
    assert_close(result.confidence_interval(), expected.confidence_interval())


@pytest.mark.parametrize(
    ("visit", "message"),
    [
        (("z", 0, 1), "measurement id, row 7 .* 'z' is not in the cohort"),
        (("a", 2, 8), "measurement value, row 7 .* differs from another value for the same subject and time"),
        (("a", 1, np.nan), "measurement value, row 7 .* missing"),
    ],
)
def test_bad_measurements(visit, message):
    with pytest.raises(tdauc.InputError, match=message):
        tdauc.landmark_auc(*COHORT, measurements([*VISITS, visit]), 1, 4)


def test_a_subjects_rows_must_agree_and_an_undefined_landmark_is_named():
    with pytest.raises(tdauc.InputError, match=r"time, row 1 .* 5 differs from 4"):
        tdauc.landmark_auc(list("aacd"), *COHORT[1:], measurements(VISITS[:2]), 1, 4)
    with pytest.raises(tdauc.UndefinedError, match=r"Landmark 6. Horizon 2 is undefined"):
        tdauc.landmark_auc(*COHORT, measurements(VISITS), [3, 6], 2)
