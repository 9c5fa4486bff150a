"""The figures that describe the weights and the censoring, worked out when they are first asked for."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tdauc.engines import WeightSummary
from tdauc.fitting.balance import total_weight
from tdauc.fitting.horizons import AtHorizons
from tdauc.inference.normal import two_sided_p
from tdauc.numeric import Array, is_nan

_UNDEFINED = WeightSummary(*[math.nan] * len(WeightSummary._fields))


class Findings:
    def __init__(self, statistic: AtHorizons) -> None:
        self.statistic = statistic
        self._summaries: dict[int, WeightSummary] = {}

    def summaries(self, rows: Sequence[int]) -> list[WeightSummary]:
        statistic, engine = self.statistic, self.statistic.engine

        def summary(k: int) -> WeightSummary:
            if k not in self._summaries and not is_nan(statistic.values[k]):
                self._summaries[k] = engine.diagnostics.weight_summary(statistic.fit, statistic.place(k))
            return self._summaries.get(k, _UNDEFINED)

        return list(engine.influence.each(summary, rows, statistic.request.cohort.size))

    @cached_property
    def totals(self) -> Array:
        return self.statistic.at_defined(lambda: total_weight(self.statistic.engine, self.statistic.fit))

    @cached_property
    def pvalues(self) -> Array:
        statistic = self.statistic
        chi_square = statistic.at_defined(
            lambda: statistic.engine.diagnostics.censoring_chi_square(statistic.fit)
        )
        return two_sided_p(np.sqrt(chi_square.astype(float)))
