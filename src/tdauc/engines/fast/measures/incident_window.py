"""The mean of the cases' own incident AUCs over a window of event times."""

import numpy as np

from tdauc.engines.fast.arithmetic import dot, sums_before
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.measures import auc
from tdauc.engines.fast.pairs import snapped_to_one
from tdauc.engines.fast.pooled import CasePairs, cases_at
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
    method = _time_by_time if events.shared_inverse is None else _all_at_once
    return method(events)


def _time_by_time(events: Fit) -> Array:
    _, when, a = cases_at(events)
    shares, aucs, total = np.bincount(when, a) / a.sum(), auc.values(events), np.zeros(events.timeline.size)
    for t, excess in enumerate(aucs - dot(shares, aucs)):
        through_share = timeline_weights(events, t)[0] * (excess / a.sum())
        total += from_sensitivity(events, t, shares[t] * auc.sensitivity(events, t) + through_share)
    return total


def _all_at_once(events: Fit) -> Array:
    pairs = CasePairs(events)
    own, shares = pairs.credit / pairs.controls, pairs.a / pairs.a.sum()
    return pairs.derivative(shares * (own - dot(shares, own)), shares / pairs.controls, own)
