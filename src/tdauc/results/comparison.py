"""The paired difference between two results on the same subjects."""

import math
import warnings
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.fitting.difference import Difference, require_paired
from tdauc.fitting.integral import Integrated
from tdauc.inference.paired import PairedInference
from tdauc.inference.uncertainty import MOST_BAND_HORIZONS
from tdauc.numeric import Array, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Summary, Table, jsonable_column, p_value
from tdauc.presentation.estimates import Figures, horizon_cells
from tdauc.results.estimates import Estimates, describe
from tdauc.results.integral import integral_facts


def compare(first: Estimates[Any], second: Estimates[Any]) -> Comparison:
    """The difference `first − second` between two scores' results, with its paired test.

    Both must come from the same engine, subjects, row order, horizons and options. They may be results at
    horizons, or integrals.
    """
    for argument, result in ("first", first), ("second", second):
        if not isinstance(result, Estimates) or isinstance(result, Comparison):
            code = "landmarks-one-by-one" if hasattr(result, "landmarks") else "not-a-result"
            raise InputError(code, argument, kind=type(result).__name__)
    require_paired(first.statistic, second.statistic)
    inference = PairedInference(first.inference, second.inference)
    return Comparison(inference.statistic, inference)


class Comparison(Estimates[Difference]):
    """The difference between two results, with its interval and p-value."""

    inference: PairedInference

    def _tested(self, pvalues: Array) -> Any:
        for reason in self.inference.why_lacking(pvalues):
            warnings.warn(reason, stacklevel=3)
        return self.statistic.shaped(pvalues)

    @property
    def pvalue(self) -> Any:
        """The two-sided p-value for no difference: under 0.05 just when the default 95% interval excludes 0.

        It is NaN, and a warning says why, with a single case or control, or for scores that never differ.
        """
        return self._tested(self.inference.pvalues)

    @property
    def adjusted_pvalue(self) -> Any:
        """The p-values adjusted across the horizons, by the largest |z| under seeded Gaussian multipliers."""
        return self._tested(self.inference.adjusted_pvalues)

    def plot(self, *, ax: Any = None, **options: Any) -> Any:
        """Draw the difference by horizon, with the options of a result's `plot`. Needs matplotlib."""
        from tdauc.results.drawing import by_horizon

        return by_horizon(
            self.inference, f"{self.statistic.request.measure.axis} difference", 0, ax, **options
        )

    def _shown_tests(self) -> dict[str, Array]:
        count = len(self.statistic.values)
        tested, missing = self.inference.shown().any, np.full(count, math.nan)
        tests = {"pvalue": self.inference.pvalues if tested else missing}
        if 1 < count <= MOST_BAND_HORIZONS:
            tests["adjusted_pvalue"] = self.inference.adjusted_pvalues if tested else missing
        return tests

    def to_dict(self) -> dict[str, Any]:
        return describe(self, {name: jsonable_column(p) for name, p in self._shown_tests().items()})

    def summary(self) -> Summary:
        statistic, shown, rows = (
            self.statistic,
            self.inference.shown(),
            shown_rows(len(self.statistic.values)),
        )
        cells = horizon_cells(statistic.keys(), rows) | Figures(statistic.values, *shown[:3]).cells(
            statistic.label, rows
        )
        for heading, pvalues in zip(("p", "Adjusted p"), self._shown_tests().values(), strict=False):
            cells[heading] = [p_value(pvalues[k]) for k in rows]
        more = integral_facts(statistic.first) if isinstance(statistic.first, Integrated) else []
        title = f"{wording.title(statistic.request)}: first − second"
        return Summary(title, [*wording.facts(statistic.request), *more], [Table.of(cells)], shown.notes)
