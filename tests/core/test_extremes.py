"""Inputs at the edges of what floats, Newton's method and the sort can take."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
import sympy

import tdauc
from tdauc import exact
from tdauc.engines.exact import integration as exact_integration
from tdauc.engines.fast import integration as fast_integration
from tdauc.engines.fast import pairs
from tdauc.engines.fast.sorting import BLOCK, SHORT, sort_order
from tdauc.numeric import fractions
from tests.core.twins import assert_close, assert_engines_answer_alike, assert_exactly, both_engines

RNG = np.random.default_rng(7)
TIME, STATUS, SCORE = RNG.integers(1, 12, 40), RNG.integers(0, 2, 40), RNG.integers(0, 9, 40)
X = RNG.integers(0, 5, (40, 2))


@both_engines
@pytest.mark.parametrize("shift", [(2.0**45, 0), (0, -(2.0**45))])
@pytest.mark.parametrize("scale", [(1, 1), (1e-60, 1e60)])
def test_a_cox_model_ignores_the_origin_and_unit_of_its_covariates(engine, shift, scale):
    moved = X + shift if scale == (1, 1) else X * np.array([F(unit) for unit in scale])
    expected = tdauc.auc(TIME, STATUS, SCORE, 6, censoring=tdauc.Cox(X)).estimate
    assert_close(engine.auc(TIME, STATUS, SCORE, 6, censoring=tdauc.Cox(moved)).estimate, expected)


@both_engines
@pytest.mark.parametrize("others", [30, 3_000, 10**6])
def test_a_cox_fit_whose_first_step_overshoots(engine, others):
    # The first censoring is of the one subject with x = 1 among `others` more; the second is of a subject
    # with x = 0, beside another with x = 1. With r = e^β, the likelihood is r / ((2r + m + 1)(r + m + 1)).
    time, status, x = [1, 2, 3, 4, 4], [0, 0, 1, 1, 1], [1, 0, 0, 0, 1]
    weight = [1, 1, 1, others - 1, 1]
    result = engine.auc(time, status, range(5), 3, censoring=tdauc.Cox(x), sample_weight=weight)
    r = (others + 1) / math.sqrt(2)
    baseline = 1 / (2 * r + others + 1) + 1 / (r + others + 1)
    assert_close(result.diagnostics.smallest_g, math.exp(-baseline * r), 1e-9)


@pytest.mark.parametrize("cap", [1.1, 1.25, 1.3, 2])
def test_a_capped_weight_does_not_move_with_g(cap):
    # The second case's inverse weight is exactly 5/4, and the third's 15/8.
    cohort = [1, 2, 3, 4, 5, 6], [1, 0, 1, 0, 1, 0], [1, 2, 9, 4, 3, 5], 5
    assert_engines_answer_alike(lambda engine: [engine.auc(*cohort, truncate_at=cap).influence])


@both_engines
@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_unit_of_the_sampling_weights_does_not_matter(engine, unit):
    weight, plain = [F(unit)] * 40, tdauc.auc(TIME, STATUS, SCORE, [3, 6])
    result = engine.auc(TIME, STATUS, SCORE, [3, 6], sample_weight=weight)
    assert_close(result.estimate, plain.estimate)
    assert_close(result.diagnostics.largest_weight / F(unit), plain.diagnostics.largest_weight)
    assert_close(result.diagnostics.censoring_pvalue, plain.diagnostics.censoring_pvalue)
    assert_close(engine.binary_auc(STATUS, SCORE, weight).estimate, tdauc.binary_auc(STATUS, SCORE).estimate)
    assert_close(engine.integrated_auc([1, 2], [0.5, 1], [unit * 1e8] * 2), 0.75)


def test_perfect_separation_is_exactly_one_and_its_reverse_exactly_zero():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        time, status, weight = np.arange(200), rng.integers(0, 3, 200), rng.random(200)
        status[0] = 1
        score = np.where(status == 1, 1000 - time, -time)
        options = {"cause": 1, "controls": "non-case", "sample_weight": weight}
        assert set(tdauc.auc_curve(time, status, score, **options).estimate) == {1}
        assert tdauc.binary_auc(status == 1, score, weight).estimate == 1
        assert tdauc.auc_curve(time, status, -score, **options).estimate.min() >= 0
        assert tdauc.incident_auc(time, status, -score, **options).estimate.min() >= 0


@both_engines
def test_a_constant_score_says_nothing_of_censoring(engine):
    result = engine.auc(TIME, STATUS, [0.3] * 40, 6, sample_weight=X[:, 0] / 7 + 0.1)
    assert result.diagnostics.censoring_pvalue == 1


@both_engines
def test_each_score_column_has_its_own_censoring_test(engine):
    together = engine.auc(TIME, STATUS, X, [4, 8]).diagnostics.censoring_pvalue
    apart = [engine.auc(TIME, STATUS, X[:, k], h).diagnostics.censoring_pvalue for k, h in enumerate([4, 8])]
    assert_close(together, apart)


def test_the_heaviest_few_of_many():
    weight = RNG.permutation(2_000) + 1
    result = tdauc.binary_auc([1] * 2_000 + [0] * 2_000, range(4_000), [*weight, *[1] * 2_000])
    assert_close(result.diagnostics.heaviest_share, 9_990 / 2_001_000)


def test_many_horizons_in_any_order():
    cohort = RNG.random(2_000), RNG.integers(0, 2, 2_000), RNG.random(2_000)
    rising, order = np.linspace(0.1, 0.9, 40), np.append(0, 1 + RNG.permutation(39))
    assert_close(tdauc.auc(*cohort, rising[order]).estimate, tdauc.auc(*cohort, rising).estimate[order])


def test_the_censoring_test_keeps_ties_within_their_stratum():
    cohort = [1, 2, 2, 2, 2, 2, 2, 5, 5], [1, 1, 1, 0, 0, 0, 0, 0, 0], [9, 1, 2, 3, 8, 5, 6, 4, 7], 3
    for strata in "aaabbccbc", "bbaaabbab":
        model = tdauc.KaplanMeier(strata=list(strata))
        assert_engines_answer_alike(
            lambda e, m=model: [e.auc(*cohort, censoring=m).diagnostics.censoring_pvalue]
        )


@pytest.mark.parametrize("time", [[1, 1, 2, 3, 5], [1, 2, 3, 3, 5]])
def test_the_censoring_test_within_strata_from_the_very_first_time(time):
    cohort, model = (time, [0, 0, 1, 0, 0], [9, 1, 4, 3, 5], 4), tdauc.KaplanMeier(strata=["a"] * 5)
    assert_engines_answer_alike(lambda e: [e.auc(*cohort, censoring=model).diagnostics.censoring_pvalue])


def test_what_has_no_value_is_nan_among_floats():
    curve = tdauc.auc(TIME, STATUS, SCORE, 6).roc()
    ratios = tdauc.brier(TIME, STATUS, [[0, 0]] * 40, [3, 6]).observed_expected
    assert np.isnan([curve.positive_predictive_value[-1], curve.negative_predictive_value[0], *ratios]).all()


@both_engines
def test_a_brier_score_where_a_group_is_empty(engine):
    risks = [[0, 0.25, 0.25]] * 3
    result = engine.brier([1, 2, 3], [1, 1, 1], risks, [0.5, 2, 3], sample_weight=[0.5, 0.25, 0.25])
    assert_exactly(result.estimate, [0, F(7, 16), F(9, 16)], engine)
    assert_exactly(result.observed_expected, [math.nan, 3, 4], engine)
    d = result.diagnostics
    assert_exactly(d.effective_cases, [0, F(9, 5), F(8, 3)], engine)
    assert_exactly(d.effective_controls, [F(8, 3), 1, 0], engine)
    assert_exactly(d.largest_weight, [F(1, 2)] * 3, engine)
    assert_exactly(
        engine.brier(range(1, 11), [1] * 10, [0] * 10, 0).diagnostics.heaviest_share, F(1, 2), engine
    )


@both_engines
def test_weights_that_are_all_imputed(engine):
    model = tdauc.Imputed(case=[0.5, 0], control=[0.25, 0])
    result = engine.auc([1, 2], [0, 2], [1, 2], 2, cause=2, censoring=model, sample_weight=[1, 0.125])
    assert_exactly([result.diagnostics.smallest_g, result.diagnostics.largest_weight], [1, F(1, 2)], engine)


@both_engines
def test_no_g_is_used_where_every_role_is_imputed(engine):
    model = tdauc.Imputed(case=[0.5, 0, 0], control=[0.25, 0, 0])
    options = {"cause": 1, "controls": "event-free", "sample_weight": [1, 1, 0], "censoring": model}
    assert engine.auc([1, 2, 3], [0, 2, 1], [1, 2, 3], 2, **options).diagnostics.smallest_g == 1


@both_engines
def test_cox_weights_are_capped_too(engine):
    model = tdauc.Cox(X)
    assert tdauc.auc(TIME, STATUS, SCORE, 6, censoring=model).diagnostics.largest_weight > 1.25
    capped = engine.auc(TIME, STATUS, SCORE, 6, censoring=model, truncate_at=1.25)
    assert_close(capped.diagnostics.largest_weight, 1.25)


def test_another_sample_can_end_in_an_event_at_the_horizon():
    model = tdauc.KaplanMeier(sample=([1, 3], [0, 1]))
    assert_engines_answer_alike(
        lambda e: [
            e.auc(
                [0, 2, 3, 9], [1, 2, 1, 0], [9, 5, 1, 0], 3, cause=1, controls="non-case", censoring=model
            ).estimate
        ]
    )


@both_engines
def test_the_weights_of_an_integral(engine):
    module, numbers = (exact_integration, fractions) if engine is exact else (fast_integration, np.asarray)
    grid = numbers(np.array([1.0, 2, 4]))
    assert_exactly(module.grid_weights(grid, numbers(np.ones(3))), [F(1, 6), F(1, 2), F(1, 3)], engine)
    assert_exactly(module.interval_weights(grid, (1, 2)), [4, 14], engine)
    assert_exactly(module.interval_weights(grid, lambda h: h**3), [F(15, 4), 60], engine)
    for size in 1e-30, 1e30:
        areas = module.interval_weights(
            grid, lambda h, size=size: F(size) / h if engine is exact else size / h
        )
        assert_close(areas / size, [math.log(2)] * 2)


def test_symbols_where_they_can_and_cannot_go():
    w, h = sympy.symbols("w h", positive=True)
    cohort = [1, 2, 3], [1, 1, 0], [3, 1, 2]
    # AUC = w / (w + 1), so the cases' derivatives are ±w / (w + 1)².
    error = exact.auc(*cohort, 2, sample_weight=[w, 1, 1]).standard_error
    assert sympy.simplify(error**2 - 3 * w**2 / (w + 1) ** 4) == 0
    for weight, expected in (h, F(11, 14)), (sympy.Integer(2), F(5, 6)):
        estimate = exact.auc_curve(*cohort).integrate(weight, stop=2.5).estimate
        assert (type(estimate), estimate) == (F, expected)
    with pytest.raises(
        tdauc.InputError, match=r"^sample_weight: must be numbers, not symbols, for a Cox model\.$"
    ):
        exact.auc(
            [1, 2, 3, 4], [0, 1, 0, 0], range(4), 3, censoring=tdauc.Cox([1, 0, 2, 1]), sample_weight=[w] * 4
        )


def test_a_weight_that_never_settles_is_still_integrated():
    jitter = fast_integration.interval_weights(np.array([0.0, 1]), lambda h: 1 + 1e-9 * np.sin(1e18 * h))
    assert_close(jitter, [1], 1e-9)


def test_perfect_separation_is_settled_only_within_rounding():
    settled = pairs.snapped_to_one(np.array([1 - 1e-13, 1 - 2e-16, 1 + 2e-16]))
    assert settled.tolist() == [1 - 1e-13, 1, 1]


def test_a_cohort_may_outlast_the_sample_that_gives_its_weights():
    # G is 1/2 from time 1, so the case at 2 weighs twice the case at 1/2, and loses to the one control.
    model = tdauc.KaplanMeier(sample=([1, 3], [0, 1]))
    assert_close(tdauc.auc([0.5, 2, 9], [1, 1, 0], [3, 1, 2], 3, censoring=model).estimate, 1 / 3)


def test_the_exact_engine_works_right_up_to_its_limit():
    assert exact.auc(range(5_000), [1] * 5_000, [1] * 5_000, 9).estimate == F(1, 2)


@pytest.mark.parametrize(
    "values",
    [
        RNG.choice([-0.0, 0.0, 1.0], SHORT),
        np.array([F(int(value), 3) for value in RNG.integers(-9, 9, SHORT)]),
        np.append(RNG.integers(0, 9, SHORT - 1), 2 ** (64 - SHORT.bit_length())),
        np.append(RNG.integers(0, 9, SHORT - 1), 2 ** (65 - SHORT.bit_length())),
        np.append(RNG.integers(0, 9, SHORT - 1), 2.0**64).astype(np.float32),
        np.append(1 + RNG.integers(0, 10**9, 3 * BLOCK) * 2.0**-52, [-np.inf, np.inf]),
        RNG.integers(2**63 - 5, 2**63 + 5, SHORT, dtype=np.uint64),
    ],
)
def test_the_packed_sort_at_its_edges(values):
    order, changes = sort_order(values)
    np.testing.assert_array_equal(order, values.argsort(kind="stable"))
    np.testing.assert_array_equal(changes, values[order][1:] != values[order][:-1])
