"""Adds and subtracts times as the decimals that they stand for, so that rounding makes and breaks no tie."""

import math
from decimal import Context, Decimal
from itertools import pairwise

import numpy as np

from tdauc.estimand.numbers import Array, Number, decimal_scale, fraction

NEAR = 64  # in steps between floats
_UNROUNDED = Context(prec=700)


def horizon_ends(landmark: Number, horizons: Array, times: Array) -> Array:
    """`landmark + horizons`, in a form that compares with `times` as the true sums do."""
    if horizons.dtype == object:
        return np.asarray(horizons + landmark)
    ends = []
    for horizon in horizons:
        true_sum = fraction(landmark) + fraction(horizon)
        end = float(true_sum)
        if fraction(end) != true_sum:
            # The float below the sum is right for every "by τ". But no time may seem to be exactly at τ.
            below = end if fraction(end) < true_sum else math.nextafter(end, 0)
            above = math.nextafter(below, math.inf)
            end = above if below in times and above not in times else below
        ends.append(end)
    return np.array(ends)


def horizons_reaching(ends: Array, landmark: Number) -> Array:
    """`ends - landmark`, rounded up where it must be so that adding the landmark does not fall short."""
    horizons, certain = _difference(ends, landmark)
    return horizons if certain.all() else horizons + 2 * np.spacing(ends) * ~certain


def elapsed(later: Array, earlier: Array, horizons: Array) -> Array:
    """`later - earlier`, ordered among themselves and the horizons as the true differences are."""
    differences, certain = _difference(later, earlier)
    if certain.all():
        return differences
    # Rounding can matter only among neighbours, so only there is it worked out in full.
    times = np.append(differences, horizons)
    order = times.argsort()
    close = np.diff(times.take(order)) <= NEAR * np.spacing(later.max())
    near = order.compress(np.append(close, False) | np.append(False, close))
    near = near[near < len(later)]
    pairs, place = np.unique(later[near] + 1j * earlier[near], return_inverse=True)
    exact = [
        _UNROUNDED.subtract(Decimal(repr(pair.real)), Decimal(repr(pair.imag))) for pair in pairs.tolist()
    ]
    floats = _kept_apart(exact, {Decimal(repr(horizon)) for horizon in horizons.tolist()})
    differences[near] = np.array([floats[value] for value in exact])[place]
    return differences


def _kept_apart(values: list[Decimal], fixed: set[Decimal]) -> dict[Decimal, float]:
    """A float for each value, moved by a step or so where two would otherwise round to the same one."""
    floats = {value: float(value) for value in sorted(fixed.union(values))}
    for sequence, pick, onward in (list(floats), max, math.inf), (list(floats)[::-1], min, -math.inf):
        for previous, value in pairwise(sequence):
            if value not in fixed:
                floats[value] = pick(floats[value], math.nextafter(floats[previous], onward))
    return floats


def _difference(later: Array, earlier: Number) -> tuple[Array, Array]:
    """`later - earlier`, and where that is certainly right: between floats of up to 15 figures."""
    if later.dtype == object:
        return later - earlier, np.ones(later.shape, dtype=bool)
    scale = decimal_scale(later, 15)
    whole_later, whole_earlier = np.rint(later * scale), np.rint(earlier * scale)
    short = (whole_later / scale == later) & (whole_earlier / scale == earlier) & (later < 1e15)
    return np.where(short, (whole_later - whole_earlier) / scale, later - earlier), short | (earlier == 0)
