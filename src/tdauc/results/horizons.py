"""Results with one estimate at each horizon."""

from functools import cached_property
from typing import Any

import numpy as np

from tdauc.diagnosis.findings import Findings
from tdauc.fitting.horizons import AtHorizons
from tdauc.messages import Message
from tdauc.numeric import MOST_ROWS, Array, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Summary, Table, decimals, jsonable_column
from tdauc.presentation.estimates import Figures, count_cells, horizon_cells
from tdauc.results.diagnostics import Diagnostics
from tdauc.results.estimates import Estimates, describe


class HorizonResult(Estimates[AtHorizons]):
    """Estimates at the horizons of one request."""

    @property
    def horizons(self) -> Any:
        """The horizons as they were given, counted from the landmark."""
        return self.statistic.shaped(self.statistic.request.horizons)

    @property
    def reasons(self) -> Any:
        """For each horizon, why its estimate is undefined, or None if it is defined."""
        return self.statistic.reason(0) if self.statistic.single else self.statistic.reasons()

    @cached_property
    def diagnostics(self) -> Diagnostics:
        """The counts and weights behind each estimate, and what needs attention."""
        return Diagnostics(Findings(self.statistic))

    def plot(self, *, ax: Any = None, **options: Any) -> Any:
        """Draw the estimates by horizon, and return the axes. Needs matplotlib.

        Args:
            ax: Where to draw. Drawing again on the same axes adds a model in the next colour.
            **options: `label`, the model's name in the legend. `interval`: "band" (the default), "pointwise",
                this result's bootstrap, or None. `level`. `at_risk`, for the numbers beneath the axis.
                `unit`, such as "months". Any others, such as `color`, go to the line.
        """
        from tdauc.results.drawing import by_horizon

        measure = self.statistic.request.measure
        return by_horizon(self.inference, measure.axis, measure.null, ax, **options)

    def _counts(self) -> dict[str, Array]:
        return {name: getattr(self.statistic.counts, name) for name in self.statistic.request.measure.counts}

    def _beside(self) -> dict[str, tuple[str, Array]]:
        """The measure's further figures, by their key: each with its heading."""
        beside = self.statistic.request.measure.beside
        return {key: (heading, self.statistic.of(module)) for key, (heading, module) in beside.items()}

    def to_dict(self) -> dict[str, Any]:
        details = {name: jsonable_column(column) for name, column in self._counts().items()}
        details["undefined"] = self.statistic.reasons()
        details |= {key: jsonable_column(values) for key, (_, values) in self._beside().items()}
        return describe(self, details)

    def summary(self) -> Summary:
        statistic, rows = self.statistic, shown_rows(len(self.statistic.values))
        if len(statistic.values) > MOST_ROWS:
            # Only the rows that print need their standard errors and counts.
            part = self.inference.only(np.array(rows))
            summary = HorizonResult(part.statistic, part).summary()
            note = Message("some-horizons", shown=len(rows), count=len(statistic.values))
            return summary._replace(notes=[*summary.notes, note])
        shown, keys, counts = self.inference.shown(), statistic.keys(), self._counts()
        if not self.estimand.competing:
            counts.pop("competing", None)
        cells = horizon_cells(keys, rows) | Figures(statistic.values, *shown[:3]).cells(statistic.label, rows)
        cells |= {heading: list(map(decimals, values)) for heading, values in self._beside().values()}
        if keys.pop("horizon", None) is not None and keys:
            cells["Event times"] = horizon_cells(keys, rows)["Horizon"]
        return Summary(
            wording.title(statistic.request),
            wording.facts(statistic.request),
            [Table.of(cells | count_cells(counts, rows))],
            [*filter(None, self.statistic.reasons()), *self.diagnostics.warnings, *shown.notes],
        )
