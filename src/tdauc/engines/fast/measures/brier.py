import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import of_mean
from tdauc.engines.fast.weights import timeline_weights
from tdauc.numeric import Array


def squared_errors(fit: Fit, k: int) -> Array:
    (a, b), risk = timeline_weights(fit, k), fit.score(k)
    return np.asarray(a * (1 - risk) ** 2 + b * risk**2)


def values(fit: Fit) -> Array:
    return fit.by_horizon(lambda k: squared_errors(fit, k).sum()) / fit.size


def derivative(fit: Fit, k: int) -> Array:
    return of_mean(fit, k, squared_errors(fit, k))
