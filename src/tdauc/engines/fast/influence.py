"""Influence values in closed form, and the variance that they give.

A subject's sampling weight acts twice: as a factor of their own a and b, and through everyone's G.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.measures import population, squared_errors
from tdauc.engines.fast.sorting import unsorted
from tdauc.engines.fast.weights import timeline_weights
from tdauc.estimand.numbers import Array

AT_THE_CAP = 1 - 1e-13  # a weight that equals the cap but for rounding is capped


def _through_censoring(fit: Fit, k: int, sensitivity: Array) -> Array:
    """The whole derivative, from the derivative by the log of each subject's own weight."""
    cap = fit.request.estimand.truncate_at
    uncapped = sensitivity if cap is None else sensitivity * (fit.inverse(k) < cap * AT_THE_CAP)
    return np.asarray(sensitivity + fit.model.derivative(uncapped, fit.cuts[k]))


def auc_derivative(fit: Fit, k: int) -> Array:
    ranking = fit.ranking(k)
    a, b = (weights.take(ranking.order) for weights in timeline_weights(fit, k))
    a /= a.sum()
    b /= b.sum()
    controls_below, cases_below = ranking.credits(b), ranking.credits(a)
    auc = dot(a, controls_below)
    controls_below -= auc
    cases_below -= 1 - auc
    a *= controls_below
    b *= cases_below
    a -= b
    return fit.timeline.in_cohort_order(_through_censoring(fit, k, unsorted(a, ranking.order)))


def _mean_derivative(fit: Fit, k: int, terms: Array) -> Array:
    """The derivative of Σ terms / N, where each term is proportional to its subject's weight."""
    size = population(fit)
    through_size = fit.timeline.weights() * (terms.sum() / size)
    return fit.timeline.in_cohort_order((_through_censoring(fit, k, terms) - through_size) / size)


def incidence_derivative(fit: Fit, k: int) -> Array:
    return _mean_derivative(fit, k, timeline_weights(fit, k)[0])


def brier_derivative(fit: Fit, k: int) -> Array:
    return _mean_derivative(fit, k, squared_errors(fit, k))


def variance(derivatives: Array, is_case: Array | None) -> float:
    samples = [derivatives] if is_case is None else [derivatives[is_case], derivatives[~is_case]]
    return sum(float(dot(sample, sample)) * len(sample) / (len(sample) - 1) for sample in samples)


def combine(coefficients: Array, terms: Iterable[Any]) -> Any:
    if isinstance(terms, np.ndarray):
        return coefficients @ terms
    return sum(c * term for c, term in zip(coefficients, terms, strict=True))
