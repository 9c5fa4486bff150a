"""The default interval and paired test, as functions of arrays with one entry a horizon.

An estimate is treated as a proportion of successes in some number of trials, and gets Wilson's interval.
docs/reference/intervals.md explains the formulas, and measures their coverage.
"""

from typing import NamedTuple

import numpy as np

from tdauc.inference import normal, student
from tdauc.numeric import ROUNDING, Array

# The data count as much as the model when the smaller group has 10 degrees of freedom, at an estimate of ½.
MODEL_STRENGTH = 25
LARGEST_Z = 40  # its p-value is 0 as a float
BISECTIONS = 45


class Proportion(NamedTuple):
    estimate: Array
    dispersion: Array  # the variance over θ (1 − θ), which is one over the number of trials
    df: Array  # one less than the effective size of the smaller group
    correction: float | Array = 1  # the factor on a variance that makes up for few subjects


def effective_size(weights: Array) -> float:
    """(Σ w)² / Σ w², or 0 for an empty group."""
    if not (total := weights.sum()):
        return 0.0
    shares = weights / total
    return float(1 / np.einsum("i,i", shares, shares))


def degrees_of_freedom(cases: Array, controls: Array) -> Array:
    """0 for a group of one, or of none, and otherwise at least 1."""
    df = np.minimum(cases, controls) - 1
    return np.asarray(np.where(df < ROUNDING, 0, np.maximum(df, 1)))


def _small_sample_factor(df: Array) -> Array:
    """m / (m − 1), for the smaller group's size m."""
    return np.asarray(1 + 1 / np.maximum(df, 1))


def _dispersion(estimate: Array, variance: Array, modelled: Array, trust: Array) -> Array:
    """The observed dispersion, raised by the share `trust` of the way to the model's if that is higher."""
    bernoulli = estimate * (1 - estimate)
    observed = np.divide(
        variance, bernoulli, out=np.zeros(len(trust)), where=(bernoulli > 0) & (variance > 0)
    )
    return np.asarray(observed + trust * np.maximum(modelled - observed, 0))


def for_auc(auc: Array, error: Array, cases: Array, controls: Array, *, delong: bool) -> Proportion:
    """The model is Hanley and McNeil's, with the groups in the order that gives the larger variance."""
    x, few, many = np.maximum(auc, 1 - auc), np.minimum(cases, controls), np.maximum(cases, controls)
    modelled = (1 + (few - 1) * (1 - x) / (2 - x) + (many - 1) * x / (1 + x)) / (few * many)
    df = degrees_of_freedom(cases, controls)
    # Near 0 or 1 the variance rests on a few misranked subjects, however large the groups are.
    trust = MODEL_STRENGTH / (MODEL_STRENGTH + df**2 * auc * (1 - auc))
    correction = 1 if delong else _small_sample_factor(df)  # DeLong's variance has its own
    return Proportion(auc, _dispersion(auc, correction * error**2, modelled, trust), df, correction)


def for_brier(brier: Array, error: Array, cases: Array, controls: Array) -> Proportion:
    """The model is that each squared error is 0 or 1. That is the worst case, so it counts as one subject."""
    df, modelled = degrees_of_freedom(cases, controls), 1 / np.maximum(cases + controls, 1)
    return Proportion(brier, _dispersion(brier, error**2, modelled, 1 / (1 + df)), df)


def margins(proportion: Proportion, z: float | Array) -> tuple[Array, Array]:
    """How far below and above the estimate θ can be, with (estimate − θ)² ≤ z² · dispersion · θ (1 − θ)."""
    estimate, q = np.clip(proportion.estimate, 0, 1), z**2 * proportion.dispersion
    shift, radius = q * (0.5 - estimate), np.sqrt(q * estimate * (1 - estimate) + (q / 2) ** 2)
    return (radius - shift) / (1 + q), (radius + shift) / (1 + q)


def limits(proportion: Proportion, z: float) -> tuple[Array, Array]:
    below, above = margins(proportion, z)
    return np.maximum(proportion.estimate - below, 0), proportion.estimate + above


class Pair(NamedTuple):
    first: Proportion
    second: Proportion
    difference: Array  # NaN where there is nothing to test
    error: Array  # its standard error, corrected for few subjects
    correlation: Array


def pair(first: Proportion, second: Proportion, errors: tuple[Array, Array, Array]) -> Pair:
    """`errors` are the plain standard errors of the first, the second and their difference."""
    one, other, error = errors
    varying = ~normal.without_spread(np.minimum(one, other))
    covariance = (one**2 + other**2 - error**2) / 2
    correlation = np.divide(covariance, one * other, out=np.zeros(len(error)), where=varying)
    difference = first.estimate - second.estimate
    untestable = (first.df == 0) | normal.without_spread(np.maximum(error, abs(difference)))
    difference, error = np.where(untestable, np.nan, difference), error * np.sqrt(first.correction)
    return Pair(first, second, difference, error, np.clip(correlation, -1, 1))


def _joined_margins(pair: Pair, z: float | Array) -> tuple[Array, Array]:
    """The margins of the difference that follow from those of the two estimates.

    The textbook's a² + b² − 2ρab would leave a margin of |a − b| between two scores that hardly differ.
    """
    z = z * np.sqrt(_small_sample_factor(pair.first.df))  # the correlation is an estimate too
    together, apart = np.maximum(pair.correlation, 0), np.maximum(-pair.correlation, 0)
    below, above = (
        np.sqrt((1 - together) * (a**2 + b**2) + 2 * apart * a * b)
        for a, b in zip(margins(pair.first, z), reversed(margins(pair.second, z)), strict=True)
    )
    return below, above


def difference_limits(pair: Pair, z: float) -> tuple[Array, Array]:
    """On each side, the wider of the joined margin and Student's."""
    by_t = student.critical_value(z, np.maximum(pair.first.df, 1)) * pair.error
    below, above = (np.maximum(margin, by_t) for margin in _joined_margins(pair, z))
    return np.maximum(pair.difference - below, -1), np.minimum(pair.difference + above, 1)


def difference_p(pair: Pair) -> Array:
    """One less the level at which `difference_limits` reach 0."""
    distance = abs(pair.difference)
    z, step = np.zeros(len(distance)), float(LARGEST_Z)
    for _ in range(BISECTIONS):
        step /= 2
        margin = np.where(pair.difference > 0, *_joined_margins(pair, z + step))
        z = np.where(margin < distance, z + step, z)
    t = distance / np.maximum(pair.error, ROUNDING)
    return np.asarray(np.maximum(normal.two_sided_p(z), student.two_sided_p(t, np.maximum(pair.first.df, 1))))
