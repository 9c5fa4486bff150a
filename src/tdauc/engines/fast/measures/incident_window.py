"""The mean of the cases' own incident AUCs over a window of event times."""

import numpy as np

from tdauc.engines.fast.arithmetic import dot, sums_before, sums_from
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity, through_g
from tdauc.engines.fast.measures import auc
from tdauc.engines.fast.pairs import snapped_to_one
from tdauc.engines.fast.range_credits import range_credits
from tdauc.engines.fast.weights import event_weights, timeline_weights
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Array


def _cases(events: Fit) -> tuple[Array, Array, Array]:
    """Where the cases at these event times are in the timeline, which time is theirs, and their weights."""
    a = event_weights(events, TARGET)
    cases = np.flatnonzero(a[: events.cuts[-1]])
    when = events.cuts.searchsorted(cases, "right")
    own = cases >= events.timeline.before(events.request.ends).take(when)
    return cases[own], when[own], a.take(cases[own])


def values(fit: Fit) -> Array:
    events = fit.asked(pooled_events(fit.request))
    _, when, a = _cases(events)
    weight, times = np.bincount(when, a), events.request.ends
    first, past = times.searchsorted(fit.request.starts), times.searchsorted(fit.request.ends, "right")  # type: ignore[arg-type]
    weighted, total = sums_before(weight * auc.values(events)), sums_before(weight)
    return snapped_to_one((weighted[past] - weighted[first]) / (total[past] - total[first]))


def derivative(fit: Fit, k: int) -> Array:
    events = fit.asked(pooled_events(fit.request.only([k])))
    method = _time_by_time if events.shared_inverse is None else _all_at_once
    return method(events)


def _time_by_time(events: Fit) -> Array:
    _, when, a = _cases(events)
    shares, aucs, total = np.bincount(when, a) / a.sum(), auc.values(events), np.zeros(events.timeline.size)
    for t, excess in enumerate(aucs - dot(shares, aucs)):
        through_share = timeline_weights(events, t)[0] * (excess / a.sum())
        total += from_sensitivity(events, t, shares[t] * auc.sensitivity(events, t) + through_share)
    return total


def _all_at_once(events: Fit) -> Array:
    """With one curve for all, a followed control's 1/G is that of the case who meets them."""
    timeline, ranks = events.timeline, events.ranking(0).ranks()
    cases, when, a = _cases(events)
    cuts, w = events.cuts.take(when), timeline.weights()
    inverse = events.capped(events.model.before_event.take(cases))
    b = event_weights(events, COMPETING) * events.request.estimand.competing_are_controls

    followed = inverse * sums_from(w).take(cuts)
    beaten = inverse * range_credits(ranks[cases], cuts, np.full_like(cuts, timeline.size), ranks, w)
    controls = followed + sums_before(b).take(cuts)
    own = (beaten + range_credits(ranks[cases], np.zeros_like(cuts), cuts, ranks, b)) / controls
    shares = a / a.sum()
    per_control = shares / controls

    def as_control(pull: Array, low: Array, high: Array) -> Array:
        """Σ pullᵢ (φ(Rᵢ, Rⱼ) − ownᵢ) over the cases i that each subject j meets."""
        sums = sums_before(pull * (1 - own))
        return np.asarray(sums[high] - sums[low] - range_credits(ranks, low, high, ranks[cases], pull))

    earlier = cuts.searchsorted(np.arange(timeline.size), "right")
    with_g = b * as_control(per_control, earlier, np.full_like(earlier, len(cases)))
    with_g[cases] += shares * (own - dot(shares, own))
    direct = with_g + w * as_control(per_control * inverse, np.zeros_like(earlier), earlier)
    with_g[cases] += per_control * (beaten - own * followed)
    return np.asarray(direct + through_g(events, len(events.cuts) - 1, with_g))
