from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import of_mean
from tdauc.engines.fast.weights import event_weights, group_totals, timeline_weights, up_to
from tdauc.estimand.cohort import TARGET
from tdauc.numeric import Array


def values(fit: Fit) -> Array:
    imputes = fit.request.censoring.imputes
    cases: Array = group_totals(fit)[0] if imputes else up_to(fit.cuts, event_weights(fit, TARGET))
    return cases / fit.size


def derivative(fit: Fit, k: int) -> Array:
    return of_mean(fit, k, timeline_weights(fit, k)[0])
