from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.measures.auc import pair_sums
from tdauc.engines.fast.pairs import snapped_to_one
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    events = fit.asked(pooled_events(fit.request))
    concordant, pairs = pair_sums(events)
    last = events.request.ends.searchsorted(fit.request.ends, "right") - 1
    return snapped_to_one(concordant.cumsum().take(last) / pairs.cumsum().take(last))
