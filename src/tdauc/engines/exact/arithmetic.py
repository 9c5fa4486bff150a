"""Numbers for the exact engine: irrational ones at 50 digits, and ones that remember how they were made."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count

import mpmath

from tdauc.estimand.numbers import Number, is_symbolic

DIGITS = 50
_clock = count()


def precise[Returned](function: Callable[..., Returned]) -> Callable[..., Returned]:
    """The function at 50 digits, leaving the caller's mpmath precision alone."""
    return partial(_run_precisely, function)


def _run_precisely[Returned](function: Callable[..., Returned], *arguments: object) -> Returned:
    with mpmath.workdps(DIGITS):
        return function(*arguments)


class Tracked:
    """A value, with the values it came from and its partial derivative with respect to each."""

    __slots__ = ("made_at", "sources", "value")

    def __init__(self, value: Number, *sources: tuple[Number, Number]) -> None:
        self.value = value
        self.sources = [(source, slope) for source, slope in sources if isinstance(source, Tracked)]
        self.made_at = next(_clock)

    def __add__(self, other: Number) -> Number:
        return Tracked(self.value + plain(other), (self, 1), (other, 1))

    def __mul__(self, other: Number) -> Number:
        return Tracked(self.value * plain(other), (self, plain(other)), (other, self.value))

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __truediv__(self, other: Number) -> Number:
        return self * (Fraction(1, other) if isinstance(other, int) else 1 / other)

    def __rtruediv__(self, other: Number) -> Number:
        inverse = 1 / self.value
        return Tracked(inverse, (self, -inverse * inverse)) * other

    __radd__, __rmul__ = __add__, __mul__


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


def square_root(number: Number) -> Number:
    if is_symbolic(number):
        import sympy

        return sympy.sqrt(number)
    return mpmath.sqrt(real(number))


def gradient(function: Callable[[list[Number]], Number], point: Sequence[Number]) -> list[Number]:
    """Every partial derivative of the function, by the chain rule through its own arithmetic."""
    inputs = [Tracked(value) for value in point]
    output = function(list(inputs))
    steps, unvisited = set(), [output] if isinstance(output, Tracked) else []
    while unvisited:
        if (step := unvisited.pop()) not in steps:
            steps.add(step)
            unvisited += [source for source, _ in step.sources]
    slopes: dict[Tracked, Number] = {output: Fraction(1)}
    for step in sorted(steps, key=lambda step: step.made_at, reverse=True):
        if step.sources and (onward := slopes.pop(step, 0)) != 0:
            for source, slope in step.sources:
                slopes[source] = slopes.get(source, 0) + onward * slope
    return [slopes.get(value, Fraction(0)) for value in inputs]
