"""The integrated AUC, on a grid and over a range."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tests.core.twins import assert_close, assert_exactly, both_engines, column

# Its AUC is 1 from horizon 1, 2/3 from 2, 7/10 from 3, 53/68 from 4, 19/33 from 5 and 2/3 from 7 until 9.
COHORT = [1, 2, 3, 4, 5, 7, 8, 9], [1, 1, 0, 1, 1, 1, 0, 0], [9, 3, 5, 7, 1, 6, 2, 4]
SHORT = [1, 2, 4, 5], [1, 1, 1, 0], [9, 1, 7, 5]  # 1 from horizon 1, 1/2 from 2, and 2/3 from 4 until 5
h = sympy.Symbol("h")


@both_engines
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_an_uneven_grid(engine, order):
    horizons = [(1, 2, 6)[at] for at in order]
    result = engine.auc(*COHORT, horizons)
    assert_exactly(result.integrate().estimate, F(73, 110), engine)
    assert_exactly(result.integrate("events").estimate, F(503, 726), engine)
    assert_exactly(result.integrate([1, 1, 1]).estimate, F(74, 99), engine)
    assert_exactly(result.integrate([horizon == 2 for horizon in horizons]).estimate, F(2, 3), engine)
    assert (result.integrate().range, result.integrate("events").range) == ((1, 6), (0, 6))


@both_engines
def test_one_curve_under_several_weightings(engine):
    # The trapezoid gives the horizons 1/6, 1/2 and 1/3, which w multiplies by (3, 2, 0) or (0, 1, 3).
    assert_exactly(engine.auc(*COHORT, [1, 2, 4]).integrate().weights, [F(1, 6), F(1, 2), F(1, 3)], engine)
    for weighting, expected in (
        ("uniform", F(3, 4)),
        ("early", F(5, 6)),
        ("late", F(2, 3)),
        (lambda t: t - 1, F(2, 3)),
    ):
        assert_exactly(engine.integrated_auc([4, 1, 2], [0.6, 0.9, 0.8], weighting), expected, engine)


@both_engines
@given(st.lists(st.integers(0, 30), min_size=2, max_size=6, unique=True), st.data())
def test_bounds_scaling_and_constants(engine, horizons, data):
    values, q = (
        data.draw(column((0, 0.3, 0.55, 1), len(horizons))),
        data.draw(column((1, 2, 0.5), len(horizons))),
    )
    for weighting, scaled in (
        (q, [7 * x for x in q]),
        (lambda t: 1 + t, lambda t: 7 + 7 * t),
        ("uniform", lambda t: 7),
    ):
        mean = engine.integrated_auc(horizons, values, weighting)
        assert min(values) - 1e-12 <= mean <= max(values) + 1e-12
        assert_exactly(engine.integrated_auc(horizons, values, scaled), mean, engine)
        assert_exactly(engine.integrated_auc(horizons, [0.7] * len(horizons), weighting), F(7, 10), engine)


@both_engines
def test_the_step_function_over_a_range(engine):
    curve = engine.auc_curve(*SHORT)
    assert_exactly(curve.integrate().estimate, F(2, 3), engine)
    assert_exactly(curve.integrate(start=1.5, stop=4.5).estimate, (F(1, 2) + 1 + F(1, 3)) / 3, engine)
    assert_exactly(curve.integrate("late").estimate, (F(1, 2) + F(4, 2)) / F(9, 2), engine)
    assert_exactly(curve.integrate("early").estimate, (F(5, 2) + F(2, 2)) / F(9, 2), engine)
    assert_exactly(curve.integrate(lambda t: t**2).estimate, (F(7, 3) + F(56, 6)) / 21, engine)
    assert_exactly(curve.integrate("events").estimate, (1 + F(1, 2) + F(2, 3)) / 3, engine)
    assert_exactly(curve.integrate("events", start=1.5).estimate, (F(1, 2) + F(2, 3)) / 2, engine)
    assert_close(curve.integrate(lambda t: 1 if t < 2.3 else 0).estimate, 1.15 / 1.3)
    decayed = (math.exp(-1) - math.exp(-2) / 2 - math.exp(-4) / 2) / (math.exp(-1) - math.exp(-4))
    assert_close(curve.integrate(lambda t: np.exp(-t)).estimate, decayed)


@both_engines
def test_the_boundary_rule_cannot_change_an_integral_over_time(engine):
    strict, inclusive = (engine.auc_curve(*COHORT, boundary=rule) for rule in ("strict", "inclusive"))
    assert strict.estimate[2] != inclusive.estimate[2]
    assert_exactly(inclusive.integrate(stop=8).estimate, strict.integrate().estimate, engine)


@both_engines
def test_the_curve_jumps_where_another_samples_g_does(engine):
    # From 3.5 the two event-free controls weigh 3/2 each: the cases beat 4 and 3/2 of 4.
    model = tdauc.KaplanMeier(sample=([3.5, 9, 9], [0, 1, 1]))
    curve = engine.auc_curve(
        [1, 2, 3, 4, 5], [1, 2, 1, 0, 0], [5, 4, 2, 3, 1], cause=1, controls="non-case", censoring=model
    )
    assert_exactly(curve.integrate(start=3, stop=4).estimate, (F(2, 3) + F(11, 16)) / 2, engine)


@pytest.mark.parametrize("weighting", ["uniform", "early", lambda t: 1 / t])
def test_a_refined_trapezoid_tends_to_the_grid_free_value(weighting):
    target = tdauc.auc_curve(*COHORT).integrate(weighting, start=1, stop=8).estimate
    for points in 10, 100, 10_000:
        # The curve's jumps add up to less than 1, and each is misplaced by at most one step.
        assert (
            abs(tdauc.auc(*COHORT, np.linspace(1, 8, points)).integrate(weighting).estimate - target)
            < 2 / points
        )


def test_a_sympy_weight():
    assert exact.integrated_auc([1, 2, 4], [0.9, 0.8, 0.6], h - 1) == F(2, 3)
    integral = exact.auc_curve(*SHORT).integrate(1 / h)
    assert sympy.simplify(integral.estimate - sympy.Rational(3, 4)) == 0
    with pytest.raises(tdauc.InputError, match="is negative on"):
        exact.auc_curve(*SHORT).integrate((h - 3) ** 2 - sympy.Rational(1, 4))
    with pytest.raises(tdauc.InputError, match=r"Use tdauc.exact"):
        tdauc.integrated_auc([1, 2], [1, 1], h)


@both_engines
def test_sensitivity_sets_the_chosen_weighting_beside_the_named_ones(engine):
    result = engine.auc(*COHORT, [1, 2, 6])
    table = result.integrate([1, 1, 1]).sensitivity()
    assert list(table) == ["numbers", "uniform", "early", "late", "events"]
    assert [table["uniform"].estimate, table["late"].estimate] == [
        result.integrate(w).estimate for w in ("uniform", "late")
    ]
    assert "numbers (chosen)" in str(table)
    printed = " ".join(str(table["uniform"]).split())
    assert "Range: horizons 1 to 6 Weighting: uniform in time Rule: trapezoid on 3 horizons" in printed


@both_engines
def test_refusals(engine):
    result, curve = engine.auc(*COHORT, [1, 2]), engine.auc_curve(*SHORT)
    for call, error, message in [
        (lambda: result.integrate([1, -1]), tdauc.InputError, "-1 is negative"),
        (lambda: result.integrate(lambda t: 1.5 - t), tdauc.InputError, "-0.5 is negative"),
        (lambda: result.integrate([0, 0]), tdauc.InputError, "adds up to zero"),
        (lambda: result.integrate(lambda t: 0), tdauc.InputError, "adds up to zero"),
        (lambda: result.integrate([1]), tdauc.InputError, "has 1 number"),
        (lambda: result.integrate("mean"), tdauc.InputError, "is not one of"),
        (lambda: engine.auc(*COHORT, 2).integrate(), tdauc.InputError, "at least two"),
        (lambda: engine.auc(*COHORT, [2, 2]).integrate(), tdauc.InputError, "2 occurs twice"),
        (
            lambda: engine.auc(*COHORT, [0, 2], undefined="nan").integrate([0, 1]),
            tdauc.UndefinedError,
            "Horizon 0",
        ),
        (lambda: engine.integrated_auc([1, 2], [1, np.nan]), tdauc.UndefinedError, "at horizon 2 is missing"),
        (lambda: engine.integrated_auc([1, 2], [1, 70]), tdauc.InputError, "70 is not an AUC"),
        (lambda: engine.integrated_auc([1, 2], [1, 1], "events"), tdauc.InputError, "needs the cohort"),
        (lambda: curve.integrate(start=0.5), tdauc.UndefinedError, "no cases"),
        (lambda: curve.integrate(stop=5), tdauc.UndefinedError, "up to, but not including, 5"),
        (lambda: curve.integrate(start=3, stop=2), tdauc.InputError, "no range"),
        (lambda: curve.integrate("events", start=2.5, stop=3), tdauc.InputError, "adds up to zero"),
        (lambda: curve.integrate([1, 1, 1]), tdauc.InputError, "must be a function"),
    ]:
        with pytest.raises(error, match=message):
            call()
