import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.logistic import Regression
from tdauc.numeric import Array


def _line(logits: Array) -> Array:
    return np.array([np.ones(len(logits)), logits])


def values(fit: Fit) -> Array:
    return fit.by_horizon(lambda k: Regression(fit, k, _line).coefficient(1))


def derivative(fit: Fit, k: int) -> Array:
    return np.asarray(Regression(fit, k, _line).derivatives(np.eye(2)[1:])[0])
