"""Validates the weighting of horizons in an integral."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.reader import read_amounts, read_choice, without_symbols
from tdauc.numeric import Array, Number, is_symbolic, objects

EVENTS = "events"
NAMED = ("uniform", "early", "late", EVENTS)
_NAMES = ", ".join(map(repr, NAMED))


def weighting_name(weighting: Any) -> str:
    if isinstance(weighting, str):
        return read_choice(weighting, "weighting", NAMED)
    return "function" if _is_function(weighting) else "numbers"


def _is_function(weighting: Any) -> bool:
    return callable(weighting) or is_symbolic(weighting)


def _linear_weight(name: str, start: Number, stop: Number) -> tuple[Number, int]:
    """The (a, b) of w(h) = a + b·h. "early" falls to zero at the stop, and "late" rises from zero."""
    if weighting_name(name) == EVENTS:
        raise InputError("events-need-the-cohort", "weighting")
    return {"uniform": (1, 0), "early": (stop, -1), "late": (-start, 1)}[name]


def grid_heights(weighting: Any, grid: Array) -> Array | None:
    """w at each horizon of a sorted grid, for the trapezoid rule. None if the weighting is numbers."""
    if isinstance(weighting, str):
        a, b = _linear_weight(weighting, grid[0], grid[-1])
        heights = a + b * grid
    elif _is_function(weighting):
        heights = _checked_function(weighting, exact=grid.dtype == object)(grid)
    else:
        return None
    if len(grid) < 2:
        raise InputError("trapezoid-needs-two", "horizons")
    return np.asarray(heights)


def as_integrand(weighting: Any, edges: Array) -> Any:
    """The weight in the form that an engine integrates between the edges."""
    if isinstance(weighting, str):
        return _linear_weight(weighting, edges[0], edges[-1])
    if not _is_function(weighting):
        raise InputError("weighting-is-no-function", "weighting", names=_NAMES)
    function = _checked_function(weighting, exact=edges.dtype == object)
    if not is_symbolic(weighting):
        return function
    function(edges)
    _check_sign(weighting, edges[0], edges[-1])
    return weighting


def _checked_function(weighting: Any, *, exact: bool) -> Callable[[Array], Array]:
    """The weight function, applied to an array of horizons and refusing what is no weight.

    It is called on one horizon at a time, so that any error of its own reaches the caller.
    """
    if is_symbolic(weighting) and not exact:
        raise InputError("symbolic-weighting", "weighting")
    if is_symbolic(weighting) and len(weighting.free_symbols) > 1:
        raise InputError("weighting-needs-one-symbol", "weighting")

    def at_one(horizon: Number) -> Number:
        if is_symbolic(weighting):
            return weighting.subs(dict.fromkeys(weighting.free_symbols, horizon))
        try:
            return weighting(horizon)
        except TypeError as error:
            # One of numpy's functions has looked for a method of its own name on a Fraction.
            if exact and isinstance(error.__cause__, AttributeError):
                return weighting(float(horizon))
            raise

    def at_all(horizons: Array) -> Array:
        return read_amounts(objects(map(at_one, horizons)), "weighting", exact=exact, symbolic=True)[0]

    return at_all


def _check_sign(expression: Any, start: Number, stop: Number) -> None:
    """Refuse a sympy weight that dips below zero between the horizons at which it was checked."""
    import sympy

    for h in expression.free_symbols:
        real = sympy.Dummy(real=True)
        negative = sympy.solveset(expression.subs(h, real) < 0, real, sympy.Interval(start, stop))
        if negative.is_empty is False:
            raise InputError("negative-weighting", "weighting", where=negative)


def read_point_weights(weighting: Any, grid: Array) -> Array:
    weights, single = read_amounts(weighting, "weighting", exact=grid.dtype == object, symbolic=True)
    if single or len(weights) != len(grid):
        raise InputError(
            "weight-for-each-horizon", "weighting", count=len(weights), horizons=len(grid), names=_NAMES
        )
    return weights


def require_total(weights: Array) -> Array:
    if not np.count_nonzero(without_symbols(weights)):
        raise InputError("weighting-adds-to-zero", "weighting")
    return weights


def grid_order(horizons: Array) -> Array:
    """The order that sorts a grid."""
    order = horizons.argsort()
    repeated = horizons[order][1:] == horizons[order][:-1]
    if repeated.any():
        raise InputError("horizon-twice", "horizons", horizon=horizons[order][repeated.argmax()])
    return order
