"""Results at one horizon, with a row for each threshold, cut-off, group or predicted risk."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from tdauc.diagnosis.findings import Findings
from tdauc.fitting.horizons import AtHorizons
from tdauc.fitting.statistic import read_only
from tdauc.messages import Message
from tdauc.numeric import Array, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Summary, Table, decimals, jsonable_column
from tdauc.presentation.estimates import Figures, horizon_cells
from tdauc.results.comparison import Comparison, compare
from tdauc.results.diagnostics import Diagnostics
from tdauc.results.estimates import Estimates, describe


class PointsResult(Estimates[AtHorizons]):
    """Estimates at one horizon, with a row a point. A band covers all the points at once."""

    @property
    def horizon(self) -> Any:
        """The horizon as it was given, counted from the landmark."""
        return self.statistic.request.horizons.item(0)

    @property
    def points(self) -> Any:
        """The threshold, the cut-off or the predicted risk of each row."""
        return self.statistic.shaped(self.statistic.request.points.at)

    @property
    def reasons(self) -> Any:
        """For each row, why its estimate is undefined, or None if it is defined."""
        return self.statistic.reason(0) if self.statistic.single else self.statistic.reasons()

    @cached_property
    def diagnostics(self) -> Diagnostics:
        """The counts and weights at the horizon, and what needs attention."""
        return Diagnostics(
            Findings(self.statistic.ask(self.statistic.request.only([0])._replace(single=True)))
        )

    def plot(self, *, ax: Any = None, **options: Any) -> Any:
        """Draw the estimates with their band. It takes `label`, `interval` and `level`. Needs matplotlib."""
        from tdauc.results.drawing import by_horizon

        measure = self.statistic.request.measure
        return by_horizon(self.inference, measure.axis, measure.null, ax, **options)

    def _beside(self) -> dict[str, Array]:
        return {}

    def to_dict(self) -> dict[str, Any]:
        details = {name: jsonable_column(column) for name, column in self._beside().items()}
        return describe(self, details | {"undefined": self.statistic.reasons()})

    def summary(self) -> Summary:
        statistic, rows = self.statistic, list(shown_rows(len(self.statistic.values)))
        inference = (
            self.inference if len(rows) == len(statistic.values) else self.inference.only(np.array(rows))
        )
        shown = inference.shown()
        cells = horizon_cells(statistic.keys(), rows)
        cells |= Figures(statistic.values[rows], *shown[:3]).cells(statistic.label, range(len(rows)))
        for name, column in self._beside().items():
            written = (
                f"{value:,}" if column.dtype.kind == "i" else decimals(value) for value in column[rows]
            )
            cells[name.replace("_", " ").capitalize()] = list(written)
        notes = [
            *dict.fromkeys(filter(None, map(statistic.reason, rows))),
            *self.diagnostics.warnings,
            *shown.notes,
        ]
        if len(rows) < len(statistic.values):
            notes.append(Message("some-points", shown=len(rows), count=len(statistic.values)))
        return Summary(
            wording.title(statistic.request), wording.facts(statistic.request), [Table.of(cells)], notes
        )


class NetBenefit(PointsResult):
    """The net benefit of treating those whose predicted risk is above each threshold."""

    @property
    def thresholds(self) -> Any:
        """The thresholds as they were given."""
        return self.points

    @cached_property
    def _treating_all(self) -> PointsResult:
        request = self.statistic.request
        certain = replace(request.cohort, score=request.cohort.score * 0 + 1)
        return PointsResult(AtHorizons(request._replace(cohort=certain)))

    @property
    def treat_all(self) -> Any:
        """The net benefit of treating everyone, at each threshold."""
        return self._treating_all.estimate

    @property
    def treat_none(self) -> Any:
        """That of treating nobody, which is 0."""
        return self.statistic.shaped(self.statistic.request.points.at * 0)

    def versus_treat_all(self) -> Comparison:
        """The gain over treating everyone, with its interval and test."""
        return compare(self, self._treating_all)

    def _beside(self) -> dict[str, Array]:
        return {"treat_all": np.atleast_1d(self.treat_all), "treat_none": np.atleast_1d(self.treat_none)}

    def plot(
        self,
        *,
        ax: Any = None,
        label: str | None = None,
        interval: Any = "pointwise",
        level: float = 0.95,
        **style: Any,
    ) -> Any:
        """Draw the decision curve, with treat-all and treat-none. Needs matplotlib."""
        from tdauc.presentation.plots.validation import decision
        from tdauc.results.drawing import series_of

        series = series_of(self.inference, label, interval, level)
        return decision(series, self._treating_all.statistic.floats, ax, **style)


class RiskGroups(PointsResult):
    """The observed risk within quantile groups of the predicted risk. Tied risks stay together."""

    @cached_property
    def _members(self) -> list[Array]:
        request = self.statistic.request
        return [
            np.flatnonzero(request.points.holds(request.cohort.score, k)) for k in range(len(request.ends))
        ]

    @property
    def points(self) -> Any:
        """The highest predicted risk in each group."""
        return self.statistic.keys()["risk_up_to"]

    @property
    def subjects(self) -> Array:
        """How many subjects are in each group."""
        return read_only(np.array(list(map(len, self._members))))

    @property
    def predicted(self) -> Array:
        """The mean predicted risk in each group."""
        cohort = self.statistic.request.cohort
        weight = cohort.score * 0 + 1 if cohort.weight is None else cohort.weight
        means = [cohort.score[m] @ weight[m] / weight[m].sum() if len(m) else np.nan for m in self._members]
        return read_only(self.statistic.array(means))

    def _beside(self) -> dict[str, Array]:
        return {"predicted": self.predicted, "subjects": self.subjects}
