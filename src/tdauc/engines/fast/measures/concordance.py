"""The incident AUC's pairs, pooled over the event times up to each horizon."""

import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.measures.auc import pair_sums
from tdauc.engines.fast.pairs import snapped_to_one
from tdauc.engines.fast.pooled import CasePairs, is_worth_pooling
from tdauc.engines.fast.weights import timeline_weights
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Array


def _totals(fit: Fit) -> Array:
    """A row of the concordant weight up to each horizon, and one of all the pairs' weight."""
    request = fit.request
    if request.cohort.score.ndim > 1 and len(request.ends) > 1:
        return np.hstack([_totals(fit.asked(request.only([k]))) for k in range(len(request.ends))])
    events = fit.asked(pooled_events(request))
    last = events.request.ends.searchsorted(request.ends, "right") - 1
    return np.array([sums.cumsum().take(last) for sums in pair_sums(events)])


def values(fit: Fit) -> Array:
    concordant, pairs = fit.remember("concordance", lambda: _totals(fit))
    return snapped_to_one(concordant / pairs)


def derivative(fit: Fit, k: int) -> Array:
    """C is a ratio, so it moves as Σ aᵢ bⱼ (φ − C) does with C held still, over Σ aᵢ bⱼ."""
    events = fit.asked(pooled_events(fit.request.only([k])))
    concordant, pairs = fit.remember("concordance", lambda: _totals(fit))[:, k]
    total = np.zeros(events.timeline.size)
    for _, request in events.request.by_score():
        part = events.asked(request)
        total += (_all_at_once if is_worth_pooling(part) else _time_by_time)(part, concordant / pairs)
    return np.asarray(total / pairs)


def _time_by_time(events: Fit, c: float) -> Array:
    ranking, total = events.ranking(0), np.zeros(events.timeline.size)
    for t in range(len(events.cuts)):
        a, b = timeline_weights(events, t)
        as_case = a * (ranking.credits_in_place(b) - c * b.sum())
        as_control = b * ((1 - c) * a.sum() - ranking.credits_in_place(a))
        total += from_sensitivity(events, t, as_case + as_control)
    return total


def _all_at_once(events: Fit, c: float) -> Array:
    pairs = CasePairs(events)
    return pairs.derivative(pairs.a * (pairs.credit - c * pairs.controls), pairs.a, c)
