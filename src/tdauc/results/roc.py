"""The ROC curve at one horizon."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.measures.operating_point import NPV, PPV, SENSITIVITY, SPECIFICITY
from tdauc.estimand.points import Points
from tdauc.estimand.request import Request
from tdauc.fitting.horizons import AtHorizons
from tdauc.fitting.statistic import read_only
from tdauc.inputs.arrays import as_array, comparable
from tdauc.inputs.reader import Reader
from tdauc.messages import Message
from tdauc.numeric import Array, Number, show, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table, decimals
from tdauc.results.points import PointsResult


class OperatingPoint(NamedTuple):
    """How a rule that calls scores above a cut-off positive performs."""

    sensitivity: Any
    specificity: Any
    positive_predictive_value: Any
    negative_predictive_value: Any


class ROC(Displayed):
    """Sensitivity, specificity and predictive values at every cut-off, from the AUC's own weights.

    A score is positive if it is above the cut-off. The first point calls everyone positive and the last
    no case or control. The predictive values are over everyone, whatever the controls are: a competing event
    counts against a positive call. One is NaN where nobody gets its call.
    """

    def __init__(self, statistic: AtHorizons, k: int) -> None:
        self._statistic, self._request, self._k = statistic, statistic.request, k
        place, fit, roc = statistic.place(k), statistic.fit, statistic.engine.roc.roc
        self._scores, *own = everyone = roc(fit, place)
        estimand, censoring = fit.request.estimand, fit.request.censoring
        if not estimand.competing_are_controls and (estimand.competing or censoring.imputes):
            everyone = roc(fit.asked(fit.request.over_everyone()), place)
        predictive = everyone[3:] if censoring.weighs_competing else np.full((2, len(everyone[3])), math.nan)
        # Each figure with the scores at which it steps.
        self._steps = [(self._scores, column) for column in own[:2]] + [
            (everyone[0], column) for column in predictive
        ]

    def _at(self, cutoffs: Array) -> list[Array]:
        joined = ((comparable([scores, cutoffs]), column) for scores, column in self._steps)
        return [column[scores.searchsorted(wanted, "right")] for (scores, wanted), column in joined]

    @cached_property
    def _points(self) -> OperatingPoint:
        columns = zip(self._steps, self._at(self._scores), strict=True)
        return OperatingPoint(*(read_only(np.concatenate((first[:1], rest))) for (_, first), rest in columns))

    @property
    def horizon(self) -> Number:
        return self._request.horizons.item(self._k)

    @property
    def auc(self) -> Number:
        """The AUC, which is the trapezoid area under this curve."""
        return self._statistic.values.item(self._k)

    @property
    def cutoffs(self) -> Array:
        """−∞, and then each distinct score of a case or a control, rising."""
        return np.concatenate(comparable([np.array([-math.inf]), self._scores]))

    @property
    def sensitivity(self) -> Any:
        """Σ a·I(R > c) / Σ a at each cut-off c."""
        return self._points.sensitivity

    @property
    def specificity(self) -> Any:
        """Σ b·I(R ≤ c) / Σ b at each cut-off c."""
        return self._points.specificity

    @property
    def positive_predictive_value(self) -> Any:
        """Σ a·I(R > c) / Σ (a + b)·I(R > c), with b for every non-case."""
        return self._points.positive_predictive_value

    @property
    def negative_predictive_value(self) -> Any:
        """Σ b·I(R ≤ c) / Σ (a + b)·I(R ≤ c), with b for every non-case."""
        return self._points.negative_predictive_value

    def _read(self, cutoff: Any) -> tuple[Array, bool]:
        if (given := as_array(cutoff, "cutoff")).ndim > 1:
            raise InputError("not-numbers", "cutoff")
        return Reader(exact=self._request.exact).scores(given.reshape(-1), "cutoff"), not given.ndim

    def at(self, cutoff: Any) -> OperatingPoint:
        """The four figures at any cut-off, or at each of a list of them."""
        cutoffs, single = self._read(cutoff)
        return OperatingPoint(
            *(column.item() if single else read_only(column) for column in self._at(cutoffs))
        )

    def estimates(self, cutoff: Any) -> OperatingPoint:
        """The same four figures as results, each with its standard error, interval, plot and `compare`."""
        (cutoffs, single), own = self._read(cutoff), self._request.only([self._k])
        if not own.censoring.weighs_competing:
            raise UndefinedError("no-g-for-competing")
        everyone = own.over_everyone() if own.estimand.competing or own.censoring.imputes else own

        def result(request: Request, measure: Measure) -> PointsResult:
            asked = request.measuring(measure)._replace(starts=request.starts)
            return PointsResult(
                AtHorizons(asked.at_points(0, Points("cutoff", cutoffs))._replace(single=single))
            )

        return OperatingPoint(
            *map(result, (own, own, everyone, everyone), (SENSITIVITY, SPECIFICITY, PPV, NPV), strict=True)
        )

    def plot(self, *, ax: Any = None, label: str | None = None, **style: Any) -> Any:
        """Draw the curve, with its area in the legend. `style` goes to the line. Needs matplotlib."""
        from tdauc.presentation.plots.snapshots import roc

        if label is None and self._request.timed:
            label = f"Horizon {show(self.horizon)}"
        return roc(
            self.sensitivity.astype(float), self.specificity.astype(float), self.auc, label, ax, **style
        )

    def summary(self) -> Summary:
        cutoffs, request = self.cutoffs, self._request
        rows = [
            [show(cutoffs[at]), *(decimals(c[at]) for c in self._points)] for at in shown_rows(len(cutoffs))
        ]
        notes = (
            [Message("some-cutoffs", shown=len(rows), count=len(cutoffs))] if len(rows) < len(cutoffs) else []
        )
        where = f" at horizon {show(self.horizon)}" if request.timed else ""
        return Summary(
            f"ROC curve{where}, with an area of {decimals(self.auc)}",
            wording.facts(request),
            [Table(["Positive above", "Sensitivity", "Specificity", "PPV", "NPV"], rows)],
            notes if request.censoring.weighs_competing else [*notes, Message("no-g-for-competing")],
        )
