"""The results of the AUC estimators and their neighbours."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tdauc.engines import Measure
from tdauc.estimand.cohort import TARGET
from tdauc.estimand.numbers import Array, fraction, show
from tdauc.estimand.support import event_times
from tdauc.estimand.windows import window_events
from tdauc.results.display import Columns, decimals, jsonable_column
from tdauc.results.estimates import shaped
from tdauc.results.horizons import HorizonResult

if TYPE_CHECKING:
    from tdauc.results.explanation import Explanation
    from tdauc.results.integral import Integral
    from tdauc.results.roc import ROC


class _Integrable(HorizonResult):
    def integrate(self, weighting: Any = "uniform") -> Integral:
        """The weighted mean over this result's horizons, ∫ w·AUC / ∫ w.

        Args:
            weighting: "uniform", or a function w (in the exact engine, a sympy expression too), for the
                trapezoid rule; "early" and "late" for a w that falls to or rises from zero in a straight
                line; one number a horizon, for their weighted mean; or "events", for the mean weighted by
                the incidence since the previous horizon.
        """
        from tdauc.results.integral import over_grid

        return over_grid(self, weighting)


class _Paired(HorizonResult):
    def roc(self, horizon: Any = None) -> ROC:
        """The ROC curve at one of the horizons, which may be left out if there is only one."""
        from tdauc.results.roc import ROC

        return ROC(self, self._find(horizon))

    def explain(self, horizon: Any = None) -> Explanation:
        """The calculation at one of the horizons as one would do it on paper, for up to 50 subjects."""
        from tdauc.results.explanation import Explanation

        k = self._find(horizon)
        self._place(k)
        return Explanation(self._request.only(np.array([k])))


class AUCResult(_Integrable, _Paired):
    """A time-dependent AUC at one or more horizons."""


class BinaryResult(_Paired):
    """The AUC for a binary outcome."""

    def _compute(self) -> Array:
        cohort = self._request.cohort
        return self._array([self._engine.pair_average(cohort.score, cohort.ending == TARGET, cohort.weight)])

    @cached_property
    def _counted(self) -> dict[str, Array]:
        return {"cases": self._counts.cases, "controls": self._counts.controls}

    def _row_keys(self) -> Columns:
        return {}

    def plot(self, **options: Any) -> Any:
        """Draw the ROC curve. Needs matplotlib."""
        return self.roc().plot(**options)


class CurveResult(_Paired):
    """The AUC at every observed time where it is defined. It is constant between them."""

    def integrate(self, weighting: Any = "uniform", *, start: Any = None, stop: Any = None) -> Integral:
        """The weighted mean of the step function from `start` to `stop`, with no grid error.

        Args:
            weighting: As for a result of `auc`, but not one number a horizon. "events" weights the AUC at
                each event time in the range by the incidence at that time.
            start: The first horizon. It defaults to the first of the curve.
            stop: The last horizon. It defaults to the last of the curve.
        """
        from tdauc.results.integral import over_range

        return over_range(self, weighting, start, stop)


class BrierResult(_Integrable):
    """The Brier score at one or more horizons. Lower is better."""

    _key, _label = "brier", "Brier"
    _divides_by_size = True

    @property
    def _measure(self) -> Measure:
        return self._engine.brier

    @cached_property
    def _scaled(self) -> Array:
        return self._at_defined(lambda: self._engine.scaled_brier(self._fit))

    @cached_property
    def _observed_expected(self) -> Array:
        return self._at_defined(lambda: self._engine.observed_expected(self._fit))

    @property
    def scaled(self) -> Any:
        """1 − Brier / Brier of the observed risk given to everyone. NaN where that risk is 0 or 1."""
        return shaped(self._scaled, self._single)

    @property
    def observed_expected(self) -> Any:
        """The observed risk, Σ a / Σ (a + b), over the mean predicted risk. NaN where that is 0."""
        return shaped(self._observed_expected, self._single)

    def _extra_columns(self) -> dict[str, Any]:
        return {
            "Scaled": lambda k: decimals(self._scaled[k]),
            "O/E": lambda k: decimals(self._observed_expected[k]),
        }

    def _row_details(self) -> Columns:
        relatives = {"scaled": self._scaled, "observed_expected": self._observed_expected}
        return super()._row_details() | {name: jsonable_column(v) for name, v in relatives.items()}


class WindowResult(HorizonResult):
    """The mean incident AUC over a window around each horizon."""

    @property
    def _measure(self) -> Measure:
        return self._engine.incident_window

    def _group_weights(self, k: int) -> tuple[Array, Array]:
        # Each event time has its own controls, so take the middle one's.
        events = window_events(self._request.only(np.array([k])))
        _, controls = self._engine.weights(self._fit.asked(events), (len(events.ends) - 1) // 2)
        return super()._group_weights(k)[0], controls

    @cached_property
    def _range(self) -> list[Array]:
        request, origin = self._request, fraction(self.estimand.landmark or 0)
        assert request.starts is not None
        return [self._array([fraction(t) - origin for t in edge]) for edge in (request.starts, request.ends)]

    @property
    def range(self) -> tuple[Any, Any]:
        """Where each window starts and stops. It is cut short at 0, and at the end of the follow-up."""
        return shaped(self._range[0], self._single), shaped(self._range[1], self._single)

    def _extra_columns(self) -> dict[str, Any]:
        return {"Event times": lambda k: " to ".join(show(edge[k]) for edge in self._range)}

    def _row_keys(self) -> Columns:
        starts, stops = map(jsonable_column, self._range)
        return super()._row_keys() | {"start": starts, "stop": stops}

    @cached_property
    def _counted(self) -> dict[str, Array]:
        return {"cases": self._counts.cases}


class ConcordanceResult(HorizonResult):
    """Uno's or Harrell's concordance up to one or more horizons."""

    _key, _label = "concordance", "C"

    def _compute(self) -> Array:
        events = event_times(self._defined)
        events = events.only(np.flatnonzero(events.ends <= self._defined.ends.max()))
        return self._engine.concordance(self._engine.fit(events), self._defined.ends)

    @cached_property
    def _counted(self) -> dict[str, Array]:
        return {name: getattr(self._counts, name) for name in ("cases", "competing", "censored")}
