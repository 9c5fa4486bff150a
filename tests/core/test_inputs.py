"""Every usual container and number type gives the same answer."""

import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tdauc.engines.fast.sorting import SHORT, sort_order
from tdauc.numeric import widen
from tests.core.twins import assert_close, assert_exactly, both_engines

COLUMNS = {"t": [1, 1, 2, 3], "s": [1, 0, 1, 0], "r": [0.9, 0.5, 0.1, 0.5], "late": [1, 2, 4, 3]}
TIME, STATUS, SCORE, _ = COLUMNS.values()


@both_engines
@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        np.array,
        np.ma.array,
        pd.Series,
        pl.Series,
        pa.array,
        lambda v: pd.Series(v).convert_dtypes(),
        lambda v: np.array(v, dtype=object),
        lambda v: np.repeat(v, 2)[::2],
        lambda v: np.array(v, dtype=">f8"),
    ],
)
def test_containers(engine, container):
    result = engine.auc(container(TIME), container(STATUS), container(SCORE), container([2.5]))
    assert_exactly(result.estimate, [F(2, 5)], engine)


@both_engines
@pytest.mark.parametrize(
    "frame", [dict, pd.DataFrame, pl.DataFrame, pa.table, lambda c: pd.DataFrame(c).to_records()]
)
def test_column_names(engine, frame):
    result = engine.auc("t", "s", ["r", "late"], [2.5, 2], data=frame(COLUMNS))
    assert_exactly(result.estimate, [F(2, 5), F(3, 5)], engine)


@both_engines
@pytest.mark.parametrize(
    ("status", "options"),
    [
        ([True, False, True, False], {}),
        ([1.0, 0.0, 1.0, 0.0], {}),
        ([2, 1, 2, 1], {"censored": 1}),
        ([0, 1, 0, 1], {"censored": 1}),
        ([1, -1, 1, -1], {"censored": -1}),
        (["dead", "alive"] * 2, {"censored": "alive"}),
        (np.array(["dead", "alive"] * 2), {"censored": "alive", "cause": "dead"}),
        (pd.Categorical(["dead", "alive"] * 2), {"censored": "alive"}),
        (pl.Series(["dead", "alive"] * 2), {"censored": "alive"}),
        (["dead", 0] * 2, {}),
    ],
)
def test_status_codes(engine, status, options):
    assert_exactly(engine.auc(TIME, status, SCORE, 2.5, **options).estimate, F(2, 5), engine)


def test_the_exact_engine_reads_fractions_decimals_and_text():
    result = exact.auc(["1/3", F(1, 3), Decimal("0.5"), "1e0"], STATUS, ["9/10", "0.5", ".1", F(1, 2)], "5/6")
    assert (result.estimate, result.horizons) == (F(2, 5), F(5, 6))


@both_engines
@pytest.mark.parametrize(
    "score",
    [
        [2**53 + 1, 2**53],
        np.array([2**64 - 1, 2**64 - 2], dtype=np.uint64),
        [10**30 + 1, 10**30],
        [2**53 + 1, 2.0**53],
        [F(1, 3), 0.3333333333333333],
        [Decimal("0.10000000000000000001"), Decimal("0.1")],
        [np.inf, 1e308],
        [-1e308, -np.inf],
        [True, False],
        np.array([-1, -128], dtype=np.int8),
    ],
)
def test_scores_keep_their_order(engine, score):
    assert engine.auc([1, 2], [1, 0], score, 1).estimate == 1
    assert engine.pairwise_auc(score[:1], score[1:]) == 1


@both_engines
@pytest.mark.parametrize("kind", [np.float32, np.float16])
def test_a_narrow_float_is_its_own_shortest_decimal(engine, kind):
    time = np.array([0.1, 0.3, 0.4], dtype=kind)
    assert engine.auc(time, [1, 1, 0], [0.9, 0.1, 0.5], 0.3).estimate == F(1, 2)
    assert engine.pairwise_auc(time[:1], [0.1]) == F(1, 2)
    assert engine.pairwise_auc([time[0], 0.1], [0.1]) == F(1, 2)


def test_widening_agrees_with_printing():
    rng = np.random.default_rng(0)
    anything = rng.integers(0, 0x7F800000, 20_000).astype(np.uint32).view(np.float32)
    short = (rng.exponential(size=20_000) * 100).round(2).astype(np.float32)
    powers = (
        np.float32(2) ** np.arange(-140, 127, dtype=np.float32),
        np.float32(10) ** np.arange(-30, 30, dtype=np.float32),
    )
    values = np.concatenate((anything, -anything, short, *powers, np.float32([0, np.inf, np.nan])))
    np.testing.assert_array_equal(widen(values), [float(str(value)) for value in values])


