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
            # The usual case, in one array: entry p starts as the number left when subject p − 1 has ended.
            factors = np.arange(timeline.size, 0.0, -1)
            np.divide(timeline.censored[:-1], factors[1:], out=factors[1:])
            factors[0] = 0
            factors += 1
            self.before_event: Array = np.multiply.accumulate(factors, out=factors)
        else:
            self.before_event = strata.product_before(1 + self._odds)

    @cached_property
    def _odds(self) -> Array:
        """A censored subject's weight over that of those who come later."""
        later = self.strata.sum_after(self.timeline.weights())
        return ratio(self.timeline.weighted(self.timeline.censored), later, otherwise=0.0)

    @cached_property
    def per_at_risk(self) -> Array:
        """1 over the weight at risk for a censored subject, and 0 for the others."""
        weights = self.timeline.weights()
        return np.asarray(self.timeline.censored / (self.strata.sum_after(weights) + weights))

    def at_horizon(self, k: int, cut: int) -> Array:
        return self.strata.first_followed(self.before_event, cut)

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        """wᵢ ∂/∂wᵢ through G, for a measure with this derivative by each subject's log(1/G)."""
        pull = self.strata.sum_after(sensitivity)
        pull *= self.per_at_risk
        pull[cut:] = 0
        pull -= self.strata.sum_before(pull * self._odds)
        return self.timeline.weighted(pull)
