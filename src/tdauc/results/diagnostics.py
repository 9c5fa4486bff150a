"""The counts and weights behind a result, and plain warnings about them."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tdauc.engines import HEAVIEST, WeightSummary
from tdauc.estimand.numbers import Array, show
from tdauc.estimand.request import WEIGHTLESS
from tdauc.results import balance, wording
from tdauc.results.concerns import find_concerns
from tdauc.results.display import (
    Displayed,
    Summary,
    Table,
    as_rows,
    decimals,
    is_nan,
    jsonable_column,
    p_value,
    shown_rows,
)
from tdauc.results.estimates import shaped
from tdauc.results.horizons import HorizonResult
from tdauc.results.intervals import two_sided_p

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Weights(NamedTuple):
    """The weights a and b, with one entry for each row of the input and 0 for those with no such role."""

    case: Array
    control: Array


class Diagnostics(Displayed):
    """What lies behind each estimate. Every figure is shaped like the horizons."""

    def __init__(self, result: HorizonResult) -> None:
        self._result = result
        self._summaries: dict[int, WeightSummary] = {}

    def _shaped(self, values: Array) -> Any:
        return shaped(values, self._result._single)

    def _summarise(self, rows: Any) -> list[WeightSummary]:
        result = self._result

        def summary(place: int) -> WeightSummary:
            if (k := rows[place]) not in self._summaries:
                undefined = is_nan(result._values[k])
                self._summaries[k] = (
                    WeightSummary(*[math.nan] * len(WeightSummary._fields))
                    if undefined
                    else result._engine.weight_summary(result._fit, result._place(k))
                )
            return self._summaries[k]

        return result._engine.map(summary, range(len(rows)), result._request.cohort.size)

    def _of_weights(self, name: str) -> Any:
        summaries = self._summarise(range(len(self._result._values)))
        return self._shaped(self._result._array([getattr(summary, name) for summary in summaries]))

    @property
    def cases(self) -> Any:
        """How many subjects are cases."""
        return self._shaped(self._result._counts.cases)

    @property
    def controls(self) -> Any:
        """How many are controls. Non-case controls include the competing events."""
        return self._shaped(self._result._counts.controls)

    @property
    def competing(self) -> Any:
        """How many have had a competing event."""
        return self._shaped(self._result._counts.competing)

    @property
    def censored(self) -> Any:
        """How many were censored too early for their role to be known."""
        return self._shaped(self._result._counts.censored)

    @property
    def at_risk(self) -> Any:
        """How many are still followed."""
        return self._shaped(self._result._counts.at_risk)

    @property
    def excluded(self) -> Any:
        """How many are outside the population at the landmark or the origin."""
        count = sum(count for reason, count in self._result._request.left_out if reason != WEIGHTLESS)
        return self._shaped(np.full(len(self._result._values), count))

    @property
    def smallest_g(self) -> Any:
        """The smallest G of any case or control, before truncation."""
        return self._of_weights("smallest_g")

    @property
    def largest_weight(self) -> Any:
        """The largest a or b."""
        return self._of_weights("largest_weight")

    @property
    def heaviest_share(self) -> Any:
        """The share of a group's weight held by its five heaviest, in the group where that is larger."""
        return self._of_weights("heaviest_share")

    @property
    def effective_cases(self) -> Any:
        """The cases' effective sample size, (Σ a)² / Σ a²."""
        return self._of_weights("effective_cases")

    @property
    def effective_controls(self) -> Any:
        """The controls' effective sample size, (Σ b)² / Σ b²."""
        return self._of_weights("effective_controls")

    @cached_property
    def _totals(self) -> Array:
        result = self._result
        if not result._request.weighs_competing:
            return np.full(len(result._values), math.nan)
        return result._at_defined(lambda: result._engine.total_weight(balance.everyone(result._fit)))

    @property
    def total_weight(self) -> Any:
        """Σ (a + b) / N, with b for every non-case. It is 1, or near it, if the censoring model fits."""
        return self._shaped(self._totals)

    @cached_property
    def _pvalues(self) -> Array:
        result = self._result
        chi_square = result._at_defined(lambda: result._engine.censoring_chi_square(result._fit))
        return two_sided_p(np.sqrt(chi_square.astype(float)))

    @property
    def censoring_pvalue(self) -> Any:
        """A log-rank test for a trend in censoring before τ with the score's rank, within any strata."""
        return self._shaped(self._pvalues)

    def weights(self, horizon: Any = None) -> Weights:
        """The weights at one of the horizons, which may be left out if there is only one."""
        result, request = self._result, self._result._request
        weights = np.zeros((2, request.input_rows), dtype=result._values.dtype)
        rows = slice(None) if request.cohort.rows is None else request.cohort.rows
        weights[:, rows] = result._engine.weights(result._fit, result._place(result._find(horizon)))
        return Weights(*weights)

    def plot(self, horizon: Any = None, *, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the weights at one of the horizons. Needs matplotlib."""
        from tdauc.results import plots

        return plots.weights(self._result, horizon, ax=ax, **options)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """One line for each thing that needs attention at the horizons that print. Healthy data have none."""
        return tuple(find_concerns(self, np.arange(len(self._result._values))))

    def to_dict(self) -> dict[str, Any]:
        """The `rows` and the `warnings`, ready for JSON."""
        names = (
            "cases",
            "controls",
            "competing",
            "censored",
            "excluded",
            *WeightSummary._fields,
            "total_weight",
            "censoring_pvalue",
        )
        columns = {"horizon": self._result._request.horizons} | {
            n: np.atleast_1d(getattr(self, n)) for n in names
        }
        if self._result.estimand.measure == "binary":
            del columns["horizon"]
        rows = as_rows({name: jsonable_column(column) for name, column in columns.items()})
        return {"rows": rows, "warnings": list(self.warnings)}

    def summary(self) -> Summary:
        result, rows = self._result, shown_rows(len(self._result._values))
        horizons, excluded = result._request.horizons, np.atleast_1d(self.excluded)
        counts = Table(
            ["Horizon", "Cases", "Controls", "Competing", "Censored", "Excluded"],
            [
                [show(horizons[k]), *(f"{column[k]:,}" for column in (*result._counts[:4], excluded))]
                for k in rows
            ],
        )
        weights = Table(
            ["Horizon", "Smallest G", "Largest weight", f"Share of top {HEAVIEST}", "Effective cases",
             "Effective controls", "Total / N", "Censoring p"],
            [
                [show(horizons[k]), *map(decimals, summary, (4, 2, 3, 1, 1), strict=True),
                 decimals(self._totals[k], 3), p_value(self._pvalues[k])]
                for k, summary in zip(rows, self._summarise(rows), strict=True)
            ],
        )  # fmt: skip
        return Summary(
            f"{wording.title(result.estimand)}: diagnostics",
            [],
            [wording.timed(result.estimand, t) for t in (counts, weights)],
            self.warnings,
        )
