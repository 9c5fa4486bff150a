"""The variance that influence values give, and their sums."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import mpmath
import numpy as np

from tdauc.engines.exact.arithmetic import precise, real
from tdauc.numeric import Array, Number, is_symbolic


@precise
def variance(samples: Iterable[Array]) -> Number:
    """SE² = Σ Uᵢ² / (n (n − 1)), with Uᵢ = n wᵢ ∂/∂wᵢ, added over independent samples of n units each."""
    parts = []
    for derivatives in samples:
        n = len(derivatives)
        parts.append(sum((n * value) ** 2 for value in derivatives) * Fraction(1, n * (n - 1)))
    return sum(parts)


@precise
def square_root(number: Number) -> Number:
    if is_symbolic(number):
        import sympy

        return sympy.sqrt(number)
    return mpmath.sqrt(real(number))


@precise
def combine(coefficients: Iterable[Number], terms: Iterable[Any]) -> Any:
    """Σ cₖ xₖ, for numbers or arrays x."""
    return sum(np.multiply(term, c, dtype=object) for c, term in zip(coefficients, terms, strict=True))


def each(function: Callable[[int], Any], rows: Iterable[int], size: int) -> list[Any]:
    return list(map(function, rows))
