"""The mean of the cases' own incident AUCs over a window of event times."""

import numpy as np

from tdauc.engines.fast.arithmetic import dot, sums_before
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.measures import auc
from tdauc.engines.fast.pairs import snapped_to_one
from tdauc.engines.fast.pooled import CasePairs, cases_at, is_worth_pooling
from tdauc.engines.fast.weights import timeline_weights
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    events = fit.asked(pooled_events(fit.request))
    _, when, a = cases_at(events)
    weight, times = np.bincount(when, a), events.request.ends
    first, past = times.searchsorted(fit.request.starts), times.searchsorted(fit.request.ends, "right")  # type: ignore[arg-type]
    weighted, total = sums_before(weight * auc.values(events)), sums_before(weight)
    return snapped_to_one((weighted[past] - weighted[first]) / (total[past] - total[first]))


def derivative(fit: Fit, k: int) -> Array:
    events = fit.asked(pooled_events(fit.request.only([k])))
    _, when, a = cases_at(events)
    mean, total = (
        float(dot(np.bincount(when, a), auc.values(events)) / a.sum()),
        np.zeros(events.timeline.size),
    )
    for _, request in events.request.by_score():
        part = events.asked(request)
        total += (_all_at_once if is_worth_pooling(part) else _time_by_time)(part, mean)
    return np.asarray(total / a.sum())


def _time_by_time(events: Fit, mean: float) -> Array:
    total = np.zeros(events.timeline.size)
    for t, excess in enumerate(auc.values(events) - mean):
        a, _ = timeline_weights(events, t)
        total += from_sensitivity(events, t, a.sum() * auc.sensitivity(events, t) + a * excess)
    return total


def _all_at_once(events: Fit, mean: float) -> Array:
    pairs = CasePairs(events)
    own = pairs.credit / pairs.controls
    return pairs.derivative(pairs.a * (own - mean), pairs.a / pairs.controls, own)
