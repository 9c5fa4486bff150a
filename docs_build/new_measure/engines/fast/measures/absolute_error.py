from tdauc.engines.fast.influence import of_mean
from tdauc.engines.fast.weights import timeline_weights


def errors(fit, k):
    (a, b), risk = timeline_weights(fit, k), fit.score(k)
    return a * (1 - risk) + b * risk


def values(fit):
    return fit.by_horizon(lambda k: errors(fit, k).sum()) / fit.size


def derivative(fit, k):
    return of_mean(fit, k, errors(fit, k))
