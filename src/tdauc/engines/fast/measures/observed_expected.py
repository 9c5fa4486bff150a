import numpy as np

from tdauc.engines.fast.arithmetic import dot, ratio
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.weights import group_totals, timeline_weights
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    a, b = group_totals(fit)
    expected = dot(fit.timeline.sorted(fit.request.cohort.score), fit.timeline.weights()) / fit.size
    return ratio(a / (a + b), np.broadcast_to(expected, a.shape), otherwise=np.nan)


def derivative(fit: Fit, k: int) -> Array:
    (a, b), weights = timeline_weights(fit, k), fit.timeline.weights()
    cases, controls, predicted = a.sum(), b.sum(), weights * fit.score(k)
    observed, expected = cases / (cases + controls), predicted.sum() / fit.size
    by_observed = (a * controls - b * cases) / (cases + controls) ** 2
    by_expected = (predicted - weights * expected) / fit.size
    return np.asarray(from_sensitivity(fit, k, by_observed, -by_expected * observed / expected) / expected)
