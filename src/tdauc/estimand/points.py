"""The rows of a result at one horizon: thresholds, cut-offs, groups of risk, or places on a curve."""

from typing import NamedTuple

import numpy as np

from tdauc.estimand.cohort import Cohort
from tdauc.inputs.arrays import comparable
from tdauc.numeric import Array

# The shares of subjects below the first knot, by the number of knots. The other knots are evenly between.
OUTER_KNOTS = {3: 0.1, 4: 0.05, 5: 0.05, 6: 0.05, 7: 0.025}
_SLACK = 1e-12  # so that rounding in a sum of weights cannot pass over a subject


class Points(NamedTuple):
    name: str
    at: Array
    upper: Array | None = None  # of each range of scores that begins above `at`, if it has an end

    def only(self, places: Array) -> Points:
        return Points(self.name, self.at[places], None if self.upper is None else self.upper[places])

    def holds(self, score: Array, k: int) -> Array:
        """Whose score is in range k."""

        def above(limits: Array) -> Array:
            scores, limit = comparable([score, limits[k : k + 1]])
            return np.asarray(scores > limit)

        return above(self.at) if self.upper is None else above(self.at) & ~above(self.upper)


def quantiles(values: Array, weight: Array | None, shares: Array) -> Array:
    """The least value with at least each share of the weight at or below it. Ties give fewer of them."""
    if weight is None:
        return np.unique(np.sort(values)[np.ceil((shares - _SLACK) * len(values)).astype(int).clip(1) - 1])
    order = values.argsort()
    reached = weight[order].astype(float).cumsum()
    return np.unique(values[order[reached.searchsorted((shares - _SLACK) * reached[-1])]])


def has_logit(risks: Array) -> Array:
    return np.asarray((risks > 0) & (risks < 1))


def knots_of(cohort: Cohort, k: int, count: int) -> Array:
    """The risks at which the calibration curve's spline has its knots. With under three, it is a line."""
    kept = has_logit(risks := cohort.score_at(k))
    if not kept.any():
        return risks[kept]
    shares = np.linspace(OUTER_KNOTS[count], 1 - OUTER_KNOTS[count], count)
    return quantiles(risks[kept], None if cohort.weight is None else cohort.weight[kept], shares)
