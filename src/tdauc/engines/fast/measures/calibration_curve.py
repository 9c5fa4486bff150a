from functools import partial

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.logistic import Regression, expit, logit
from tdauc.estimand.points import has_logit, knots_of
from tdauc.numeric import Array


def _spline(knots: Array, x: Array) -> Array:
    """A row for each term of the restricted cubic spline."""
    beyond = np.maximum(x - knots[:, None], 0)
    cubes = beyond * beyond * beyond
    slopes = (cubes[:-1] - cubes[-1:]) / (knots[-1:] - knots[:-1])[:, None]
    return np.vstack((np.ones(len(x)), x, slopes[:-1] - slopes[-1:]))


def _knots(fit: Fit, k: int) -> Array:
    knots = partial(knots_of, fit.request.cohort, k, fit.request.estimand.knots)
    return logit(fit.remember(("knots", k), knots))


def _curve(fit: Fit, k: int, risks: Array) -> Array:
    terms = partial(_spline, _knots(fit, k))
    if (solution := Regression(fit, k, terms).solution) is None:
        return np.full(len(risks), np.nan)
    return expit(np.einsum("j,ji->i", solution.beta, terms(logit(risks))))


def values(fit: Fit) -> Array:
    return _curve(fit, 0, fit.request.points.at)


def derivative(fit: Fit, k: int) -> Array:
    terms = partial(_spline, _knots(fit, 0))

    def of_coefficients() -> tuple[Array, Array]:
        regression = Regression(fit, 0, terms)
        return np.array(list(map(regression.coefficient, range(len(regression.x))))), regression.derivatives(
            np.eye(len(regression.x))
        )

    beta, derivatives = fit.remember("curve", of_coefficients)
    x = terms(logit(fit.request.points.at[k : k + 1]))[:, 0]
    return np.asarray(np.einsum("j,ji->i", x * expit(x @ beta) * expit(-x @ beta), derivatives))


def distances(fit: Fit, k: int) -> list[float]:
    kept = has_logit(risks := fit.score(k))
    gaps, weights = abs(_curve(fit, k, risks[kept]) - risks[kept]), fit.timeline.weights()[kept]
    if not len(gaps) or np.isnan(gaps[0]):
        return [np.nan] * 3
    mean = float(dot(gaps, weights) / weights.sum())
    order = None if fit.timeline.weight is None else gaps.argsort()
    gaps, reached = (
        (np.sort(gaps), weights.cumsum()) if order is None else (gaps[order], weights[order].cumsum())
    )
    either_side = reached.searchsorted(np.add.outer([0.5, 0.9], [-1e-12, 1e-12]) * reached[-1])
    return [mean, *gaps[either_side].mean(axis=1)]
