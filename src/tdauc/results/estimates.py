"""What every result offers: estimates, and their uncertainty on request."""

import math
import warnings
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tdauc.engines import Engine, Fit
from tdauc.estimand.cohort import TARGET, Estimand, Request
from tdauc.estimand.errors import InputError, UndefinedError
from tdauc.estimand.numbers import Array, is_symbolic, objects
from tdauc.estimand.reader import read_choice
from tdauc.results import intervals, wilson, wording
from tdauc.results.display import (
    Columns,
    Displayed,
    as_rows,
    exactly,
    in_full,
    is_nan,
    jsonable_column,
    with_uncertainty,
)
from tdauc.results.intervals import Interval

if TYPE_CHECKING:
    from tdauc.results.bootstrap import Bootstrap

NO_INTERVAL = (
    "There is no interval of this kind where the standard error is 0, as it is when the estimate is 0 or 1. "
    "Leave out method= for the default interval, which needs no spread in the data."
)
TOO_FEW = (
    "A standard error needs at least two cases and two controls, so it is left out where there are fewer."
)
MOST_BAND_HORIZONS = 2_000


def shaped(values: Array, single: bool) -> Any:
    """One number for a single horizon, and otherwise an array that cannot be changed."""
    if single:
        return values.item(0)
    view = values.view()
    view.flags.writeable = False
    return view


