"""What a number means: a float stands for the shortest decimal that prints it in its own precision."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The fast engine holds floats. The exact one holds Fractions, mpmath numbers or sympy expressions.
type Number = Any
type Array = NDArray[Any]

EXACT_INTEGERS = 2**53  # past this, a float may not be the integer that was written
LARGEST_EXPONENT = 4000
ROUNDING = 1e-13  # a standard error under this is 0
MOST_ROWS = 30  # in a printed table
LONGEST_VALUE = 120  # in characters, as shown
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly


def is_symbolic(value: object) -> bool:
    return hasattr(value, "free_symbols")


def is_nan(value: Number) -> bool:
    return isinstance(value, float) and math.isnan(value)


def fraction(value: object) -> Number:
    """The exact value of a number, or of text such as "5/6". An infinity stays a float."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, int | np.integer | np.bool_):
        return Fraction(int(value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if hasattr(value, "man_exp"):  # mpmath
        return Fraction(int(value * 2**200), 2**200)  # type: ignore[operator]
    if not isinstance(value, float | np.floating | Decimal | str):
        raise TypeError(value)
    if "/" in (text := str(value)):
        return Fraction(text)
    decimal = Decimal(text)
    if decimal.is_infinite():
        return float(decimal)
    if abs(decimal.adjusted()) > LARGEST_EXPONENT:
        raise OverflowError(value)
    return Fraction(decimal)


def fractions(values: Array) -> Array:
    return objects([fraction(v) if v == v else math.nan for v in values.flat]).reshape(values.shape)


def objects(values: Any) -> Array:
    """A one-dimensional array that holds Python numbers as they are."""
    return np.fromiter(values, dtype=object)


def least(values: Array) -> Number:
    """`values.min()`, NaN included, without the overhead of a ufunc reduction."""
    return values.item(values.argmin())


def greatest(values: Array) -> Number:
    return values.item(values.argmax())


def decimal_scale(values: Array, digits: int) -> Array:
    """The power of ten that brings `digits` significant figures before the point, where there is one."""
    magnitude = np.floor(np.log10(np.clip(np.abs(values), 1e-30, 1e30)))
    return np.asarray(_POWERS_OF_TEN.take((digits - 1 - magnitude).astype(np.intp), mode="clip"))


def widen(values: Array) -> Array:
    """Narrow floats as the float64 of the same decimal, so that float32's 0.1 equals 0.1."""
    wide = values.astype(np.float64)
    flat, narrow = wide.reshape(-1), values.reshape(-1)
    # Beyond these sizes the power of ten is inexact, and numpy's printing has to be asked.
    usual = (np.abs(flat) > 1e-13) & (np.abs(flat) < 1e6) & (values.dtype == np.float32)
    unusual = np.flatnonzero(~usual & (flat != 0))
    flat[unusual] = narrow[unusual].astype(str).astype(np.float64)
    pending = np.flatnonzero(usual)
    scale = decimal_scale(flat[pending], 6)
    for _digits in range(6, 10):
        rounded = np.rint(flat[pending] * scale) / scale
        found = rounded.astype(np.float32) == narrow[pending]
        flat[pending[found]] = rounded[found]
        pending, scale = pending[~found], scale[~found] * 10
    return flat.reshape(values.shape)


def abridged(text: str, longest: int) -> str:
    """The text without its middle, if it is too long. A message ends with the remedy."""
    return text if len(text) <= longest else f"{text[: longest // 2 - 2]} … {text[2 - longest // 2 :]}"


def shown_rows(count: int) -> Sequence[int]:
    """All the rows of a short table, or an even selection from a long one."""
    if count <= MOST_ROWS:
        return range(count)
    return [round(step * (count - 1) / (MOST_ROWS // 2)) for step in range(MOST_ROWS // 2 + 1)]


def show(value: object) -> str:
    """An input as its owner would have typed it."""
    if isinstance(value, np.generic):
        value = float(str(value)) if isinstance(value, np.floating) else value.item()
    if isinstance(value, Fraction) and abs(value) < 1e300 and fraction(float(value)) == value:
        value = float(value)
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, Rational):
        too_long_to_print = max(abs(int(value.numerator)), int(value.denominator)).bit_length() > 10_000
        return (
            f"{Decimal(int(value.numerator)) / int(value.denominator):.6g}"
            if too_long_to_print
            else str(value)
        )
    return abridged(repr(value) if isinstance(value, str) else " ".join(str(value).split()), LONGEST_VALUE)
