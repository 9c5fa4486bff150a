"""A module for each measure, with `values(fit)` at every horizon and `derivative(fit, k)` in time order."""

import numpy as np

from tdauc.engines import module
from tdauc.engines.fast.fit import Fit
from tdauc.numeric import Array


def values(name: str, fit: Fit) -> Array:
    computed: Array = module(f"fast.measures.{name}").values(fit)
    return computed


def derivative(name: str, fit: Fit, k: int) -> Array:
    """wᵢ ∂/∂wᵢ at one horizon, for each subject, and then for those of any other sample that varies."""
    derivative, size = module(f"fast.measures.{name}").derivative(fit, k), fit.timeline.size
    own = fit.timeline.in_cohort_order(derivative[:size])
    return own if len(derivative) == size else np.append(own, derivative[size:])
