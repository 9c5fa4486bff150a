"""Numbers for the exact engine: irrational ones at 50 digits, and ones that remember how they were made."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from itertools import count
from typing import Any

import mpmath
import numpy as np

from tdauc.numeric import Number

DIGITS = 50
_clock = count()


def precise[**Arguments, Returned](function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The function at 50 digits, leaving the caller's mpmath precision alone."""

    @wraps(function)
    def precisely(*arguments: Arguments.args, **options: Arguments.kwargs) -> Returned:
        with mpmath.workdps(DIGITS):
            return function(*arguments, **options)

    return precisely


def _by_value(compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda self, other: compare(self.value, plain(other))


class Tracked:
    """A value, with the values it came from and its partial derivative with respect to each.

    It compares as its value does. Whatever would lose the derivative raises TypeError: `float`, `round`,
    and `hash`, since equal values need not have equal derivatives. `plain` drops the derivative on purpose.
    """

    __slots__ = ("made_at", "sources", "value")

    def __init__(self, value: Number, *sources: tuple[Number, Number]) -> None:
        self.value = value
        self.sources = [(source, slope) for source, slope in sources if isinstance(source, Tracked)]
        self.made_at = next(_clock)

    def __add__(self, other: Number) -> Number:
        if isinstance(other, np.ndarray):
            return NotImplemented  # numpy then works element by element
        return Tracked(self.value + plain(other), (self, 1), (other, 1))

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, np.ndarray):
            return NotImplemented
        return Tracked(self.value * plain(other), (self, plain(other)), (other, self.value))

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __truediv__(self, other: Number) -> Number:
        return self * _reciprocal(other)

    def __rtruediv__(self, other: Number) -> Number:
        inverse = _reciprocal(self.value)
        return Tracked(inverse, (self, -inverse * inverse)) * other

    def __pow__(self, exponent: Number) -> Number:
        if not isinstance(exponent, int):
            raise TypeError("A tracked number takes only whole powers. Write exp(y * log(x)).")
        if exponent < 0:
            return 1 / self**-exponent
        return Tracked(self.value**exponent, (self, exponent and exponent * self.value ** (exponent - 1)))

    def __abs__(self) -> Number:
        if not self:
            raise ArithmeticError("abs has no derivative at 0.")
        return self if self > 0 else -self

    def __bool__(self) -> bool:
        return bool(self.value != 0)

    __radd__, __rmul__ = __add__, __mul__
    __eq__, __ne__ = _by_value(operator.eq), _by_value(operator.ne)
    __lt__, __le__ = _by_value(operator.lt), _by_value(operator.le)
    __gt__, __ge__ = _by_value(operator.gt), _by_value(operator.ge)


def _reciprocal(number: Number) -> Number:
    """1/x, which for whole numbers is a fraction and not a float."""
    return (Fraction(1) if isinstance(number, int | np.integer | np.ndarray) else 1) / number


def plain(number: Number) -> Number:
    return number.value if isinstance(number, Tracked) else number


def real(number: Number) -> Number:
    """A Fraction as an mpmath number, ready to meet irrational ones."""
    if isinstance(number, Tracked):
        return Tracked(real(number.value), (number, 1))
    return mpmath.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number


def exp(number: Number) -> Number:
    value = mpmath.exp(plain(number))
    return Tracked(value, (number, value)) if isinstance(number, Tracked) else value


def log(number: Number) -> Number:
    at = real(plain(number))
    if at <= 0:  # where mpmath would give −∞ or a complex number
        raise ValueError("The logarithm needs a positive number.")
    return (
        Tracked(mpmath.log(at), (number, _reciprocal(at))) if isinstance(number, Tracked) else mpmath.log(at)
    )


def gradient(function: Callable[[list[Number]], Number], point: Sequence[Number]) -> list[Number]:
    """Every partial derivative of the function, by the chain rule through its own arithmetic."""
    inputs = [Tracked(value) for value in point]
    output = function(list(inputs))
    if not isinstance(output, Tracked):
        return [Fraction(0)] * len(inputs)
    steps, unvisited = {}, [output]
    while unvisited:
        if (step := unvisited.pop()).made_at not in steps:
            steps[step.made_at] = step
            unvisited += [source for source, _ in step.sources]
    slopes: dict[int, Number] = {output.made_at: Fraction(1)}
    for made_at, step in sorted(steps.items(), reverse=True):
        if step.sources and (onward := slopes.pop(made_at, 0)) != 0:
            for source, slope in step.sources:
                slopes[source.made_at] = slopes.get(source.made_at, 0) + onward * slope
    return [slopes.get(value.made_at, Fraction(0)) for value in inputs]
