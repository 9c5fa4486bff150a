"""Checks on the numbers that describe a population."""

import math
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import lru_cache

import mpmath

from tdauc.engines.exact.arithmetic import real
from tdauc.errors import InputError

Real = float | Fraction
GUARD_DIGITS = 6


def precision(digits: int) -> AbstractContextManager[None]:
    """Inside this context mpmath works with enough digits for `digits` of them to be right."""
    require_between("digits", digits, 0)
    context: AbstractContextManager[None] = mpmath.workdps(digits + GUARD_DIGITS)
    return context


@lru_cache(typed=True)
def _fraction(value: Real) -> Fraction:
    return Fraction(str(value))


def precise(value: Real) -> mpmath.mpf:
    """The value at mpmath's working precision, with 0.1 read as one tenth."""
    return real(_fraction(value))


def require_between(name: str, value: Real, low: Real = -math.inf, high: Real = math.inf) -> None:
    """Refuse anything but a number strictly between the limits."""
    try:
        _fraction(value)
        inside = low < value < high
    except TypeError, ValueError:
        inside = False
    if not inside:
        raise InputError("outside-open-interval", name, low=low, high=high, value=repr(value))
