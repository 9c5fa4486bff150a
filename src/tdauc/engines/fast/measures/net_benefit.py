import numpy as np

from tdauc.engines.fast.arithmetic import sums_from
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import of_mean
from tdauc.engines.fast.weights import weighted_sample
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    (risks, a, b), (thresholds, place) = (
        weighted_sample(fit),
        np.unique(fit.request.points.at, return_inverse=True),
    )
    passed = thresholds.searchsorted(risks)  # how many thresholds each risk is above
    true, false = (sums_from(np.bincount(passed, weights, len(thresholds) + 1))[1:-1] for weights in (a, b))
    return np.asarray((true - thresholds / (1 - thresholds) * false)[place] / fit.size)


def derivative(fit: Fit, k: int) -> Array:
    (risks, a, b), threshold = weighted_sample(fit), fit.request.points.at[k]
    return of_mean(fit, k, (a - threshold / (1 - threshold) * b) * (risks > threshold))
