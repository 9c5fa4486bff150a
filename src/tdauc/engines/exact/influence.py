"""Influence values, by differentiating the estimator itself, and the variance that they give."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np

from tdauc.engines.exact.arithmetic import gradient
from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.subjects import subjects_of
from tdauc.estimand.numbers import Array, Number, objects


def derivative(measure: Callable[[Fit, int], Number], fit: Fit, k: int) -> Array:
    """wᵢ · ∂measure/∂wᵢ, with the censoring model refitted as a function of the weights."""
    weights = [subject.weight for subject in subjects_of(fit.request.cohort)]
    slopes = gradient(lambda w: measure(Fit(fit.request, w), k), weights)
    return objects(map(mul, weights, slopes, strict=True))


def variance(derivatives: Array, is_case: Array | None) -> Number:
    """SE² = Σ Uᵢ² / (n (n − 1)), with Uᵢ = n wᵢ ∂/∂wᵢ.

    DeLong's variance is the same sum taken over the cases and the controls as two samples.
    """
    samples = [derivatives] if is_case is None else [derivatives[is_case], derivatives[~is_case]]
    parts = []
    for sample in samples:
        n = len(sample)
        parts.append(sum((n * value) ** 2 for value in sample) * Fraction(1, n * (n - 1)))
    return sum(parts)


def combine(coefficients: Array, terms: Iterable[Any]) -> Any:
    """Σ cₖ xₖ, for numbers or arrays x."""
    return sum(np.multiply(term, c, dtype=object) for c, term in zip(coefficients, terms, strict=True))
