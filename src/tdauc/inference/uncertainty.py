"""The uncertainty of a statistic, worked out when it is first asked for."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from tdauc.errors import InputError, UndefinedError
from tdauc.fitting.statistic import Statistic
from tdauc.inference import normal, wilson
from tdauc.inference.adjusted import Benefit
from tdauc.inputs.reader import read_choice
from tdauc.messages import Message
from tdauc.numeric import Array, is_nan, is_symbolic

MOST_BAND_HORIZONS = 2_000


class Shown(NamedTuple):
    """What a display gives unasked: standard errors and 95% limits, with notes on the gaps."""

    errors: Array
    low: Array
    high: Array
    notes: list[Message]

    @property
    def any(self) -> bool:
        return not np.isnan(self.errors).all() or not np.isnan(self.low).all()


class Inference[S: Statistic]:
    def __init__(self, statistic: S) -> None:
        self.statistic, self.request = statistic, statistic.request

    def only(self, places: Array) -> Self:
        part = type(self)(self.statistic.only(places))
        if "errors" in vars(self):
            part.errors = self.errors[places]
        return part

    @property
    def methods(self) -> tuple[str, ...]:
        return self.request.measure.intervals

    def why_no_intervals(self) -> Message | None:
        analytic = self.request.measure.intervals and not self.request.censoring.imputes
        return self.statistic.why_no_uncertainty() or (None if analytic else Message("bootstrap-only"))

    def why_no_errors(self) -> Message | None:
        return self.why_no_intervals() or self.request.sampling.lacks(self.request.cohort)

    def _each_row(self, function: Callable[[int], Any], otherwise: Any) -> list[Any]:
        values = self.statistic.values
        rows: list[Any] = self.statistic.engine.influence.each(
            lambda k: otherwise if is_nan(values[k]) else function(k),
            range(len(values)),
            self.request.cohort.size,
        )
        return rows

    def _of_derivatives(self, function: Callable[[Array], Any], otherwise: Any) -> list[Any]:
        if reason := self.why_no_errors():
            raise UndefinedError(reason)
        return self._each_row(lambda k: function(self.statistic.derivative(k)), otherwise)

    @cached_property
    def variances(self) -> Array:
        variance, (_, cohort, _, sampling, *_) = self.statistic.engine.influence.variance, self.request
        return self.statistic.array(
            self._of_derivatives(lambda d: variance(sampling.samples(cohort, d)), math.nan)
        )

    @cached_property
    def errors(self) -> Array:
        root = self.statistic.engine.influence.square_root
        return self.statistic.array([v if is_nan(v) else root(v) for v in self.variances])

    def influence(self) -> list[Array]:
        size, combine = self.request.cohort.size, self.statistic.engine.influence.combine
        return self._of_derivatives(
            lambda derivative: combine([size], [derivative[:size]]), np.full(size, math.nan)
        )

    @property
    def float_errors(self) -> Array:
        """For the default interval, which does without them where a group has one member."""
        if not self.why_no_intervals() and self.why_no_errors():
            return np.full(len(self.statistic.values), math.nan)
        return self.errors.astype(float)

    @cached_property
    def group_sizes(self) -> Array:
        """A row of the effective numbers of cases, and one of controls."""

        def sizes(k: int) -> list[float]:
            return [
                wilson.effective_size(np.asarray(w, dtype=float)) for w in self.statistic.group_weights(k)
            ]

        defined = np.flatnonzero(self.statistic.values == self.statistic.values)
        if self.request.points and not self.request.measure.cells and len(defined):  # they share their groups
            return np.tile(sizes(int(defined[0])), (len(self.request.ends), 1)).T
        return np.array(self._each_row(sizes, [math.nan] * 2)).T

    @property
    def too_few(self) -> Array:
        """Where the data cannot show a group's spread."""
        return np.asarray(wilson.degrees_of_freedom(*self.group_sizes) == 0)

    @property
    def proportion(self) -> wilson.Proportion:
        figures = self.statistic.floats, self.float_errors, *self.group_sizes
        if self.request.measure.pairs:
            return wilson.for_auc(*figures, delong=self.request.sampling.allows_for_group_sizes)
        return wilson.for_brier(*figures)

    def benefit(self, *, paired: bool = False) -> Benefit:
        thresholds, size = self.request.points.at.astype(float), self.group_sizes.sum(axis=0)
        return Benefit(
            self.statistic.floats, self.errors.astype(float), thresholds / (1 - thresholds), size, paired
        )

    def wilson_limits(self, critical: float) -> tuple[Array, Array]:
        return wilson.limits(self.proportion, critical)

    def limits(self, critical: float, method: str | None = None) -> tuple[Array, Array]:
        """Limits that miss as often as a normal deviate passes ± `critical`."""
        if reason := self.why_no_intervals():
            raise UndefinedError(reason)
        method = read_choice(method or self.methods[0], "method", self.methods)
        if method == "wilson":
            return self.wilson_limits(critical)
        if method == "adjusted":
            return self.benefit().limits(critical)
        return normal.limits(self.statistic.floats, self.errors.astype(float), critical, method)

    def why_lacking(self, figures: Array) -> list[Message]:
        """Why some defined estimates have NaN among these limits or p-values."""
        return (
            [Message("no-spread" if "wilson" in self.methods else "no-spread-at-all")]
            if np.any(np.isnan(figures) & ~np.isnan(self.statistic.floats))
            else []
        )

    def largest_deviations(self, rng: Any) -> Array:
        if (count := len(self.statistic.values)) > MOST_BAND_HORIZONS:
            raise InputError("too-many-for-a-band", count=count, most=MOST_BAND_HORIZONS)
        errors, (_, cohort, _, sampling, *_) = self.float_errors, self.request
        varying = np.flatnonzero(~np.isnan(errors) & ~normal.without_spread(errors)).tolist()
        units = [np.concatenate(sampling.samples(cohort, self.statistic.derivative(k))) for k in varying]
        return normal.largest_deviations(np.array(units, dtype=float), rng) if units else np.zeros(1)

    def band_width(self, level: float, rng: Any) -> float:
        """As a normal deviate. Chance in the draws must not make it narrower than a pointwise interval."""
        several = len(self.statistic.values) > 1
        return max(
            normal.quantile(level), float(np.quantile(self.largest_deviations(rng), level)) if several else 0
        )

    def shown(self) -> Shown:
        statistic, missing = self.statistic, np.full(len(self.statistic.values), math.nan)
        if reason := self.why_no_intervals() if "wilson" in self.methods else self.why_no_errors():
            return Shown(missing, missing, missing, [reason])
        if self.request.exact and any(map(is_symbolic, statistic.values)):
            return Shown(missing, missing, missing, [])
        if statistic.work > statistic.engine.instant_work and "errors" not in vars(self):
            return Shown(missing, missing, missing, [Message("errors-wait")])
        low, high = self.limits(normal.quantile(0.95))
        # A share of 0 or 1 has an empty cell, but that is no fault of the data.
        hidden = self.too_few & (self.request.measure.cells is None)
        notes = [Message("too-few")] if hidden.any() else []
        return Shown(np.where(hidden, math.nan, self.float_errors), low, high, notes + self.why_lacking(low))
