"""A module for each measure, whose `value(fit, k)` is its formula at horizon k."""

from operator import mul

from tdauc.engines import module
from tdauc.engines.exact.arithmetic import gradient, precise
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.subjects import subjects_of
from tdauc.numeric import Array, objects


@precise
def values(name: str, fit: Fit) -> Array:
    return objects(module(f"exact.measures.{name}").value(fit, k) for k in range(len(fit.request.ends)))


@precise
def derivative(name: str, fit: Fit, k: int) -> Array:
    """wᵢ · ∂measure/∂wᵢ, with the censoring model refitted as a function of the weights."""
    measure = module(f"exact.measures.{name}").value
    weights = [subject.weight for subject in subjects_of(fit.request.cohort)]
    slopes = gradient(lambda w: measure(Fit(fit.request, w), k), weights)
    return objects(map(mul, weights, slopes, strict=True))
