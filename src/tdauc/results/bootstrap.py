"""A result's bootstrap replicates."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tdauc.fitting.statistic import Statistic, read_only
from tdauc.inference.normal import Interval, read_level
from tdauc.messages import Message
from tdauc.numeric import Array, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table
from tdauc.presentation.estimates import Figures, count_cells, horizon_cells


class Bootstrap(Displayed):
    """A result's replicates, and what they say about its uncertainty."""

    statistic: Statistic

    def __init__(self, statistic: Statistic, replicates: Array) -> None:
        vars(self).update(statistic=statistic)
        self._replicates = replicates

    def _over_defined(self, function: Callable[[Array], Any]) -> Any:
        columns = (column[~np.isnan(column)] for column in self._replicates.T)
        return self.statistic.shaped(np.array([function(c) if len(c) > 1 else np.nan for c in columns]))

    @property
    def estimate(self) -> Any:
        """The estimate on the cohort itself."""
        return self.statistic.shaped(self.statistic.values)

    @property
    def replicates(self) -> Any:
        """The estimates, with a row a replicate and a column a horizon, and NaN where undefined."""
        return read_only(self._replicates[:, 0] if self.statistic.single else self._replicates)

    @property
    def undefined(self) -> Any:
        """How many replicates had no estimate. The standard error and the interval rest on the others."""
        return self.statistic.shaped(np.isnan(self._replicates).sum(axis=0))

    @property
    def standard_error(self) -> Any:
        """The standard deviation of the replicates."""
        return self._over_defined(lambda column: column.std(ddof=1))

    def confidence_interval(self, level: float = 0.95) -> Interval:
        """The percentile interval, `low, high`."""
        tail = (1 - read_level(level)) / 2
        return Interval(*(self._over_defined(lambda c, q=q: np.quantile(c, q)) for q in (tail, 1 - tail)))  # type: ignore[misc]

    def summary(self) -> Summary:
        statistic, rows = self.statistic, shown_rows(len(self.statistic.values))
        *uncertainty, undefined = np.atleast_1d(
            self.standard_error, *self.confidence_interval(), self.undefined
        )
        figures = Figures(statistic.floats, *uncertainty).cells(
            statistic.label, rows, "95% percentile interval"
        )
        return Summary(
            f"{wording.title(statistic.request)}: bootstrap of {len(self._replicates):,} replicates",
            wording.facts(statistic.request),
            [
                Table.of(
                    horizon_cells(statistic.keys(), rows)
                    | figures
                    | count_cells({"undefined": undefined}, rows)
                )
            ],
            [Message("undefined-replicates", count=undefined.max())] if undefined.any() else [],
        )
