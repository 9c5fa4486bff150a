"""The ROC curve: how the weight of each group divides at every cut-off."""

import numpy as np

from tdauc.engines.fast.arithmetic import ratio, sums_before, sums_from
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.weights import timeline_weights
from tdauc.numeric import Array


def roc(fit: Fit, k: int) -> tuple[Array, Array, Array, Array, Array]:
    ranking = fit.ranking(k)
    a, b = (ranking.pooled(weights.take(ranking.order)) for weights in timeline_weights(fit, k))
    members = ranking.order if ranking.tie_starts is None else ranking.order.take(ranking.tie_starts)
    weighted = np.flatnonzero(a + b)
    scores = fit.request.score_at(k).take(fit.timeline.order.take(members.take(weighted)))
    a, b = a.take(weighted), b.take(weighted)
    true_positive, false_positive = sums_from(a), sums_from(b)
    false_negative, true_negative = sums_before(a), sums_before(b)
    return (
        scores,
        true_positive / true_positive[0],
        true_negative / true_negative[-1],
        ratio(true_positive, true_positive + false_positive, otherwise=np.nan),
        ratio(true_negative, true_negative + false_negative, otherwise=np.nan),
    )
