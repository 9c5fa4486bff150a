"""The paired difference between two results on the same subjects."""

import math
import warnings
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tdauc.estimand.cohort import Cohort
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array, show
from tdauc.results import intervals, wilson, wording
from tdauc.results.display import (
    Columns,
    Summary,
    Table,
    jsonable_column,
    p_value,
    shown_rows,
)
from tdauc.results.estimates import MOST_BAND_HORIZONS, Estimates, shaped
from tdauc.results.horizons import HorizonResult
from tdauc.results.integral import Integral

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NO_TEST_WITH_ONE = "With fewer than two cases or two controls, a difference has no interval and no p-value."
NO_TEST_WITHOUT_SPREAD = (
    "There is no interval or p-value where the standard error is 0: the two scores do equally well for "
    "every subject, so the data show no spread to build one from."
)
_FIRST_LESS_SECOND = np.array([1, -1])
_SUBJECTS = ("time", "ending", "weight", "rows", "occupies")
# An outside model may give each score its own chances of being a case, so those may differ.
_CENSORING = ("covariates", "g_before_event", "g_at_horizon")


def compare(first: Estimates, second: Estimates) -> Comparison:
    """The difference `first − second` between two scores' results, with its paired test.

    Both must come from the same engine, subjects, row order, horizons and options. They may be results at
    horizons, or integrals.
    """
    for argument, result in ("first", first), ("second", second):
        if not isinstance(result, HorizonResult | Integral):
            advice = " Compare their `results` one landmark at a time." * hasattr(result, "landmarks")
            raise InputError(
                f"must be a result at horizons or an integral, not a {type(result).__name__}.{advice}",
                argument,
            )
    if difference := _difference(first, second):
        raise InputError(f"These results cannot be compared: {difference}. Only the score may differ.")
    return Comparison(first, second)


def _same(left: Array | None, right: Array | None) -> bool:
    if left is None or right is None:
        return left is right
    return left.shape == right.shape and bool(np.all((left == right) | ((left != left) & (right != right))))


def _same_columns(left: Cohort | None, right: Cohort | None, names: tuple[str, ...]) -> bool:
    return all(_same(getattr(left, name, None), getattr(right, name, None)) for name in names)


def _difference(first: Estimates, second: Estimates) -> str | None:
    left, right = first._request, second._request
    if first._engine.exact != second._engine.exact:
        return "one is from the exact engine and one from the fast"
    for name, one, other in zip(left.estimand._fields, left.estimand, right.estimand, strict=True):
        if one != other and name not in ("conditioned_on", "censored"):
            return f"their estimands differ in {name}, {show(one)} against {show(other)}"
    if not _same(left.horizons, right.horizons):
        return "their horizons differ"
    if not _same_columns(left.cohort, right.cohort, _SUBJECTS):
        return "their subjects differ in times, statuses, sampling weights or order"
    inputs = _CENSORING + ("strata",) * (left.estimand.censoring != "imputed")
    if not _same_columns(left.cohort, right.cohort, inputs) or not _same_columns(
        left.censoring_sample, right.censoring_sample, _SUBJECTS
    ):
        return "their censoring models differ"
    if isinstance(first, Integral) and isinstance(second, Integral):
        alike = first.range == second.range and _same(first._weights, second._weights)
        return None if alike else "they are integrated with different weights"
    return "only one is integrated" if Integral in (type(first), type(second)) else None


