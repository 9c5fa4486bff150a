"""Populations with a known AUC, for the simulation of coverage.

Without censoring, a kind of score maps the true AUC, and standard normal draws for the cases and for the
controls, to their scores. Correlated draws then give correlated scores of any two kinds.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from tdauc.theory import CompetingRisks, DiscreteScore, FollowUp, Hazard


def normal(spread, auc, cases, controls):
    return ndtri(auc) * np.hypot(1, spread) + spread * cases, controls


def mixture(auc, cases, controls):
    """Some cases are drawn as controls are, and the others outrank everyone."""
    return ndtr(cases) / (2 * (1 - auc)), ndtr(controls)


def exponential(auc, cases, controls):
    return -np.log(ndtr(-cases)) * auc / (1 - auc), -np.log(ndtr(-controls))


def two_valued(share, auc, cases, controls):
    """The two error rates add up to 2 (1 − AUC), and `share` of that sum is the cases'."""
    errors = 2 * (1 - auc)
    return 1.0 * (ndtr(cases) > share * errors), 1.0 * (ndtr(-controls) < (1 - share) * errors)


KINDS = {
    "Normal, equal spread": partial(normal, 1),
    "Normal, cases' spread half": partial(normal, 0.5),
    "Normal, cases' spread double": partial(normal, 2),
    "Some cases look like controls": mixture,
    "Exponential": exponential,
    "Two values, all errors in cases": partial(two_valued, 1),
    "Two values, 80% of errors in cases": partial(two_valued, 0.8),
    "Two values, equal error rates": partial(two_valued, 0.5),
}
PAIRS = {
    "Both normal": (partial(normal, 1), partial(normal, 1)),
    "Double spread against half": (partial(normal, 2), partial(normal, 0.5)),
    "Some like controls, against normal": (mixture, partial(normal, 1)),
    "Two values against normal": (partial(two_valued, 0.8), partial(normal, 1)),
}


class Study(NamedTuple):
    size: int
    population: CompetingRisks
    follow_up: FollowUp
    horizons: list[float]

    def risks(self, score):
        """The true risk of cause 1, with a column a horizon."""
        rates = [hazard.rate * np.exp(hazard.effect * score[:, None]) for hazard in self.population.hazards]
        return rates[0] / sum(rates) * -np.expm1(-sum(rates) * self.horizons)

    def true_brier(self):
        """The mean of p (1 − p), which is the Brier score of the true risks."""
        if isinstance(score := self.population.score, DiscreteScore):
            values, masses = np.array(score.values), score.shares
        else:
            values, masses = np.polynomial.hermite_e.hermegauss(80)
        return np.average(self.risks(values) * (1 - self.risks(values)), axis=0, weights=masses)


TWO_VALUES = DiscreteScore([0, 1], [4, 1])
BY_SCORE = FollowUp(rate=0.45, effect=0.3, step=0.125)
STUDIES = {
    "Early horizons": Study(300, CompetingRisks([Hazard(0.03, 1.5)]), FollowUp(rate=0.3), [0.25, 0.5, 1]),
    "Rare cause": Study(
        400, CompetingRisks([Hazard(0.05, 1), Hazard(0.6, 0.3)]), FollowUp(rate=0.45), [0.2, 0.5, 1.5]
    ),
    "Cox weights, tied times": Study(60, CompetingRisks([Hazard(0.28, 1)]), BY_SCORE, [0.25, 0.5, 1.5]),
    "Two-valued score": Study(
        200, CompetingRisks([Hazard(0.04, 2.5)], TWO_VALUES), FollowUp(rate=0.6), [0.25, 0.6, 1.5]
    ),
    "Large, competing risks": Study(2000, CompetingRisks(), FollowUp(rate=0.45), [0.25, 0.5, 1]),
    "Large, Cox weights, tied times": Study(2000, CompetingRisks([Hazard(0.5, 1)]), BY_SCORE, [0.25, 0.5, 1]),
}