@given(
    st.sampled_from(["f8", "f4", "i8", "u8", "i1"]), st.integers(0, 2**32), st.sampled_from((1, 40, 10**5))
)
def test_the_packed_sort_is_a_stable_sort(kind, seed, spread):
    rng = np.random.default_rng(seed)
    # Neighbouring bit patterns, beside outliers that leave the keys no room to tell them apart.
    bits = f"u{np.dtype(kind).itemsize}"
    values = (np.array(1, dtype=kind).view(bits) + rng.integers(0, spread, SHORT + 5).astype(bits)).view(kind)
    limits = np.finfo(kind) if kind[0] == "f" else np.iinfo(kind)
    values[rng.integers(0, SHORT, 2)] = limits.min, limits.max
    order, changes = sort_order(values)
    np.testing.assert_array_equal(order, values.argsort(kind="stable"))
    np.testing.assert_array_equal(changes, values[order][1:] != values[order][:-1])


@both_engines
def test_a_landmark_sum_that_no_float_holds(engine):
    # Either way τ is the censoring at 0.4, which the inclusive boundary makes a control.
    cohort = [0.2, 0.4, 1], [1, 0, 0], [5, 9, 1]
    for horizon in 0.3, 0.30000000000000004:
        assert engine.auc(*cohort, horizon, landmark=0.1, boundary="inclusive").estimate == F(1, 2)
    other = tdauc.KaplanMeier(sample=([0.4, 1], [0, 0]))
    result = engine.auc(
        [0.2, 1], [1, 0], [2, 1], 0.30000000000000004, landmark=0.1, boundary="inclusive", censoring=other
    )
    assert result.diagnostics.smallest_g == 1


@both_engines
def test_subjects_who_end_by_the_landmark_need_no_score(engine):
    result = engine.auc([0.5, *TIME], [1, *STATUS], [None, *SCORE], 2, landmark=0.5)
    assert_exactly(result.estimate, F(2, 5), engine)
    assert result.diagnostics.excluded == 1
    assert "leaving out 1 ended by the landmark" in str(result)


@both_engines
def test_covariates_in_any_form(engine):
    rng = np.random.default_rng(1)
    cohort = rng.integers(1, 9, 30), rng.integers(0, 2, 30), rng.normal(size=30), 4
    age, site = rng.integers(50, 80, 30), rng.choice(["a", "b", "c"], 30)
    expected = tdauc.auc(
        *cohort, censoring=tdauc.Cox(np.column_stack((age, site == "a", site == "c")))
    ).estimate
    frame = {"age": age, "site": site}
    coded = pd.DataFrame({"age": age, "site": pd.Categorical([{"a": 5, "b": 1, "c": 2}[s] for s in site])})
    forms = frame, pl.DataFrame(frame), pa.table(frame), coded, ["age", "site"], [age, site]
    for model in *map(tdauc.Cox, forms), tdauc.Cox(coded.astype(int), categorical=["site"]):
        result = engine.auc(*cohort, data=frame, censoring=model)
        assert_close(result.estimate, expected, 1e-9)
        assert " (categorical), with" in dict(result.summary().facts)["Censoring"]


@both_engines
def test_strata_of_several_columns(engine):
    frame = {"sex": list("ffmmffmm"), "site": [1, 1, 1, 1, 2, 2, 2, 2]}
    cohort = [1, 9, 2, 9, 1, 9, 3, 9], [0, 0, 1, 0, 1, 0, 0, 0], [1, 9, 5, 2, 3, 4, 1, 1], 4
    # The controls scored 9 and 1 weigh 2. Of 6, the cases beat 4 and 3.
    for strata in ["sex", "site"], pd.DataFrame(frame):
        result = engine.auc(*cohort, data=frame, censoring=tdauc.KaplanMeier(strata=strata))
        assert_exactly(result.estimate, F(7, 12), engine)
        assert "4 strata of sex × site" in str(result)


@both_engines
def test_a_result_is_immutable_and_owns_its_data(engine):
    arrays = [np.array(values, dtype=float) for values in (TIME, STATUS, SCORE, [2.5], [1] * 4)]
    result = engine.auc(*arrays[:4], sample_weight=arrays[4])
    for array in arrays:
        array[:] = 7
    untouched = engine.auc(TIME, STATUS, SCORE, [2.5], sample_weight=[1] * 4)
    assert str(result) == str(untouched) == str(pickle.loads(pickle.dumps(result)))
    with pytest.raises(AttributeError, match="immutable"):
        result.estimate = 1
    with pytest.raises(ValueError, match="read-only"):
        result.estimate[0] = 1


def test_the_estimate_is_shaped_like_the_horizons():
    assert type(tdauc.auc(TIME, STATUS, SCORE, 2).estimate) is float
    assert type(exact.auc(TIME, STATUS, SCORE, 2).estimate) is F
    assert tdauc.auc(TIME, STATUS, SCORE, [2, 1, 2]).estimate.tolist() == pytest.approx([0.4, 1, 0.4])


def test_importing_and_estimating_load_only_numpy():
    code = """
import sys, numpy
before = set(sys.modules)
import tdauc
str(tdauc.auc([1, 2], [1, 0], [2, 1], 1))
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names - {"numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["tdauc"]
