"""Columns become arrays, codes and orders without a value changing. The witnesses are Python's own."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tdauc
from tdauc.inputs.arrays import as_array, by_subject, comparable, factorize, is_missing, joint_codes
from tests.core.twins import both_engines

HUGE = 2**53


@pytest.mark.parametrize(
    "values",
    [
        np.array([True, False, True]),
        np.array([3, -2, 3, 0]),
        np.array([127, -128] * 40, dtype=np.int8),
        np.array([2.0, 0, 2]),
        np.array([0.5, 0.25, 0.5, 1]),
        np.array([-np.inf, 1, np.inf]),
        np.array([10**15, 1, 10**15]),
        np.array([2**63 + 1, 2**63], dtype=np.uint64),
        np.array([-1e19, -1e19]),
        np.array([], dtype=int),
        np.array(list("bab")),
        np.array(list("abcdefghija")),
        np.array(["a"] * 2000 + ["b"]),
        np.array([f"site {k}" for k in range(300)]),
        np.array(["a", 1, None, "a"], dtype=object),
    ],
)
def test_codes_lead_back_to_the_values(values):
    labels, codes = factorize(values)
    assert [labels[code] for code in codes] == values.tolist()
    assert len(labels) == len(set(values.tolist()))
    assert codes.dtype == np.intp
    assert all(isinstance(label, bool) == (values.dtype == bool) for label in labels)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([HUGE + 1, HUGE, 1], [float(HUGE), 1.0]),
        ([-HUGE - 1], [-float(HUGE)]),
        (np.array([HUGE + 1], np.uint64), [HUGE, HUGE + 1]),
        ([True, False], [1.0, 0.5]),
        ([1, 2], ["1", "2"]),
        ([0.5, 2.0], np.array([Fraction(1, 2), "2"], dtype=object)),
    ],
)
def test_two_columns_share_a_code_just_where_they_share_a_value(first, second):
    first, second = np.array(first), np.array(second)
    one, other = joint_codes(first, second)
    assert (one[:, None] == other).tolist() == [[x == y for y in second.tolist()] for x in first.tolist()]


@pytest.mark.parametrize("other", [np.array([1]), np.array([1], np.uint8), np.array([True]), np.array([0.5])])
def test_ordinary_numbers_are_joined_as_floats_of_the_same_decimals(other):
    joined = np.concatenate(comparable([np.array([0.1], np.float32), other]))
    assert (joined.dtype, joined.tolist()) == (float, [0.1, other[0]])


def test_a_float_beside_fractions_is_its_decimal():
    assert np.concatenate(comparable([np.array([0.1]), np.array([Fraction(1, 3)])])).tolist() == [
        Fraction(1, 10),
        Fraction(1, 3),
    ]


@pytest.mark.parametrize(
    "values", [[HUGE + 1, 0.5], ["a", 1], [b"a", 1], (np.float32(0.1), 0.1), [np.float16(0.1), 0.1]]
)
def test_a_list_keeps_what_numpy_would_convert(values):
    assert list(map(type, as_array(values, "x"))) == list(map(type, values))


def test_a_mask_hides_only_what_it_covers():
    assert as_array(np.ma.array([1, 2], mask=[0, 1]), "x").tolist() == [1, None]
    assert as_array(np.ma.array([1, 2]), "x").dtype == int
    assert as_array(pd.Series([1, 2]), "x").tolist() == [1, 2]
    assert is_missing(np.ma.masked)
    assert is_missing(Decimal("sNaN"))


def test_rows_are_ordered_by_subject_and_time_and_otherwise_left_alone():
    rng = np.random.default_rng(0)
    for size in [2, 3, 4] * 30 + [200]:
        keys = rng.integers(2, size=(3, size))
        for count in 1, 2, 3:
            expected = sorted(range(size), key=lambda row, keys=keys[:count]: tuple(keys[:, row]))
            assert by_subject(*keys[:count]).tolist() == expected


DATA = {"t": [1, 2, 3, 4], "s": [1, 1, 0, 0], "a": [4, 1, 2, 3], "b": [4, 3, 2, 1]}


@pytest.mark.parametrize(
    "frame", [dict, pd.DataFrame, pl.DataFrame, pa.table, lambda x: pd.DataFrame(x).to_records()]
)
def test_a_list_of_names_is_a_column_a_horizon(frame):
    assert (
        tdauc.auc("t", "s", ["a", "b", "a", "b"], [2] * 4, data=frame(DATA)).estimate.tolist() == [0.5, 1] * 2
    )


def test_a_list_of_labels_is_not_taken_for_names():
    strata = tdauc.KaplanMeier(["a", "x", "a", "x"])
    assert tdauc.auc("t", "s", "a", 2, data=DATA, censoring=strata).estimate == 0.5


@both_engines
@pytest.mark.parametrize(
    "score",
    [
        [HUGE + 1, HUGE],
        np.array([2**63 + 1, 2**63], np.uint64),
        [True, False],
        np.array([0.2, True], dtype=object)[::-1],
        [Fraction(1, 3) + Fraction(1, 10**30), Fraction(1, 3)],
        np.array([1 + np.finfo(np.longdouble).eps, 1]),
    ],
)
def test_scores_keep_their_order_in_every_estimator(engine, score):
    assert engine.binary_auc([1, 0], score).estimate == 1
    assert engine.pairwise_auc(score[:1], score[1:]) == 1
    visits = tdauc.Measurements([1, 2], [0, 0], score)
    assert engine.landmark_auc([1, 2], [1, 3], [1, 0], visits, 0, 2).estimate == 1


@pytest.mark.parametrize("kind", [bool, np.int8, np.uint8, float, object])
def test_a_result_keeps_no_view_of_the_callers_arrays(kind):
    outcome, score = np.array([1, 1, 0, 0], dtype=kind), np.array([4.0, 1, 2, 3])
    results = tdauc.binary_auc(outcome, score), tdauc.auc(DATA["t"], outcome, score, 2)
    outcome[:], score[:] = 0, 0
    assert [result.explain().estimate for result in results] == [0.5, 0.5]
