"""Inverse weights from the reverse Kaplan–Meier curve.

Tied censorings can be taken one by one, since their factors telescope to the factor of the tie.
"""

from functools import cached_property

import numpy as np

from tdauc.engines.fast.arithmetic import ratio
from tdauc.engines.fast.subjects import Timeline, Unstratified
from tdauc.estimand.numbers import Array


class KaplanMeier:
    def __init__(self, timeline: Timeline, strata: Unstratified) -> None:
        self.timeline, self.strata = timeline, strata
        if timeline.weight is None and type(strata) is Unstratified:
            later = np.arange(timeline.size - 1.0, -1, -1)
            later[-1] = 1  # nobody comes after the last subject, so their factor is never used
            factors = np.divide(timeline.censored, later, out=later)
        else:
            factors = self._odds.copy()
        factors += 1
        self.before_event = strata.product_before(factors)

    @cached_property
    def later(self) -> Array:
        return self.strata.sum_after(self.timeline.weights())

    @cached_property
    def _odds(self) -> Array:
        return ratio(self.timeline.weighted(self.timeline.censored), self.later, otherwise=0.0)

    @cached_property
    def _censored_per_at_risk(self) -> Array:
        return np.asarray(self.timeline.censored / (self.later + self.timeline.weights()))

    def at_horizon(self, k: int, cut: int) -> Array:
        return self.strata.first_followed(self.before_event, cut)

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        """wᵢ ∂/∂wᵢ through G, for a measure with this derivative by each subject's log(1/G)."""
        pull = self.strata.sum_after(sensitivity) * self._censored_per_at_risk
        pull[cut:] = 0
        return self.timeline.weighted(pull - self.strata.sum_before(pull * self._odds))
