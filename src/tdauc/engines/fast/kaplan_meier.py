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
