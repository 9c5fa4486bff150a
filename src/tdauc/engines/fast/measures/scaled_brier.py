import numpy as np

from tdauc.engines.fast.arithmetic import ratio
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.measures import brier
from tdauc.engines.fast.weights import group_totals
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    a, b = group_totals(fit)
    return 1 - ratio(brier.values(fit) * fit.size, a * (b / (a + b)), otherwise=np.nan)
