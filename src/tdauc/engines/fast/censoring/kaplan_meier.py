"""Inverse weights from the reverse Kaplan–Meier curve.

Tied censorings can be taken one by one, since their factors telescope to the factor of the tie.
"""

from functools import cached_property

import numpy as np

from tdauc.engines.fast.arithmetic import ratio
from tdauc.engines.fast.censoring.model import Model
from tdauc.engines.fast.subjects import Timeline, Unstratified
from tdauc.estimand.request import Request
from tdauc.numeric import Array


class Curves(Model):
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.strata = timeline, timeline.strata
        if timeline.weight is None and type(self.strata) is Unstratified:
            # The usual case, in one array: entry p starts as the number left when subject p − 1 has ended.
            factors = np.arange(timeline.size, 0.0, -1)
            np.divide(timeline.censored[:-1], factors[1:], out=factors[1:])
            factors[0] = 0
            factors += 1
            self.before_event = np.multiply.accumulate(factors, out=factors)
        else:
            self.before_event = self.strata.product_before(1 + self._odds)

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

    def shared(self, request: Request, cuts: Array) -> Array | None:
        return self.before_event.take(cuts, mode="clip") if type(self.strata) is Unstratified else None

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        return self.strata.first_followed(self.before_event, cut)

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        pull = self.strata.sum_after(sensitivity)
        pull *= self.per_at_risk
        pull[cut:] = 0
        pull -= self.strata.sum_before(pull * self._odds)
        return self.timeline.weighted(pull)


class OtherCurve(Model):
    """The curve of another sample, which does not move with this cohort's weights."""

    def __init__(self, sample: Timeline, times: Array) -> None:
        self.sample, self.curves, self.places = sample, Curves(sample), sample.before(times)
        self.before_event = self.curves.before_event.take(self.places, mode="clip")

    def _at(self, ends: Array, inclusive: bool) -> Array:
        return np.asarray(self.curves.before_event.take(self.sample.cuts(ends, inclusive), mode="clip"))

    def shared(self, request: Request, cuts: Array) -> Array:
        return self._at(request.ends, request.estimand.inclusive)

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        return self._at(request.ends[k : k + 1], request.estimand.inclusive)

    def sample_derivative(self, request: Request, k: int, sensitivity: Array, cut: int) -> Array:
        places, size = self.places.copy(), self.sample.size
        places[cut:] = self.sample.cuts(request.ends[k : k + 1], request.estimand.inclusive)
        pooled = np.bincount(np.minimum(places, size - 1), sensitivity, size)
        return self.sample.in_cohort_order(self.curves.derivative(pooled, size))


def fit(request: Request, timeline: Timeline) -> Model:
    sample = request.censoring.sample
    return (
        Curves(timeline)
        if sample is None
        else OtherCurve(Timeline(sample), timeline.sorted(request.cohort.time))
    )