class Estimates(Displayed):
    """One or more estimates from one cohort."""

    _engine: Engine
    _request: Request
    _values: Array  # NaN where undefined
    _single: bool
    _key = "auc"  # the estimate's name in `to_dict`
    _label = "AUC"
    _methods: tuple[str, ...] = ("wilson", "logit", "wald")  # of intervals, the default first
    _fit: Fit

    def _place(self, k: int) -> int:
        """Where row k is among the horizons of the fit."""
        raise NotImplementedError

    def _group_weights(self, k: int) -> tuple[Array, Array]:
        """Each subject's weight as a case and as a control, behind a defined estimate."""
        return self._engine.weights(self._fit, self._place(k))

    def _derivative(self, k: int) -> Array:
        """wᵢ ∂/∂wᵢ of a defined estimate."""
        raise NotImplementedError

    def _refitted(self, subjects: Array) -> Self:
        """The same result on resampled subjects, with NaN where it is undefined."""
        raise NotImplementedError

    def _row_names(self) -> list[str]:
        raise NotImplementedError

    @property
    def _work(self) -> int:
        """Subjects × horizons behind the standard errors."""
        return self._request.cohort.size * len(self._request.ends)

    @property
    def estimand(self) -> Estimand:
        """Every choice that says which number this is."""
        return self._request.estimand

    @property
    def estimate(self) -> Any:
        """A number for a single horizon, or an array in the order of the horizons given."""
        return shaped(self._values, self._single)

    @property
    def _samples(self) -> Array | None:
        """Who is a case, where DeLong's two-sample variance applies."""
        cohort = self._request.cohort
        return (
            cohort.ending == TARGET if self.estimand.measure == "binary" and cohort.weight is None else None
        )

    @property
    def _too_few_for_delong(self) -> bool:
        return (cases := self._samples) is not None and bool(min(cases.sum(), (~cases).sum()) < 2)

    def _why_no_uncertainty(self) -> str | None:
        """Why neither a standard error nor the bootstrap would be sound."""
        raise NotImplementedError

    def _why_no_standard_error(self) -> str | None:
        if reason := self._why_no_uncertainty():
            return reason
        if self.estimand.censoring == "imputed" or self.estimand.measure == "concordance":
            return "This estimator has no analytic standard error. Use the result's bootstrap method."
        if self._too_few_for_delong:
            return "DeLong's standard error needs at least two cases and two controls."
        if self._request.cohort.size < 2:
            return "A standard error needs at least two subjects."
        return None

    def _each_row(self, function: Callable[[int], Any], otherwise: Any) -> list[Any]:
        return self._engine.map(
            lambda k: otherwise if is_nan(self._values[k]) else function(k),
            range(len(self._values)),
            self._request.cohort.size,
        )

    def _by_row(self, function: Any, otherwise: Any) -> list[Any]:
        if reason := self._why_no_standard_error():
            raise UndefinedError(reason)
        return self._each_row(lambda k: function(self._derivative(k)), otherwise)

    def _array(self, values: Any) -> Array:
        return objects(values) if self._engine.exact else np.array(values, dtype=np.float64)

    @cached_property
    def _variances(self) -> Array:
        samples = self._samples
        return self._array(
            self._by_row(lambda derivative: self._engine.variance(derivative, samples), math.nan)
        )

    @cached_property
    def _errors(self) -> Array:
        return self._array([v if is_nan(v) else self._engine.square_root(v) for v in self._variances])

    @property
    def variance(self) -> Any:
        """The squared standard error. In the exact engine it is a Fraction, unless G is irrational."""
        return shaped(self._variances, self._single)

    @property
    def standard_error(self) -> Any:
        """√(Σ Uᵢ² / (n (n − 1))), from the influence values U, or DeLong's for an unweighted binary AUC."""
        return shaped(self._errors, self._single)

    @property
    def influence(self) -> Array:
        """Uᵢ = n wᵢ ∂/∂wᵢ, with a row for each subject of the population and a column a horizon."""
        size = self._request.cohort.size
        rows = self._by_row(lambda d: self._engine.combine(np.array([size]), [d]), np.full(size, math.nan))
        return np.asarray(rows[0]) if self._single else np.array(rows).T

    @property
    def _float_errors(self) -> Array:
        """For the default interval, which does without them where a group has one member."""
        return np.full(1, math.nan) if self._too_few_for_delong else self._errors.astype(float)

    @cached_property
    def _group_sizes(self) -> Array:
        """A row of the effective numbers of cases, and one of controls."""

        def sizes(k: int) -> list[float]:
            return [wilson.effective_size(np.asarray(w, dtype=float)) for w in self._group_weights(k)]

        return np.array(self._each_row(sizes, [math.nan] * 2)).T

    @property
    def _too_few(self) -> Array:
        """Where the data cannot show a group's spread."""
        return np.asarray(wilson.degrees_of_freedom(*self._group_sizes) == 0)

    @property
    def _proportion(self) -> wilson.Proportion:
        figures = self._values.astype(float), self._float_errors, *self._group_sizes
        if self.estimand.measure == "brier":
            return wilson.for_brier(*figures)
        return wilson.for_auc(*figures, delong=self._samples is not None)

    def _default_limits(self, critical: float) -> tuple[Array, Array]:
        return wilson.limits(self._proportion, critical)

    def _limits(self, critical: float, method: str | None = None) -> tuple[Array, Array]:
        """Limits that miss as often as a normal deviate passes ± `critical`."""
        method = read_choice(method or self._methods[0], "method", self._methods)
        if method == "wilson":
            return self._default_limits(critical)
        return intervals.limits(self._values.astype(float), self._errors.astype(float), critical, method)

    def _why_lacking(self, figures: Array) -> list[str]:
        """Why some defined estimates have NaN among these limits or p-values."""
        return [NO_INTERVAL] if np.any(np.isnan(figures) & ~np.isnan(self._values.astype(float))) else []

    def _interval(self, critical: float, method: str | None) -> Interval:
        low, high = self._limits(critical, method)
        for reason in self._why_lacking(low):
            warnings.warn(reason, stacklevel=3)
        return Interval(shaped(low, self._single), shaped(high, self._single))

    def confidence_interval(self, level: float = 0.95, *, method: str | None = None) -> Interval:
        """Pointwise limits, `low, high`. Where there are none they are NaN, and a warning says why.

        Args:
            level: The confidence level.
            method: "wilson", the default, also covers with few cases or controls, and exists at an estimate
                of 0 or 1. "wald" is estimate ± z·SE, as R's packages give, and "logit" is that on the logit
                scale; both need large groups. A difference has no "logit".
        """
        return self._interval(intervals.normal_quantile(intervals.read_level(level)), method)

    def _largest_deviations(self, rng: Any) -> Array:
        if len(self._values) > MOST_BAND_HORIZONS:
            raise InputError(
                f"{len(self._values):,} horizons are too many to cover at once. Call auc on a grid of "
                f"at most {MOST_BAND_HORIZONS:,}."
            )
        errors = self._float_errors
        varying = np.flatnonzero(~np.isnan(errors) & ~intervals.without_spread(errors))
        if not len(varying):
            return np.zeros(1)
        return intervals.largest_deviations(
            np.array([self._derivative(k) for k in varying.tolist()], dtype=float), rng
        )

    def _band_width(self, level: float, rng: Any) -> float:
        """As a normal deviate. Chance in the draws must not make it narrower than a pointwise interval."""
        simultaneous = np.quantile(self._largest_deviations(rng), level) if len(self._values) > 1 else 0
        return max(intervals.normal_quantile(level), float(simultaneous))

    def band(self, level: float = 0.95, *, method: str | None = None, rng: Any = None) -> Interval:
        """Limits that cover all the horizons at once, from Gaussian multipliers drawn with `rng`."""
        return self._interval(self._band_width(intervals.read_level(level), rng), method)

    def bootstrap(self, replicates: int = 1000, *, rng: Any = None, n_jobs: int | None = None) -> Bootstrap:
        """Resample the subjects, refitting the censoring model each time.

        The same `rng` draws the same subjects for every result on a cohort, and for any `n_jobs`.

        Args:
            replicates: How many resamples to draw.
            rng: A seed, or a numpy Generator.
            n_jobs: Workers for joblib, whose backend may be a Dask cluster.
        """
        from tdauc.results.bootstrap import Bootstrap

        if reason := self._why_no_uncertainty():
            raise UndefinedError(reason)
        return Bootstrap(self, replicates, rng, n_jobs)

    def _unasked_uncertainty(self) -> tuple[Array, list[str]]:
        """(SE, low, high) at 95% for each row of a display, where that is quick; and notes on the gaps."""
        missing = np.full((len(self._values), 3), math.nan)
        if (reason := self._why_no_standard_error()) and not self._too_few_for_delong:
            return missing, [reason]
        if self._engine.exact and any(map(is_symbolic, self._values)):
            return missing, []
        if self._work > self._engine.instant_work and "_errors" not in self.__dict__:
            return missing, ["Standard errors would take a while here, so they wait until you ask for them."]
        low, high = self._limits(intervals.normal_quantile(0.95))
        errors = np.where(self._too_few, math.nan, self._float_errors)
        notes = [TOO_FEW] if self._too_few.any() else []
        return np.column_stack((errors, low, high)), notes + self._why_lacking(low)

    @property
    def _shows_errors(self) -> bool:
        return not np.isnan(self._unasked_uncertainty()[0].astype(float)).all()

    def _estimate_header(self) -> list[str]:
        return [self._label, *["Exactly"] * self._engine.exact, "SE", "95% interval"]

    def _estimate_cells(self, k: int, uncertainty: Array) -> list[str]:
        estimate, *others = with_uncertainty(self._values[k], *uncertainty)
        return [estimate, *([exactly(self._values[k])] if self._engine.exact else []), *others]

    def _row_keys(self) -> Columns:
        """What tells the rows of `to_dict` apart."""
        raise NotImplementedError

    def _row_details(self) -> Columns:
        """What follows each estimate there."""
        return {}

    def to_dict(self) -> dict[str, Any]:
        """What printing shows, ready for JSON: the `estimand`, the `rows` and the `notes`."""
        uncertainty, gaps = self._unasked_uncertainty()
        columns = self._row_keys() | {self._key: jsonable_column(self._values)}
        if self._engine.exact:
            columns["exact"] = [None if is_nan(value) else in_full(value) for value in self._values]
        columns |= zip(("standard_error", "low", "high"), map(jsonable_column, uncertainty.T), strict=True)
        return {
            "estimand": wording.as_dict(self._request),
            "rows": as_rows(columns | self._row_details()),
            "notes": list(dict.fromkeys([*self.summary().notes, *gaps])),
        }
