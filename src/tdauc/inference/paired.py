"""The interval and the test of a difference between two scores on the same subjects."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from tdauc.fitting.difference import Difference
from tdauc.inference import normal, wilson
from tdauc.inference.adjusted import Benefit
from tdauc.inference.uncertainty import Inference
from tdauc.messages import Message
from tdauc.numeric import Array

FEWEST_DRAWS = 10  # beyond a |z|, for their share to be its adjusted p-value


class PairedInference(Inference[Difference]):
    def __init__(self, first: Inference[Any], second: Inference[Any]) -> None:
        super().__init__(Difference(first.statistic, second.statistic))
        self.first, self.second = first, second

    def only(self, places: Array) -> Self:
        return type(self)(self.first.only(places), self.second.only(places))

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(method for method in self.first.methods if method not in ("logit", "log"))

    @cached_property
    def group_sizes(self) -> Array:
        return self.first.group_sizes

    @cached_property
    def _pair(self) -> wilson.Pair:
        errors = self.first.float_errors, self.second.float_errors, self.float_errors
        return wilson.pair(self.first.proportion, self.second.proportion, errors)

    def benefit(self, *, paired: bool = True) -> Benefit:
        return super().benefit(paired=paired)

    def wilson_limits(self, critical: float) -> tuple[Array, Array]:
        return wilson.difference_limits(self._pair, critical)

    def why_lacking(self, figures: Array) -> list[Message]:
        lacking = np.isnan(figures) & ~np.isnan(self.statistic.floats)
        reasons = {"no-test-with-one": self.too_few, "no-test-without-spread": ~self.too_few}
        return [Message(code) for code, where in reasons.items() if np.any(lacking & where)]

    @cached_property
    def pvalues(self) -> Array:
        errors = self.float_errors
        if "adjusted" in self.methods:
            return self.benefit().pvalues()
        if "wilson" in self.methods:
            return wilson.difference_p(self._pair)
        return normal.two_sided_p(
            self.statistic.floats / np.where(normal.without_spread(errors), np.nan, errors)
        )

    @cached_property
    def adjusted_pvalues(self) -> Array:
        if (tests := np.count_nonzero(~np.isnan(self.pvalues))) < 2:
            return self.pvalues
        deviations = np.sort(self.largest_deviations(rng=0))
        simulated = 1 - deviations.searchsorted(normal.deviates(self.pvalues)) / len(deviations)
        # Šidák's bound holds for any correlation, and takes over where the draws are too few to resolve.
        sidak = -np.expm1(tests * np.log1p(-np.minimum(self.pvalues, 1 - 1e-16)))
        return np.where(
            simulated * len(deviations) < FEWEST_DRAWS, sidak, np.clip(simulated, self.pvalues, sidak)
        )
