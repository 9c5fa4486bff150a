"""Logistic regressions of being a case on the predicted risk, with the weights a and b."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.weights import timeline_weights
from tdauc.estimand.censoring.cox import LONGEST_STEP, NEWTON_STEPS
from tdauc.estimand.points import has_logit
from tdauc.numeric import Array

CONVERGED = 1e-7  # Newton's next step then squares it
VANISHED = 1e-11  # of the information at a risk of ½: a coefficient is on its way to infinity


def logit(risks: Array) -> Array:
    return np.asarray(np.log(risks / (1 - risks)))


def expit(values: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(values, -700))))


class Solution(NamedTuple):
    beta: Array
    basis: Array  # takes the terms to ones that are uncorrelated, in which the information is well scaled
    information: Array


class Regression:
    """`terms` gives a row a covariate from logit R. With None, logit R is an offset to a constant."""

    def __init__(self, fit: Fit, k: int, terms: Callable[[Array], Array] | None) -> None:
        (a, b), risks = timeline_weights(fit, k), fit.score(k)
        self.fit, self.k, self.used = fit, k, np.flatnonzero(has_logit(risks) & (a + b > 0))
        self.a, self.b, logits = a.take(self.used), b.take(self.used), logit(risks.take(self.used))
        self.x: Array
        self.x, self.offset = (
            (np.ones((1, len(logits))), logits) if terms is None else (terms(logits), 0 * logits)
        )
        # A horizon's regression is solved once, however many rows and derivatives need it.
        self.solution: Solution | None = fit.remember(("regression", len(self.x), k), self._solve)

    def _residuals(self, eta: Array) -> tuple[Array, Array]:
        """Each subject's term of the score, and of the information."""
        p, q = expit(eta), expit(-eta)
        return self.a * q - self.b * p, (self.a + self.b) * p * q

    def _log_likelihood(self, eta: Array) -> float:
        shared = np.log1p(np.exp(-abs(eta)))
        return -float(dot(self.a, shared - np.minimum(eta, 0)) + dot(self.b, shared + np.maximum(eta, 0)))

    def _solve(self) -> Solution | None:
        if len(self.used) < len(self.x) or not (self.a.any() and self.b.any()):
            return None
        triangle = np.linalg.qr((self.x * np.sqrt(self.a + self.b)).T, mode="r")
        if np.any(abs(triangle.diagonal()) <= 1e-10 * np.linalg.norm(triangle, axis=0)):
            return None
        basis = np.linalg.inv(triangle).T
        x, beta, eta = basis @ self.x, np.zeros(len(basis)), self.offset
        current = self._log_likelihood(eta)
        for _ in range(NEWTON_STEPS):
            residuals, curvature = self._residuals(eta)
            information = (x * curvature) @ x.T
            if len(x) > 1 and np.linalg.eigvalsh(information)[0] < VANISHED:
                return None
            step = np.linalg.solve(information, dot(x, residuals))
            if (length := abs(move := np.einsum("j,ji->i", step, x)).max()) < CONVERGED:
                information = (x * self._residuals(eta + move)[1]) @ x.T
                return Solution(basis.T @ (beta + step), basis, information)
            scale = min(1, LONGEST_STEP / length)
            while (trial := self._log_likelihood(eta + scale * move)) < current and scale * length > 1e-3:
                scale /= 2
            beta, eta, current = beta + scale * step, eta + scale * move, trial
        return None

    def coefficient(self, place: int) -> float:
        return np.nan if self.solution is None else float(self.solution.beta[place])

    def derivatives(self, contrasts: Array) -> Array:
        """wᵢ ∂/∂wᵢ of c·β, with a row for each row c of the contrasts."""
        assert self.solution is not None
        beta, basis, information = self.solution
        residuals, _ = self._residuals(self.offset + np.einsum("j,ji->i", beta, self.x))
        sensitivities = np.zeros((len(contrasts), self.fit.timeline.size))
        directions = np.linalg.solve(information, basis @ contrasts.T).T
        sensitivities[:, self.used] = (directions @ (basis @ self.x)) * residuals
        return np.array([from_sensitivity(self.fit, self.k, row) for row in sensitivities])
