import math
from collections.abc import Callable, Sequence
from functools import partial

from tdauc.engines.exact.arithmetic import precise, real
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.logistic import expit, logit, regression
from tdauc.estimand.points import knots_of
from tdauc.numeric import Number, objects


def spline(knots: Sequence[Number], x: Number) -> list[Number]:
    """The terms of a restricted cubic spline: cubic between the knots, and straight beyond them."""

    def beyond(knot: Number) -> Number:
        return (max(x - knot, 0) ** 3 - max(x - knots[-1], 0) ** 3) / (knots[-1] - knot)

    return [1, x, *(beyond(knot) - beyond(knots[-2]) for knot in knots[:-2])]


def curve(fit: Fit, k: int) -> Callable[[Number], Number] | None:
    """The observed risk as a function of the predicted one, if the regression has a solution."""
    terms = partial(spline, list(map(logit, knots_of(fit.request.cohort, k, fit.request.estimand.knots))))
    beta = regression(fit, k, terms)
    return None if beta is None else lambda risk: expit(objects(terms(logit(risk))) @ beta)


def value(fit: Fit, k: int) -> Number:
    observed = curve(fit, k)
    return math.nan if observed is None else observed(fit.request.points.at[k])


@precise
def distances(fit: Fit, k: int) -> list[Number]:
    """ICI, E50 and E90: the mean, median and 90th percentile of |curve(R) − R| over the subjects."""
    if (observed := curve(fit, k)) is None:
        return [math.nan] * 3
    risks = zip(fit.request.cohort.score_at(k), fit.subjects, strict=True)
    gaps = sorted((abs(observed(risk) - real(risk)), real(s.weight)) for risk, s in risks if 0 < risk < 1)
    total = sum(weight for _, weight in gaps)

    def percentile(share: float) -> Number:
        """Where the weight divides exactly between two subjects, it is halfway between them."""
        limits = [total * (share - 1e-12), total * (share + 1e-12)]
        reached, found = 0, []
        for gap, weight in gaps:
            found += [gap for limit in limits if reached < limit <= reached + weight]
            reached += weight
        return sum(found) / 2

    return [sum(gap * weight for gap, weight in gaps) / total, percentile(0.5), percentile(0.9)]
