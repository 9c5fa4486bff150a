"""Student's t distribution for arrays, with one or more degrees of freedom that need not be whole.

scipy takes 0.4 s to import, and mpmath milliseconds for each value.
"""

import math

import numpy as np

from tdauc.numeric import Array

# Craig's form of the tail, with cot θ = eᵘ, is
#     P(|T| > t) = ∫ (1 + t² (1 + e²ᵘ) / df)^(−df/2) / (π cosh u) du.
# The integrand is smooth and decays both ways, so the trapezoid rule gives nine digits.
_NODES = np.arange(-24, 24, 0.2)
_STRETCH = 1 + np.exp(2 * _NODES)
_WEIGHTS = 1 / np.cosh(_NODES) / (1 / np.cosh(_NODES)).sum()
_NEWTON_STEPS = 4


def _tail_and_slope(t: Array, df: Array) -> tuple[Array, Array]:
    """P(|T| > t), and its derivative by log t."""
    ratio = np.multiply.outer(t**2 / df, _STRETCH)
    terms = np.exp(-df[:, None] / 2 * np.log1p(ratio))
    return terms @ _WEIGHTS, -df * ((terms * ratio / (1 + ratio)) @ _WEIGHTS)


def two_sided_p(t: Array, df: Array) -> Array:
    return np.asarray(np.minimum(_tail_and_slope(t, df)[0], 1))


def critical_value(z: float, df: Array) -> Array:
    """The t that is as far out in its distribution as z is in the normal one."""
    tail = math.erfc(z / math.sqrt(2))
    t = np.sqrt(df * np.expm1(z**2 / df))  # within a small factor
    for _ in range(_NEWTON_STEPS):
        reached, slope = _tail_and_slope(t, df)
        t = t * (tail / reached) ** (reached / slope)
    return np.asarray(t)
