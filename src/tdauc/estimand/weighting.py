"""Validates the weighting of horizons in an integral."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tdauc.estimand.arrays import as_array
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array, Number, is_symbolic, objects, show
from tdauc.estimand.reader import read_amounts, read_choice, without_symbols

NAMED = ("uniform", "early", "late", "events")


def linear_weight(name: str, start: Number, stop: Number) -> tuple[Number, int]:
    """The (a, b) of w(h) = a + b·h. "early" falls to zero at the stop, and "late" rises from zero."""
    read_choice(name, "weighting", NAMED)
    if name == "events":
        raise InputError('"events" needs the cohort. Use the `integrate` method of a result.', "weighting")
    return {"uniform": (1, 0), "early": (stop, -1), "late": (-start, 1)}[name]


def is_function(weighting: Any) -> bool:
    return callable(weighting) or is_symbolic(weighting)


def checked_function(weighting: Any, *, exact: bool) -> Callable[[Array], Array]:
    """The weight function, applied to an array of horizons and refusing what is no weight."""
    if is_symbolic(weighting) and not exact:
        raise InputError("is a sympy expression. Use tdauc.exact, or pass a Python function.", "weighting")
    if is_symbolic(weighting) and len(weighting.free_symbols) > 1:
        raise InputError("must have one symbol, the horizon.", "weighting")

    def at_one(horizon: Number) -> Number:
        if is_symbolic(weighting):
            return weighting.subs(dict.fromkeys(weighting.free_symbols, horizon))
        try:
            return weighting(horizon)
        except TypeError:  # numpy's functions take no Fractions
            return weighting(float(horizon))

    def at_all(horizons: Array) -> Array:
        heights = None if exact else _vectorised(weighting, horizons)
        if heights is None:
            heights = objects(map(at_one, horizons.tolist()))
        return read_amounts(heights, "weighting", exact=exact, symbolic=True)[0]

    return at_all


def _vectorised(function: Any, horizons: Array) -> Array | None:
    """The heights from one call, if the function takes arrays."""
    try:
        heights = as_array(function(horizons.copy()), "weighting")
    except TypeError, ValueError:
        return None
    return heights if heights.shape == horizons.shape else None


def check_sign(expression: Any, start: Number, stop: Number) -> None:
    """Refuse a sympy weight that dips below zero between the horizons at which it was checked."""
    import sympy

    for h in expression.free_symbols:
        real = sympy.Dummy(real=True)
        negative = sympy.solveset(expression.subs(h, real) < 0, real, sympy.Interval(start, stop))
        if negative.is_empty is False:
            raise InputError(f"is negative on {negative}. It must be 0 or more.", "weighting")


def read_point_weights(weighting: Any, horizons: int, *, exact: bool) -> Array:
    weights, single = read_amounts(weighting, "weighting", exact=exact, symbolic=True)
    if single or len(weights) != horizons:
        raise InputError(
            f"has {len(weights)} number(s) for {horizons} horizons. Give one a horizon, a function, "
            f"or one of {', '.join(map(repr, NAMED))}.",
            "weighting",
        )
    return weights


def require_total(weights: Array) -> Array:
    if not np.count_nonzero(without_symbols(weights)):
        raise InputError("adds up to zero over these horizons, so there is nothing to average.", "weighting")
    return weights


def grid_order(horizons: Array) -> Array:
    """The order that sorts a grid."""
    order = horizons.argsort()
    repeated = horizons[order][1:] == horizons[order][:-1]
    if repeated.any():
        horizon = show(horizons[order][repeated.argmax()])
        raise InputError(f"{horizon} occurs twice. To integrate, give each horizon once.", "horizons")
    return order
