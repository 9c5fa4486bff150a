import numpy as np

from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.weights import group_totals
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    return np.asarray(group_totals(fit).sum(axis=0) / fit.size)
