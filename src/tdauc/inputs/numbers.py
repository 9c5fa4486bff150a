"""Converts an array to an engine's own numbers: floats, or fractions for the exact engine."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.arrays import as_floats, is_missing
from tdauc.numeric import Array, fraction, fractions, is_symbolic, objects, show


def as_numbers(
    array: Array,
    argument: str,
    row: Callable[[int], int | None],
    exact: bool,
    ordinal: bool = False,
    symbolic: bool = False,
) -> Array:
    """A copy, with NaN for what is missing. `ordinal` values keep any type that a float would round."""
    kind = array.dtype.kind
    if kind in "mM":
        first, place = (show(array.flat[0]), row(0)) if array.size else ("it", None)
        raise InputError("date-or-duration", argument, place, value=first)
    if not exact and kind in "biuf" and array.itemsize <= 8:
        return np.array(array, order="C") if ordinal and kind != "b" else as_floats(array)
    if not exact and kind == "O" and set(map(type, array.flat)) <= {float, bool}:
        return as_floats(array)

    def number(at: int, value: Any) -> Any:
        if is_missing(value):
            return math.nan
        if exact and symbolic and is_symbolic(value) and not value.is_Rational:
            return value
        try:
            read = fraction(value)
            if not exact:
                float(read)
            if exact or not isinstance(value, str):
                return read
            code = "text-for-a-number"
        except (ArithmeticError, TypeError, ValueError) as error:
            code = "out-of-range" if isinstance(error, OverflowError) else "not-a-number"
        raise InputError(code, argument, row(at % array.shape[-1]), value=value)

    numbers = objects(number(at, value) for at, value in enumerate(array.flat)).reshape(array.shape)
    if exact:
        return numbers
    floats = as_floats(numbers)
    return numbers if ordinal and not np.array_equal(fractions(floats), numbers) else floats
