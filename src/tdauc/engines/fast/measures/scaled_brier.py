import numpy as np

from tdauc.engines.fast.arithmetic import ratio
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.measures import brier
from tdauc.engines.fast.weights import group_totals, timeline_weights
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    a, b = group_totals(fit)
    return 1 - ratio(brier.values(fit) * fit.size, a * (b / (a + b)), otherwise=np.nan)


def derivative(fit: Fit, k: int) -> Array:
    (a, b), errors = timeline_weights(fit, k), brier.squared_errors(fit, k)
    risk = a.sum() / (a.sum() + b.sum())
    # The observed risk minimises the null model's score, so its own change adds nothing.
    null = a * (1 - risk) ** 2 + b * risk**2
    return from_sensitivity(fit, k, (null * (errors.sum() / null.sum()) - errors) / null.sum())
