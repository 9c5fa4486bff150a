import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.logistic import Regression
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    return fit.by_horizon(lambda k: Regression(fit, k, None).coefficient(0))


def derivative(fit: Fit, k: int) -> Array:
    return np.asarray(Regression(fit, k, None).derivatives(np.eye(1))[0])
