"""Influence values in closed form, and the variance that they give.

A subject's sampling weight acts twice: as a factor of their own a and b, and through everyone's G.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.measures import population, squared_errors
from tdauc.engines.fast.weights import role_weights, split_weights, timeline_weights
from tdauc.estimand.numbers import Array

AT_THE_CAP = 1 - 1e-13  # a weight that equals the cap but for rounding is capped


def uncapped(fit: Fit, k: int, sensitivity: Array) -> Array:
    """A capped weight does not move with G."""
    cap = fit.request.estimand.truncate_at
    return sensitivity if cap is None else sensitivity * (fit.inverse(k) < cap * AT_THE_CAP)


def through_censoring(fit: Fit, k: int, sensitivity: Array) -> Array:
    """The whole derivative, from the derivative by the log of each subject's own weight."""
    derivative = fit.model.derivative(uncapped(fit, k, sensitivity), fit.cuts[k])
    derivative += sensitivity
    return derivative


def auc_sensitivity(fit: Fit, k: int) -> Array:
    """A case's share of Σ a, times how far their own AUC is from the whole; and likewise for a control."""
    ranking = fit.ranking(k)
    a, b = split_weights(*(column.take(ranking.order) for column in role_weights(fit, k)))
    a /= a.sum()
    b /= b.sum()
    controls_below, cases_below = ranking.credits(b, with_own=False), ranking.credits(a, with_own=False)
    auc = dot(a, controls_below)
    controls_below -= auc
    cases_below -= 1 - auc
    a *= controls_below
    b *= cases_below
    a -= b
    b[ranking.order] = a
    return b


def auc_derivative(fit: Fit, k: int) -> Array:
    return fit.timeline.in_cohort_order(through_censoring(fit, k, auc_sensitivity(fit, k)))


def _mean_derivative(fit: Fit, k: int, terms: Array) -> Array:
    """The derivative of Σ terms / N, where each term is proportional to its subject's weight."""
    size = population(fit)
    through_size = fit.timeline.weights() * (terms.sum() / size)
    return fit.timeline.in_cohort_order((through_censoring(fit, k, terms) - through_size) / size)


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
