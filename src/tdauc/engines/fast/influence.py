"""Influence values in closed form, and the variance that they give.

A subject's sampling weight acts twice: as a factor of their own a and b, and through everyone's G. A
measure's sensitivity is its derivative by the log of each subject's own a + b.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.threads import map_in_threads
from tdauc.numeric import Array

AT_THE_CAP = 1 - 1e-13  # a weight that equals the cap but for rounding is capped

square_root, each = math.sqrt, map_in_threads


def through_g(fit: Fit, k: int, sensitivity: Array) -> Array:
    """The part of the derivative that acts through the censoring model. A capped weight does not move."""
    cap = fit.request.estimand.truncate_at
    moving = sensitivity if cap is None else sensitivity * (fit.inverse(k) < cap * AT_THE_CAP)
    derivative = fit.model.derivative(moving, fit.cuts[k])
    if fit.request.sampling.others:
        return np.append(derivative, fit.model.sample_derivative(fit.request, k, moving, fit.cuts[k]))
    return derivative


def from_sensitivity(fit: Fit, k: int, sensitivity: Array, direct: Array | None = None) -> Array:
    """The whole derivative. `direct` is any part in which a sampling weight acts with no G."""
    derivative = through_g(fit, k, sensitivity)
    derivative[: len(sensitivity)] += sensitivity if direct is None else sensitivity + direct
    return derivative


def of_mean(fit: Fit, k: int, terms: Array) -> Array:
    """The derivative of Σ terms / N, where each term is proportional to its subject's a + b."""
    through_size = fit.timeline.weights() * (terms.sum() / fit.size)
    return np.asarray(from_sensitivity(fit, k, terms, -through_size) / fit.size)


def variance(samples: Iterable[Array]) -> float:
    return sum(float(dot(sample, sample)) * len(sample) / (len(sample) - 1) for sample in samples)


def combine(coefficients: Any, terms: Iterable[Any]) -> Any:
    if isinstance(terms, np.ndarray):
        return coefficients @ terms
    return sum(c * term for c, term in zip(coefficients, terms, strict=True))
