"""Covariates reach the Cox model for censoring as the design matrix that their owner meant."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tdauc
from tdauc import Cox
from tdauc.inputs.arrays import is_categorical
from tests.core.twins import assert_close

SIZE, HORIZON = 24, 12.5
RNG = np.random.default_rng(3)
TIME, STATUS = np.arange(1, SIZE + 1), np.array([1, 0, 0, 1] * 6)
SCORE, AGE = RNG.permutation(SIZE), RNG.integers(-9, 9, SIZE)
CODES = np.array([5, 2, 9] * 8)
SITE = [{2: "east", 5: "north", 9: "west"}[code] for code in CODES]
INDICATORS = [CODES == 2, CODES == 5]  # any two of the three give the same model


def weights_by_hand(*columns):
    """1/G from the partial likelihood and Breslow's baseline. No times are tied."""
    x, beta = np.column_stack(columns).astype(float), np.zeros(len(columns))
    losses = np.flatnonzero(STATUS == 0)
    for _ in range(12):
        risk = np.exp(x @ beta)
        slope = sum(x[i] - np.average(x[i:], axis=0, weights=risk[i:]) for i in losses)
        curvature = sum(np.cov(x[i:].T, aweights=risk[i:], ddof=0) for i in losses)
        beta += np.linalg.solve(np.atleast_2d(curvature), slope)
    hazard = [sum(1 / risk[i:].sum() for i in losses if TIME[i] < min(time, HORIZON)) for time in TIME]
    return np.exp(hazard * risk) * ((STATUS == 1) | (TIME > HORIZON))


@pytest.mark.parametrize(
    ("model", "design", "words"),
    [
        (Cox(AGE), [AGE], "x"),
        (Cox("age"), [AGE], "age"),
        (Cox([AGE, SCORE]), [AGE, SCORE], "x1, x2"),
        (Cox(np.column_stack([AGE, SCORE])), [AGE, SCORE], "x1, x2"),
        (Cox(np.column_stack([AGE, SCORE]).tolist()), [AGE, SCORE], "x1, x2"),
        (Cox({"code": CODES}), [CODES], "code"),
        (Cox({7: CODES.astype(object)}), [CODES], "7"),
        (Cox("code", categorical="code"), INDICATORS, "code (categorical)"),
        (Cox(["age", "code"], categorical=["code"]), [AGE, *INDICATORS], "age, code (categorical)"),
        (Cox({"code": CODES.astype(str)}, categorical="code"), INDICATORS, "code (categorical)"),
        (Cox(SITE), INDICATORS, "x (categorical)"),
        (Cox(np.array(SITE)), INDICATORS, "x (categorical)"),
        (Cox(np.array(SITE, dtype="T")), INDICATORS, "x (categorical)"),
        (Cox(pd.Series(CODES, dtype="category")), INDICATORS, "x (categorical)"),
        (Cox(pl.Series(CODES.astype(str), dtype=pl.Categorical)), INDICATORS, "x (categorical)"),
        (Cox(pl.Series(CODES.astype(str), dtype=pl.Enum(list("1259")))), INDICATORS, "x (categorical)"),
        (Cox(pa.array(CODES).dictionary_encode()), INDICATORS, "x (categorical)"),
        (Cox(pd.DataFrame({"site": SITE, "age": AGE})), [*INDICATORS, AGE], "site (categorical), age"),
        (Cox(np.where(CODES == 2, "yes", "no")), [CODES == 2], "x (categorical)"),
        # The first subject fails before anyone is censored, so a level of their own tells nothing.
        (Cox(["abroad", *SITE[1:]]), INDICATORS, "x (categorical)"),
    ],
)
def test_the_weights_are_those_of_the_design(model, design, words):
    result = tdauc.auc(TIME, STATUS, SCORE, HORIZON, censoring=model, data={"age": AGE, "code": CODES})
    assert_close(np.add(*result.diagnostics.weights()), weights_by_hand(*design), 1e-9)
    assert f"Cox model on {words}, with" in " ".join(str(result).split())


def test_the_exact_engine_reads_the_same_design():
    result = tdauc.exact.auc(TIME, STATUS, SCORE, HORIZON, censoring=Cox({"site": SITE, "age": AGE}))
    assert_close(np.add(*result.diagnostics.weights()), weights_by_hand(*INDICATORS, AGE), 1e-9)


@pytest.mark.parametrize(
    ("column", "level"),
    [
        (np.where(np.isin(TIME, [2, 4, 7]), 3, 8), "x = 3"),
        (np.where(np.isin(TIME, [2, 4, 7]), 8, 3), "x = 8"),
        (np.where(np.isin(TIME, [2, 4, 7]), "rural", SITE), "x = 'rural'"),
    ],
)
def test_a_group_whose_follow_up_ends_early_is_named(column, level):
    with pytest.raises(tdauc.UndefinedError, match=f"the group with {level} has ended") as refusal:
        tdauc.auc(TIME, STATUS, SCORE, 7, censoring=Cox(column))
    assert [remedy.code for remedy in refusal.value.problem.values["remedies"]][-1] == "try-merging-levels"
    assert tdauc.auc(TIME, STATUS, SCORE, 6.5, censoring=Cox(column)).reasons is None


def test_an_amount_with_three_values_makes_no_groups():
    amount = np.where(np.isin(TIME, [2, 4, 7]), 12, CODES)
    result = tdauc.auc(TIME, STATUS, SCORE, HORIZON, censoring=Cox(amount))
    assert_close(np.add(*result.diagnostics.weights()), weights_by_hand(amount), 1e-9)


def test_categories_are_known_by_their_type_or_by_their_whole_name():
    declared = (
        pd.Categorical(CODES),
        pl.Series(SITE, dtype=pl.Enum(SITE[:3])),
        pa.array(CODES).dictionary_encode(),
    )
    assert all(map(is_categorical, declared))
    assert not any(map(is_categorical, [SITE, CODES, pa.array(CODES)]))
    model = tdauc.auc(
        TIME, STATUS, SCORE, HORIZON, censoring=Cox({"age": AGE, "age group": CODES}, categorical="age group")
    ).statistic.request.censoring
    assert model.given == "age, age group (categorical)"
    assert model.covariates.tolist() == np.array([AGE, CODES == 5, CODES == 9]).tolist()


def test_what_needs_no_fit_or_is_at_no_risk_of_censoring():
    # Those censored at the horizon count as followed, so the constant does no harm.
    assert (
        tdauc.auc([1, 2, 3], [1, 0, 0], [3, 2, 1], 2, boundary="inclusive", censoring=Cox([1] * 3)).estimate
        == 1
    )
    # An event that ties with the first censoring happens before it.
    with pytest.raises(tdauc.InputError, match="x is constant"):
        tdauc.auc([1, 1, 2, 3], [1, 0, 1, 0], [4, 3, 2, 1], 2, censoring=Cox([5, 1, 1, 1]))
    with pytest.raises(tdauc.InputError, match="x2 is constant"):
        tdauc.auc(TIME, STATUS, SCORE, HORIZON, censoring=Cox([AGE, np.full(SIZE, 0.1)]))
