"""The counts and weights behind a result, and plain warnings about them."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tdauc.diagnosis.concerns import find_concerns
from tdauc.diagnosis.findings import Findings
from tdauc.engines import HEAVIEST, WeightSummary
from tdauc.estimand.reading import WEIGHTLESS
from tdauc.messages import Message
from tdauc.numeric import Array, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table, as_rows, decimals, jsonable_column, p_value
from tdauc.presentation.estimates import count_cells, horizon_cells

_COUNTS = "cases", "controls", "competing", "censored", "excluded"
_PLACES = {
    "Smallest G": 4,
    "Largest weight": 2,
    f"Share of top {HEAVIEST}": 3,
    "Effective cases": 1,
    "Effective controls": 1,
}


class Weights(NamedTuple):
    """The weights a and b, with one entry for each row of the input and 0 for those with no such role."""

    case: Array
    control: Array


class Diagnostics(Displayed):
    """What lies behind each estimate. Every figure is shaped like the horizons."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._statistic, self._shaped = (
            findings,
            findings.statistic,
            findings.statistic.shaped,
        )

    def _of_weights(self, name: str) -> Any:
        summaries = self._findings.summaries(range(len(self._statistic.values)))
        return self._shaped(self._statistic.array([getattr(summary, name) for summary in summaries]))

    @property
    def cases(self) -> Any:
        """How many subjects are cases."""
        return self._shaped(self._statistic.counts.cases)

    @property
    def controls(self) -> Any:
        """How many are controls. Non-case controls include the competing events."""
        return self._shaped(self._statistic.counts.controls)

    @property
    def competing(self) -> Any:
        """How many have had a competing event."""
        return self._shaped(self._statistic.counts.competing)

    @property
    def censored(self) -> Any:
        """How many were censored too early for their role to be known."""
        return self._shaped(self._statistic.counts.censored)

    @property
    def at_risk(self) -> Any:
        """How many are still followed."""
        return self._shaped(self._statistic.counts.at_risk)

    @property
    def excluded(self) -> Any:
        """How many are outside the population at the landmark or the origin."""
        count = sum(count for reason, count in self._statistic.request.left_out if reason != WEIGHTLESS)
        return self._shaped(np.full(len(self._statistic.values), count))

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

    @property
    def total_weight(self) -> Any:
        """Σ (a + b) / N, with b for every non-case. It is 1, or near it, if the censoring model fits."""
        return self._shaped(self._findings.totals)

    @property
    def censoring_pvalue(self) -> Any:
        """A log-rank test for a trend in censoring before τ with the score's rank, within any strata."""
        return self._shaped(self._findings.pvalues)

    def weights(self, horizon: Any = None) -> Weights:
        """The weights at one of the horizons, which may be left out if there is only one."""
        statistic, request = self._statistic, self._statistic.request
        weights = np.zeros((2, request.input_rows), dtype=statistic.values.dtype)
        rows = slice(None) if request.cohort.rows is None else request.cohort.rows
        weights[:, rows] = statistic.weights(statistic.find(horizon))
        return Weights(*weights)

    def plot(self, horizon: Any = None, *, ax: Any = None, **options: Any) -> Any:
        """Draw the weights at one of the horizons, against the observed times. Needs matplotlib."""
        from tdauc.presentation.plots.snapshots import weights

        k, request = self._statistic.find(horizon), self._statistic.request
        x, end = (request.cohort.time, request.ends[k]) if request.timed else (request.cohort.score, None)
        return weights(x.astype(float), self._statistic.weights(k), end, ax, **options)

    @cached_property
    def warnings(self) -> tuple[Message, ...]:
        """One line for each thing that needs attention at the horizons that print. Healthy data have none."""
        return tuple(find_concerns(self._findings, np.arange(len(self._statistic.values))))

    def _columns(self, *names: str) -> dict[str, Array]:
        return {name: np.atleast_1d(getattr(self, name)) for name in names}

    def to_dict(self) -> dict[str, Any]:
        """The `rows` and the `warnings`, ready for JSON."""
        columns = {"horizon": self._statistic.request.horizons} if self._statistic.keys() else {}
        columns |= self._columns(*_COUNTS, *WeightSummary._fields, "total_weight", "censoring_pvalue")
        rows = as_rows({name: jsonable_column(column) for name, column in columns.items()})
        return {"rows": rows, "warnings": list(self.warnings)}

    def summary(self) -> Summary:
        findings, rows = self._findings, shown_rows(len(self._statistic.values))
        horizons = horizon_cells(self._statistic.keys(), rows)
        figures = zip(_PLACES.items(), zip(*findings.summaries(rows), strict=True), strict=True)
        weights = {
            heading: [decimals(value, places) for value in values] for (heading, places), values in figures
        }
        weights["Total / N"] = [decimals(findings.totals[k], 3) for k in rows]
        weights["Censoring p"] = [p_value(findings.pvalues[k]) for k in rows]
        tables = [
            Table.of(horizons | cells) for cells in (count_cells(self._columns(*_COUNTS), rows), weights)
        ]
        return Summary(f"{wording.title(self._statistic.request)}: diagnostics", [], tables, self.warnings)
