"""Normal-theory intervals and p-values."""

import math
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.reader import read_rng
from tdauc.numeric import ROUNDING, Array

MULTIPLIER_DRAWS = 20_000


class Interval(NamedTuple):
    """Limits shaped like the estimate, with NaN where there is no interval."""

    low: Any
    high: Any


def read_level(level: Any) -> float:
    if isinstance(level, str) or not hasattr(level, "__float__") or not 0 < level < 1:
        raise InputError("not-a-level", "level", value=level)
    return float(level)


def quantile(level: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf((1 + level) / 2)


def without_spread(errors: Array) -> Array:
    return np.asarray(errors < ROUNDING)


def limits(estimates: Array, errors: Array, critical: float, method: str) -> tuple[Array, Array]:
    errors = np.where(without_spread(errors), np.nan, errors)
    if method == "wald":
        return estimates - critical * errors, estimates + critical * errors
    if method == "log":
        factor = np.exp(critical * errors / np.where(estimates > 0, estimates, np.nan))
        return estimates / factor, estimates * factor
    inside = np.where((estimates > 0) & (estimates < 1), estimates, np.nan)
    odds = inside / (1 - inside)
    factor = np.exp(np.minimum(critical * errors / (inside * (1 - inside)), 300))
    return odds / (odds + factor), odds / (odds + 1 / factor)


def two_sided_p(z: Array) -> Array:
    return np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])


def deviates(pvalues: Array) -> Array:
    """The inverse of `two_sided_p`."""
    from statistics import NormalDist

    return np.array([p if math.isnan(p) else -NormalDist().inv_cdf(max(p / 2, 1e-300)) for p in pvalues])


def largest_deviations(influence: Array, rng: Any) -> Array:
    """Draws of maxₖ |Σᵢ gᵢ Uᵢₖ| / √(Σᵢ Uᵢₖ²), for Gaussian multipliers g. `influence` has a row a horizon.

    Those sums are Gaussian with the rows' correlation, so they are drawn from that, at no cost a subject.
    """
    unit = influence / np.linalg.norm(influence, axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(unit @ unit.T)
    root = (axes * np.sqrt(np.maximum(variances, 0))) @ axes.T
    draws = read_rng(rng).standard_normal((len(root), MULTIPLIER_DRAWS))
    return np.asarray(np.abs(root @ draws).max(axis=0))
