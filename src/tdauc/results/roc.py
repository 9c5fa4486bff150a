"""The ROC curve at one horizon."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tdauc.estimand.arrays import as_array, comparable
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array, Number, show
from tdauc.estimand.reader import Reader
from tdauc.results import wording
from tdauc.results.display import Displayed, Summary, Table, decimals, shown_rows
from tdauc.results.estimates import shaped
from tdauc.results.horizons import HorizonResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NO_G_FOR_COMPETING = (
    "The predictive values need G(Y−) for the competing events too. Give it in `before_event`."
)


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

    def __init__(self, result: HorizonResult, k: int) -> None:
        self._result, self._k = result, k
        place = result._place(k)
        engine, fit, estimand = result._engine, result._fit, result.estimand
        self._own = self._everyone = engine.roc(fit, place)
        if not estimand.competing_are_controls and (estimand.competing or estimand.censoring == "imputed"):
            self._everyone = engine.roc(fit.asked(fit.request.over_everyone()), place)
        self._scores = self._own[0]

    def _at(self, cutoffs: Array, single: bool) -> OperatingPoint:
        def read(table: tuple[Array, ...], column: int) -> Array:
            scores, wanted = comparable([table[0], cutoffs])
            return np.asarray(table[column][scores.searchsorted(wanted, "right")])

        predictive = [read(self._everyone, column) for column in (3, 4)]
        if not self._result._request.weighs_competing:
            predictive = [np.full(len(cutoffs), math.nan)] * 2
        return OperatingPoint(
            *(shaped(c, single) for c in (read(self._own, 1), read(self._own, 2), *predictive))
        )

    @cached_property
    def _points(self) -> OperatingPoint:
        everyone_positive = [
            table[column][:1]
            for table, column in ((self._own, 1), (self._own, 2), (self._everyone, 3), (self._everyone, 4))
        ]
        if not self._result._request.weighs_competing:
            everyone_positive[2] = np.array([math.nan])
        columns = zip(everyone_positive, self._at(self._scores, single=False), strict=True)
        return OperatingPoint(*(shaped(np.concatenate(pair), single=False) for pair in columns))

    @property
    def horizon(self) -> Number:
        return self._result._request.horizons.item(self._k)

    @property
    def auc(self) -> Number:
        """The AUC, which is the trapezoid area under this curve."""
        return self._result._values.item(self._k)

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

    def at(self, cutoff: Any) -> OperatingPoint:
        """The four figures at any cut-off, or at each of a list of them."""
        given = as_array(cutoff, "cutoff")
        if given.ndim > 1:
            raise InputError("must be a number or a list of numbers.", "cutoff")
        wanted = Reader(exact=self._result._engine.exact).scores(given.reshape(-1), "cutoff")
        return self._at(wanted, single=given.ndim == 0)

    def plot(self, *, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve. Needs matplotlib."""
        from tdauc.results import plots

        return plots.roc(self, ax=ax, **options)

    def summary(self) -> Summary:
        cutoffs, request = self.cutoffs, self._result._request
        rows = [
            [show(cutoffs[at]), *(decimals(c[at]) for c in self._points)] for at in shown_rows(len(cutoffs))
        ]
        where = "" if request.estimand.measure == "binary" else f" at horizon {show(self.horizon)}"
        return Summary(
            f"ROC curve{where}, with an area of {decimals(self.auc)}",
            wording.facts(request),
            [Table(["Positive above", "Sensitivity", "Specificity", "PPV", "NPV"], rows)],
            [f"The table shows {len(rows)} of {len(cutoffs):,} cut-offs."] * (len(rows) < len(cutoffs))
            + ([] if request.weighs_competing else [NO_G_FOR_COMPETING]),
        )
