"""The weights that turn a curve over horizons into one number."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from tdauc.engines.exact.arithmetic import gradient, precise, real
from tdauc.numeric import Array, Number, fraction, is_symbolic, objects

QUADRATURE_ERROR = Fraction(1, 10**14)
DEEPEST_HALVING = 50


@precise
def shares(weights: Any) -> Array:
    """qₖ / Σ q."""
    unit = 1 / sum(weights)
    return objects(q * unit for q in weights)


def trapezoid_weights(grid: Any) -> Array:
    """Each point's share of a sorted grid: half of the interval on either side, over the grid's length."""
    padded = objects([grid[0], *grid, grid[-1]])
    return objects((padded[2:] - padded[:-2]) / (2 * (grid[-1] - grid[0])))


@precise
def grid_weights(grid: Array, heights: Array) -> Array:
    """The trapezoid of w·AUC, as a weight for each AUC."""
    return objects(trapezoid_weights(grid) * heights)


@precise
def interval_weights(edges: Array, weight: Any) -> Array:
    """∫ w over each interval. The weight is a sympy expression, a function, or the (a, b) of a + b·h."""
    if isinstance(weight, tuple):
        a, b = weight
        return objects((high - low) * (a + b * (low + high) / 2) for low, high in pairwise(edges))
    if is_symbolic(weight):
        import sympy

        h = next(iter(weight.free_symbols), sympy.Dummy())
        areas = (sympy.integrate(weight, (h, low, high)) for low, high in pairwise(edges))
        return objects(fraction(area) if area.is_Rational else area for area in areas)

    tolerance = sum(_simpson(weight, low, high) for low, high in pairwise(edges)) * QUADRATURE_ERROR
    return objects(_area(weight, low, high, tolerance, DEEPEST_HALVING) for low, high in pairwise(edges))


def _simpson(weight: Any, low: Number, high: Number) -> Number:
    left, middle, right = weight(objects([low, (low + high) / 2, high]))
    return (high - low) * (left + 4 * middle + right) / 6


def _area(weight: Any, low: Number, high: Number, tolerance: Number, halvings: int) -> Number:
    """Simpson's rule, halved until it settles. A cubic gives a Fraction; the rest is approximate."""
    halves = (low, (low + high) / 2), ((low + high) / 2, high)
    coarse, fine = _simpson(weight, low, high), sum(_simpson(weight, *half) for half in halves)
    if fine == coarse:
        return fine
    if abs(fine - coarse) <= tolerance or not halvings:
        return real(fine)
    return sum(_area(weight, *half, tolerance, halvings - 1) for half in halves)


@precise
def increments(incidence: Sequence[Number] | Array) -> Array:
    """The incidence since the previous horizon, the first from zero."""
    return objects(now - before for before, now in pairwise([0, *incidence]))


@precise
def increments_gradient(incidence: Array, values: Array) -> Array:
    """How the mean of the values, weighted by those increments, moves with each incidence."""

    def mean(curve: list[Number]) -> Number:
        return shares(increments(curve)) @ values

    return objects(gradient(mean, list(incidence)))
