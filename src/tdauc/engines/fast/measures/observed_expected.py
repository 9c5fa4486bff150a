import numpy as np

from tdauc.engines.fast.arithmetic import dot, ratio
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.weights import group_totals
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    a, b = group_totals(fit)
    expected = dot(fit.timeline.sorted(fit.request.cohort.score), fit.timeline.weights()) / fit.size
    return ratio(a / (a + b), np.broadcast_to(expected, a.shape), otherwise=np.nan)
