"""The results of the AUC estimators and their neighbours."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from tdauc.estimand.support import count_pairs
from tdauc.fitting.integral import over_grid, over_range
from tdauc.numeric import Array
from tdauc.results.explanation import Explanation
from tdauc.results.horizons import HorizonResult
from tdauc.results.integral import Integral
from tdauc.results.roc import ROC


class GridResult(HorizonResult):
    def integrate(self, weighting: Any = "uniform") -> Integral:
        """The weighted mean over this result's horizons, ∫ w·AUC / ∫ w.

        Args:
            weighting: "uniform", or a function w (in the exact engine, a sympy expression too), for the
                trapezoid rule; "early" and "late" for a w that falls to or rises from zero in a straight
                line; one number a horizon, for their weighted mean; or "events", for the mean weighted by
                the incidence since the previous horizon.
        """
        return Integral(partial(over_grid, self.statistic), weighting)


class PairsResult(HorizonResult):
    def roc(self, horizon: Any = None) -> ROC:
        """The ROC curve at one of the horizons, which may be left out if there is only one."""
        return ROC(self.statistic, self.statistic.find(horizon))

    def explain(self, horizon: Any = None) -> Explanation:
        """The calculation at one of the horizons as one would do it on paper, for up to 50 subjects."""
        self.statistic.place(k := self.statistic.find(horizon))
        return Explanation(self.statistic.request.only([k]))


class AUCResult(GridResult, PairsResult):
    """A time-dependent AUC at one or more horizons."""


class BinaryResult(PairsResult):
    """The AUC for a binary outcome."""

    def plot(self, **options: Any) -> Any:
        """Draw the ROC curve. Needs matplotlib."""
        return self.roc().plot(**options)


class CurveResult(PairsResult):
    """The AUC at every observed time where it is defined. It is constant between them."""

    def integrate(self, weighting: Any = "uniform", *, start: Any = None, stop: Any = None) -> Integral:
        """The weighted mean of the step function from `start` to `stop`, with no grid error.

        Args:
            weighting: As for a result of `auc`, but not one number a horizon. "events" weights the AUC at
                each event time in the range by the incidence at that time.
            start: The first horizon. It defaults to the first of the curve.
            stop: The last horizon. It defaults to the last of the curve.
        """
        return Integral(partial(over_range, self.statistic, start=start, stop=stop), weighting)


class BrierResult(GridResult):
    """The Brier score at one or more horizons. Lower is better."""

    @property
    def scaled(self) -> Any:
        """1 − Brier / Brier of the observed risk given to everyone. `scaled_brier` gives its interval."""
        return self.statistic.shaped(self.statistic.of("scaled_brier"))

    @property
    def observed_expected(self) -> Any:
        """The observed risk, Σ a / Σ (a + b), over the mean predicted risk. See `calibration` too."""
        return self.statistic.shaped(self.statistic.of("observed_expected"))


class WindowResult(HorizonResult):
    """The mean incident AUC over a window around each horizon."""

    @property
    def range(self) -> tuple[Any, Any]:
        """Where each window starts and stops. It is cut short at 0, and at the end of the follow-up."""
        keys = self.statistic.keys()
        return self.statistic.shaped(keys["start"]), self.statistic.shaped(keys["stop"])


class ConcordanceResult(HorizonResult):
    """Uno's, Harrell's or Antolini's concordance up to one or more horizons."""

    @property
    def pairs(self) -> Any:
        """How many pairs of a case and a control there are, whatever their weights."""
        return self.statistic.shaped(self._pair_counts["pairs"])

    @property
    def tied_pairs(self) -> Any:
        """How many of them have equal scores. Each counts ½, so curves on a coarse grid pull towards ½."""
        return self.statistic.shaped(self._pair_counts["tied_pairs"])

    @cached_property
    def _pair_counts(self) -> dict[str, Array]:
        request, tied = self.statistic.request, self.statistic.of("tied_pairs")
        defined = tied == tied
        return {
            "pairs": count_pairs(request) * defined,
            "tied_pairs": np.where(defined, tied, 0).astype(np.int64),
        }

    def _counts(self) -> dict[str, Array]:
        return super()._counts() | ({} if self.statistic.request.steps is None else self._pair_counts)
