"""A step function. It stands outside the exact engine so that using it does not load mpmath."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tdauc.numeric import Number


class StepFunction:
    """A right-continuous function with `values[i]` after the first i of its jumps."""

    def __init__(self, jumps: Sequence[Number], values: Sequence[Number]) -> None:
        self.jumps, self.values = jumps, values

    def at(self, t: Number) -> Number:
        return self.values[bisect_right(self.jumps, t)]

    def before(self, t: Number) -> Number:
        return self.values[bisect_left(self.jumps, t)]

    def __call__(self, t: Number, *, just_before: bool) -> Number:
        return self.before(t) if just_before else self.at(t)
