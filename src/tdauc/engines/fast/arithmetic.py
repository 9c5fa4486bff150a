"""Running sums and products of floats, arranged so that nothing large is ever subtracted."""

import math

import numpy as np

from tdauc.numeric import Array

BLAS_THREADS_FROM = 10_001


def sums_before(values: Array) -> Array:
    """Σ values[:p] along the last axis, for p from 0 to its length."""
    sums = np.empty((*values.shape[:-1], values.shape[-1] + 1))
    sums[..., 0] = 0
    np.add.accumulate(values, axis=-1, out=sums[..., 1:])
    return sums


def sums_from(values: Array) -> Array:
    """Σ values[p:] along the last axis, for p from 0 to its length."""
    sums = np.empty((*values.shape[:-1], values.shape[-1] + 1))
    sums[..., -1] = 0
    np.add.accumulate(values[..., ::-1], axis=-1, out=sums[..., :-1][..., ::-1])
    return sums


def dot(left: Array, right: Array) -> Array:
    """Sums of products along the last axis, without waking BLAS's threads."""
    if left.size < BLAS_THREADS_FROM:
        return np.asarray(left @ right if right.ndim == 1 else np.vecdot(left, right))
    return np.asarray(np.einsum("...i,...i->...", left, right))


def unit_of(weights: Array) -> float:
    """A power of two near the largest weight. Dividing by it is exact, and keeps products in range."""
    return math.ldexp(0.5, math.frexp(weights.max())[1])


def ratio(numerator: Array, denominator: Array, otherwise: float) -> Array:
    quotient = np.full(np.shape(denominator), otherwise)
    return np.asarray(np.divide(numerator, denominator, out=quotient, where=denominator != 0))
