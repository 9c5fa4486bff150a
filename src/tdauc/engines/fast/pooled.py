"""The incident AUC's pairs, case by case. `events` is a fit at rising event times, with one score."""

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before, sums_from
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import through_g
from tdauc.engines.fast.range_credits import range_credits
from tdauc.engines.fast.weights import event_weights
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.numeric import Array


def cases_at(events: Fit) -> tuple[Array, Array, Array]:
    """Where the cases at these event times are in the timeline, which time is theirs, and their weights."""
    a = event_weights(events, TARGET)
    cases = np.flatnonzero(a[: events.cuts[-1]])
    when = events.cuts.searchsorted(cases, "right")
    own = cases >= events.timeline.before(events.request.ends).take(when)
    return cases[own], when[own], a.take(cases[own])


def is_worth_pooling(events: Fit) -> bool:
    """Whether `CasePairs` applies, and beats one pass for each time."""
    return events.shared_inverse is not None and len(events.cuts) > 1


class CasePairs:
    """Each case's `controls`, Σⱼ bⱼ, and `credit`, Σⱼ bⱼ φ(Rᵢ, Rⱼ), in O(n log n) for them all.

    It needs one curve for all, so that a followed control's 1/G is that of the case who meets them.
    """

    def __init__(self, events: Fit) -> None:
        self._events, timeline = events, events.timeline
        self._cases, when, self.a = cases_at(events)
        self._ranks, self._cuts = ranks, cuts = events.ranking(0).ranks(), events.cuts.take(when)
        self._inverse = events.capped(events.model.before_event.take(self._cases))
        w, asking, ends = timeline.weights(), ranks[self._cases], np.full_like(cuts, timeline.size)
        self.controls = self._followed = self._inverse * sums_from(w).take(cuts)
        self.credit = self._beaten = self._inverse * range_credits(asking, cuts, ends, ranks, w)
        self._b = b = event_weights(events, COMPETING) * events.request.estimand.competing_are_controls
        if b.any():
            self.controls = self._followed + sums_before(b).take(cuts)
            self.credit = self._beaten + range_credits(asking, np.zeros_like(cuts), cuts, ranks, b)

    def derivative(self, by_case: Array, pull: Array, centre: Array | float) -> Array:
        """Of a measure whose sensitivity is `by_case` to each aᵢ, and pullᵢ bⱼ (φ − centreᵢ) to their bⱼ."""
        events, cases, ranks = self._events, self._cases, self._ranks

        def as_control(pull: Array, low: Array, high: Array) -> Array:
            """Σ pullᵢ (φ(Rᵢ, Rⱼ) − centreᵢ) over the cases i that each subject j meets."""
            sums = sums_before(pull * (1 - centre))
            return np.asarray(sums[high] - sums[low] - range_credits(ranks, low, high, ranks[cases], pull))

        earlier, with_g = self._cuts.searchsorted(np.arange(len(ranks)), "right"), np.zeros(len(ranks))
        if self._b.any():
            with_g += self._b * as_control(pull, earlier, np.full_like(earlier, len(cases)))
        with_g[cases] += by_case
        followed = as_control(pull * self._inverse, np.zeros_like(earlier), earlier)
        direct = with_g + events.timeline.weighted(followed)
        with_g[cases] += pull * (self._beaten - centre * self._followed)
        return np.asarray(direct + through_g(events, len(events.cuts) - 1, with_g))
