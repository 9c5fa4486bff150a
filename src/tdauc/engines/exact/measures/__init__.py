"""A module for each measure, whose `value(fit, k)` is its formula at horizon k."""

from dataclasses import replace
from operator import mul

from tdauc.engines import module
from tdauc.engines.exact.arithmetic import gradient, precise
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.subjects import subjects_of
from tdauc.numeric import Array, Number, objects


@precise
def values(name: str, fit: Fit) -> Array:
    return objects(module(f"exact.measures.{name}").value(fit, k) for k in range(len(fit.request.ends)))


@precise
def derivative(name: str, fit: Fit, k: int) -> Array:
    """wᵢ · ∂measure/∂wᵢ, with the censoring model refitted as a function of the weights."""
    measure, request = module(f"exact.measures.{name}").value, fit.request
    size, sample = request.cohort.size, request.censoring.sample if request.sampling.others else None

    def reweighted(weights: list[Number]) -> Number:
        if sample is None:
            return measure(Fit(request, weights), k)
        censoring = replace(request.censoring, sample=replace(sample, weight=objects(weights[size:])))
        return measure(Fit(request._replace(censoring=censoring), weights[:size]), k)

    weights = [
        subject.weight for cohort in (request.cohort, sample) if cohort for subject in subjects_of(cohort)
    ]
    return objects(map(mul, weights, gradient(reweighted, weights), strict=True))
