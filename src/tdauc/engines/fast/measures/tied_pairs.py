"""How many of the concordance's pairs have equal scores."""

import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.pooled import cases_at
from tdauc.estimand.cohort import COMPETING
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    def count(k: int) -> int:
        parts = pooled_events(fit.request.only([k])).by_score()
        return sum(_tied(fit.asked(part)) for _, part in parts)

    return fit.by_horizon(count)


def _tied(events: Fit) -> int:
    """Sorted by score and then by time, a case's tied controls lie together."""
    (cases, when, _), size = cases_at(events), events.timeline.size
    blocks = events.ranking(0).ranks().astype(np.int64) * size
    keys, first = blocks + np.arange(size), blocks.take(cases)
    cuts, everyone = first + events.cuts.take(when), np.sort(keys)
    tied = everyone.searchsorted(first + size) - everyone.searchsorted(cuts)
    if events.request.estimand.competing_are_controls:
        competing = np.sort(keys[events.timeline.ending == COMPETING])
        tied += competing.searchsorted(cuts) - competing.searchsorted(first)
    return int(tied.sum())
