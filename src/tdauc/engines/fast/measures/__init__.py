"""A module for each measure, with `values(fit)` at every horizon and `derivative(fit, k)` in time order."""

from tdauc.engines import module
from tdauc.engines.fast.fit import Fit
from tdauc.numeric import Array


def values(name: str, fit: Fit) -> Array:
    computed: Array = module(f"fast.measures.{name}").values(fit)
    return computed


def derivative(name: str, fit: Fit, k: int) -> Array:
    """wᵢ ∂/∂wᵢ at one horizon, for each subject."""
    return fit.timeline.in_cohort_order(module(f"fast.measures.{name}").derivative(fit, k))