class Comparison(Estimates):
    """The difference between two results, with its interval and p-value."""

    _key, _label, _methods = "difference", "Difference", ("wilson", "wald")

    def __init__(self, first: Estimates, second: Estimates) -> None:
        self._engine, self._request, self._single = first._engine, first._request, first._single
        self._first, self._second = first, second
        self._values = self._engine.combine(_FIRST_LESS_SECOND, (first._values, second._values))
        self._values[(first._values != first._values) | (second._values != second._values)] = math.nan

    def _derivative(self, k: int) -> Array:
        pair = self._first._derivative(k), self._second._derivative(k)
        return np.asarray(self._engine.combine(_FIRST_LESS_SECOND, pair))

    def _refitted(self, subjects: Array) -> Self:
        return type(self)(self._first._refitted(subjects), self._second._refitted(subjects))

    def _row_names(self) -> list[str]:
        return self._first._row_names()

    @property
    def _work(self) -> int:
        return self._first._work

    def _why_no_uncertainty(self) -> str | None:
        return self._first._why_no_uncertainty()

    @cached_property
    def _group_sizes(self) -> Array:
        return self._first._group_sizes

    @cached_property
    def _pair(self) -> wilson.Pair:
        errors = self._first._float_errors, self._second._float_errors, self._float_errors
        return wilson.pair(self._first._proportion, self._second._proportion, errors)

    def _default_limits(self, critical: float) -> tuple[Array, Array]:
        return wilson.difference_limits(self._pair, critical)

    def _why_lacking(self, figures: Array) -> list[str]:
        lacking = np.isnan(figures) & ~np.isnan(self._values.astype(float))
        reasons = {NO_TEST_WITH_ONE: self._too_few, NO_TEST_WITHOUT_SPREAD: ~self._too_few}
        return [reason for reason, where in reasons.items() if np.any(lacking & where)]

    @cached_property
    def _pvalues(self) -> Array:
        return wilson.difference_p(self._pair)

    @cached_property
    def _adjusted(self) -> Array:
        tests = np.count_nonzero(~np.isnan(self._pvalues))
        if tests < 2:
            return self._pvalues
        deviations = np.sort(self._largest_deviations(rng=0))
        simulated = 1 - deviations.searchsorted(intervals.normal_deviates(self._pvalues)) / len(deviations)
        # Šidák's bound holds for any correlation, and takes over where the draws are too few to resolve.
        sidak = -np.expm1(tests * np.log1p(-np.minimum(self._pvalues, 1 - 1e-16)))
        return np.asarray(
            np.where(simulated * len(deviations) < 10, sidak, np.clip(simulated, self._pvalues, sidak))
        )

    def _tested(self, pvalues: Array) -> Any:
        for reason in self._why_lacking(pvalues):
            warnings.warn(reason, stacklevel=3)
        return shaped(pvalues, self._single)

    @property
    def pvalue(self) -> Any:
        """The two-sided p-value for no difference: under 0.05 just when the default 95% interval excludes 0.

        It is NaN, and a warning says why, with a single case or control, or for scores that never differ.
        """
        return self._tested(self._pvalues)

    @property
    def adjusted_pvalue(self) -> Any:
        """The p-values adjusted across the horizons, by the largest |z| under seeded Gaussian multipliers."""
        return self._tested(self._adjusted)

    def plot(self, *, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the difference by horizon, with its band. Needs matplotlib."""
        from tdauc.results import plots

        return plots.difference(self, ax=ax, **options)

    def _shown_tests(self) -> dict[str, Array]:
        tested, missing = self._shows_errors, np.full(len(self._values), math.nan)
        tests = {"pvalue": self._pvalues if tested else missing}
        if 1 < len(self._values) <= MOST_BAND_HORIZONS:
            tests["adjusted_pvalue"] = self._adjusted if tested else missing
        return tests

    def _row_keys(self) -> Columns:
        return self._first._row_keys()

    def _row_details(self) -> Columns:
        return {name: jsonable_column(p) for name, p in self._shown_tests().items()}

    def summary(self) -> Summary:
        uncertainty, notes = self._unasked_uncertainty()
        names, tests = self._row_names(), self._shown_tests()
        rows = [
            [
                names[k],
                *self._estimate_cells(k, uncertainty[k]),
                *(p_value(p[k]) for p in tests.values()),
            ]
            for k in shown_rows(len(names))
        ]
        header = ["Horizon", *self._estimate_header(), "p", "Adjusted p"][: len(rows[0])]
        if self.estimand.measure == "binary":
            header, rows = header[1:], [row[1:] for row in rows]
        facts = wording.facts(self._request) + (
            self._first._facts() if isinstance(self._first, Integral) else []
        )
        return Summary(f"{wording.title(self.estimand)}: first − second", facts, [Table(header, rows)], notes)
