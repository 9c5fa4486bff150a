"""The weighted pair average at every horizon."""

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.pairs import snapped_to_one, weighted_sums
from tdauc.engines.fast.sweep import straddling, sweep
from tdauc.engines.fast.weights import event_weights, role_weights, split_weights, timeline_weights, up_to
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    concordant, pairs = pair_sums(fit)
    return snapped_to_one(concordant / pairs)


def pair_sums(fit: Fit) -> tuple[Array, Array]:
    """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) and Σ a · Σ b at each horizon."""
    request = fit.request
    if request.steps is not None:
        concordant, pairs = np.hstack([pair_sums(fit.asked(part)) for _, part in request.by_score()])
        return concordant, pairs
    if request.cohort.score.ndim == 1:
        fit.ranking(0)  # once, before any threads
        if fit.shared_inverse is not None and request.cohort.occupies is None:
            all_at_once = _cumulative_sums if request.starts is None else _incident_sums
            return all_at_once(fit, fit.capped(fit.shared_inverse))

    def sums(k: int) -> tuple[Array, Array]:
        if not request.censoring.imputes:
            return weighted_sums(fit.ranking(k), *role_weights(fit, k))
        a, b = timeline_weights(fit, k)
        return dot(a, fit.ranking(k).credits_in_place(b)), a.sum() * b.sum()

    concordant, pairs = fit.by_horizon(sums).T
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
            up_to(cuts, a * ranking.credits_in_place(b)) - straddling(ranking, cuts, a, b), 0
        )
        controls += up_to(cuts, b)
    return concordant, up_to(cuts, a) * controls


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
        controls += up_to(fit.cuts, b)
    return concordant, at_tau(a) * controls


def sensitivity(fit: Fit, k: int) -> Array:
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


def derivative(fit: Fit, k: int) -> Array:
    return from_sensitivity(fit, k, sensitivity(fit, k))
