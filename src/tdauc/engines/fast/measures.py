"""The measures at every horizon: the AUC, the incidence, the Brier score and its relatives."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import dot, ratio, sums_before
from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.pairs import settled, weighted_sums
from tdauc.engines.fast.sweep import straddling, sweep
from tdauc.engines.fast.threads import map_in_threads
from tdauc.engines.fast.weights import event_weights, role_weights, timeline_weights
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.estimand.numbers import Array, greatest


def by_horizon(formula: Callable[[int], Any], fit: Fit) -> Array:
    return np.array(map_in_threads(formula, range(len(fit.cuts)), fit.timeline.size))


def pair_sums(fit: Fit) -> tuple[Array, Array]:
    """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) and Σ a · Σ b at each horizon."""
    cohort, estimand = fit.request.cohort, fit.request.estimand
    if fit.shared_inverse is not None and cohort.score.ndim == 1 and cohort.occupies is None:
        return (_incident_sums if estimand.incident else _cumulative_sums)(
            fit, fit.capped(fit.shared_inverse)
        )

    def sums(k: int) -> tuple[Array, Array]:
        if estimand.censoring != "imputed":
            return weighted_sums(fit.ranking(k), *role_weights(fit, k))
        a, b = timeline_weights(fit, k)
        return dot(a, fit.ranking(k).credits_in_place(b)), a.sum() * b.sum()

    concordant, pairs = by_horizon(sums, fit).T
    return concordant, pairs


def _cumulative_sums(fit: Fit, inverse: Array) -> tuple[Array, Array]:
    """Here no weight depends on the horizon, but for one factor common to all who are followed."""
    timeline, ranking, cuts = fit.timeline, fit.ranking(0), fit.cuts
    a = event_weights(fit, TARGET)
    concordant = inverse * straddling(ranking, cuts, a, timeline.weight)
    controls = inverse * timeline.weight_from(cuts)
    if fit.request.estimand.competing_are_controls:
        # A case meets every competing event, less those that are still to come.
        b = event_weights(fit, COMPETING)
        concordant += np.maximum(
            _up_to(cuts, a * ranking.credits_in_place(b)) - straddling(ranking, cuts, a, b), 0
        )
        controls += _up_to(cuts, b)
    return concordant, _up_to(cuts, a) * controls


def _up_to(cuts: Array, values: Array) -> Array:
    if len(cuts) == 1:
        return np.asarray(values[: cuts[0]].sum(keepdims=True))
    return sums_before(values[: greatest(cuts)]).take(cuts)


def _incident_sums(fit: Fit, inverse: Array) -> tuple[Array, Array]:
    """The same for cases at τ alone. A further cut just before each τ puts them in a bin of their own."""
    timeline, ranking = fit.timeline, fit.ranking(0)
    edges = np.column_stack((timeline.before(fit.request.ends), fit.cuts)).reshape(-1)

    def at_tau(values: Array) -> Array:
        return np.add.reduceat(np.append(values, 0), edges)[::2]

    a = event_weights(fit, TARGET)
    concordant = inverse * sweep(ranking, edges, a, timeline.weight)[1, 1::2]
    controls = inverse * timeline.weight_from(fit.cuts)
    if fit.request.estimand.competing_are_controls:
        b = event_weights(fit, COMPETING)
        concordant += np.maximum(
            at_tau(a * ranking.credits_in_place(b)) - sweep(ranking, edges, a, b)[1, 1::2], 0
        )
        controls += _up_to(fit.cuts, b)
    return concordant, at_tau(a) * controls


def auc(fit: Fit) -> Array:
    concordant, pairs = pair_sums(fit)
    return settled(concordant / pairs)


def population(fit: Fit) -> float:
    return float(fit.timeline.weights().sum())


def _group_weights(fit: Fit) -> Array:
    """Σ a and Σ b at each horizon."""
    return by_horizon(lambda k: [weights.sum() for weights in timeline_weights(fit, k)], fit).T


def incidence(fit: Fit) -> Array:
    imputed = fit.request.estimand.censoring == "imputed"
    cases = _group_weights(fit)[0] if imputed else _up_to(fit.cuts, event_weights(fit, TARGET))
    return np.asarray(cases / population(fit))


def total_weight(fit: Fit) -> Array:
    return np.asarray(_group_weights(fit).sum(axis=0) / population(fit))


def squared_errors(fit: Fit, k: int) -> Array:
    """Each subject's term of the Brier score."""
    a, b = timeline_weights(fit, k)
    risk = fit.timeline.sorted(fit.request.cohort.score_at(k))
    return np.asarray(a * (1 - risk) ** 2 + b * risk**2)


def brier(fit: Fit) -> Array:
    return by_horizon(lambda k: squared_errors(fit, k).sum(), fit) / population(fit)


def scaled_brier(fit: Fit) -> Array:
    a, b = _group_weights(fit)
    return 1 - ratio(brier(fit) * population(fit), a * (b / (a + b)), otherwise=np.nan)


def observed_expected(fit: Fit) -> Array:
    a, b = _group_weights(fit)
    expected = dot(fit.timeline.sorted(fit.request.cohort.score), fit.timeline.weights()) / population(fit)
    return ratio(a / (a + b), np.broadcast_to(expected, a.shape), otherwise=np.nan)
