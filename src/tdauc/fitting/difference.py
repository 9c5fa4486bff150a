"""The paired difference between two statistics of the same subjects."""

import math
from typing import Self

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.columns import same
from tdauc.fitting.integral import Integrated
from tdauc.fitting.statistic import Statistic
from tdauc.messages import Message
from tdauc.numeric import Array


def require_paired(first: Statistic, second: Statistic) -> None:
    if mismatch := _mismatch(first, second):
        raise InputError("not-comparable", mismatch=mismatch)


def _mismatch(first: Statistic, second: Statistic) -> Message | None:
    left, right = first.request, second.request
    if left.exact != right.exact:
        return Message("engines-differ")
    for name, one, other in zip(left.estimand._fields, left.estimand, right.estimand, strict=True):
        if one != other and name != "censored":  # the endings are compared below
            return Message("estimands-differ", name=name, one=one, other=other)
    if not same(left.horizons, right.horizons):
        return Message("horizons-differ")
    if left.points and not all(map(same, left.points[1:], right.points[1:], strict=True)):
        return Message("points-differ")
    if not left.cohort.same_as(right.cohort):
        return Message("subjects-differ")
    if not left.censoring.same_as(right.censoring):
        return Message("censoring-differs")
    if isinstance(first, Integrated) and isinstance(second, Integrated):
        ranges = ((s.plan.start, s.plan.stop) for s in (first, second))
        return (
            None
            if len(set(ranges)) == 1 and same(first.weights, second.weights)
            else Message("weightings-differ")
        )
    return None if type(first) is type(second) else Message("one-is-integrated")


class Difference(Statistic):
    key, label = "difference", "Difference"

    def __init__(self, first: Statistic, second: Statistic) -> None:
        self.first, self.second, self.request, self.single = first, second, first.request, first.single
        self.values = self._subtract(first.values, second.values)
        self.values[(first.values != first.values) | (second.values != second.values)] = math.nan

    def _subtract(self, *pair: Array) -> Array:
        return np.asarray(self.engine.influence.combine((1, -1), pair))

    def derivative(self, k: int) -> Array:
        return self._subtract(self.first.derivative(k), self.second.derivative(k))

    def group_weights(self, k: int) -> tuple[Array, Array]:
        return self.first.group_weights(k)

    def resampled(self, subjects: Array) -> Self:
        return type(self)(self.first.resampled(subjects), self.second.resampled(subjects))

    def keys(self) -> dict[str, Array]:
        return self.first.keys()

    def why_no_uncertainty(self) -> Message | None:
        return self.first.why_no_uncertainty()

    @property
    def work(self) -> int:
        return self.first.work
