"""Logistic regressions of being a case on the predicted risk, with the weights a and b, at 50 digits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import mpmath
import numpy as np

from tdauc.engines.exact.arithmetic import exp, log, plain, real
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.weights import weights
from tdauc.estimand.censoring.cox import LONGEST_STEP, NEWTON_STEPS
from tdauc.numeric import Array, Number, objects

CONVERGED = 1e-25  # Newton's next step then squares it

type Terms = Callable[[Number], Sequence[Number]]  # the covariates, from logit R


class Row(NamedTuple):
    x: Array
    offset: Number
    a: Number
    b: Number

    def risk(self, beta: Array) -> Number:
        return expit(self.offset + self.x @ beta)


def logit(risk: Number) -> Number:
    return log(risk / (1 - risk))


def expit(value: Number) -> Number:
    return 1 / (1 + exp(-value))


def log_likelihood(rows: Sequence[Row], beta: Array) -> Number:
    etas = (row.offset + row.x @ beta for row in rows)
    return sum(row.a * eta - (row.a + row.b) * log(1 + exp(eta)) for row, eta in zip(rows, etas, strict=True))


def likelihood_slope(rows: Sequence[Row], beta: Array) -> Number:
    """Σ x (a − (a + b) p)."""
    return sum(row.x * (row.a - (row.a + row.b) * row.risk(beta)) for row in rows)


def information(rows: Sequence[Row], beta: Array) -> Number:
    """Σ x xᵀ (a + b) p (1 − p)."""
    return sum(np.outer(r.x, r.x) * ((r.a + r.b) * r.risk(beta) * (1 - r.risk(beta))) for r in rows)


def regression(fit: Fit, k: int, terms: Terms, *, offset: bool = False) -> Array | None:
    """The β that maximises the likelihood, by Newton's method. None if no single finite one does."""
    rows = [
        Row(objects(terms(logit(risk))), logit(risk) if offset else 0, real(a), real(b))
        for risk, a, b in zip(fit.request.cohort.score_at(k), *weights(fit, k), strict=True)
        if 0 < risk < 1 and a + b != 0
    ]
    if not rows or len({tuple(row.x) for row in rows}) < len(rows[0].x):
        return None
    fixed = [row._replace(a=plain(row.a), b=plain(row.b)) for row in rows]
    beta, x = objects([mpmath.mpf(0)] * len(rows[0].x)), np.array([row.x for row in rows])
    for _ in range(NEWTON_STEPS):
        try:
            inverse = np.array(mpmath.inverse(information(fixed, beta).tolist()).tolist(), dtype=object)
        except ZeroDivisionError, TypeError:  # mpmath's two ways to report a singular matrix
            return None
        step = inverse @ likelihood_slope(fixed, beta)
        if (length := max(abs(x @ step))) < CONVERGED:
            # The last step is taken with the weights as given, so that β's derivatives are tracked too.
            return np.asarray(beta + inverse @ likelihood_slope(rows, beta))
        step, current = step * min(1, LONGEST_STEP / length), log_likelihood(fixed, beta)
        while max(abs(x @ step)) > 1e-3 and log_likelihood(fixed, beta + step) < current:
            step = step / 2
        beta = beta + step
    return None
