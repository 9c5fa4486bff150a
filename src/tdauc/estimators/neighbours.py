"""Measures that sit beside the cumulative/dynamic AUC and share its weights."""

from collections.abc import Callable
from typing import Any, Unpack

from tdauc.estimand.measures.brier import BRIER
from tdauc.estimand.measures.concordance import CONCORDANCE
from tdauc.estimand.measures.incident import INCIDENT
from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.measures.table import MEASURES
from tdauc.estimand.reading import CohortOptions, check_options, read_every_time, read_request
from tdauc.estimand.request import Request
from tdauc.estimand.windows import with_windows
from tdauc.estimators import OnEngine, estimate
from tdauc.estimators.finishing import use_method
from tdauc.results.auc import AUCResult, BrierResult, ConcordanceResult, GridResult, WindowResult


class Neighbours(OnEngine):
    def brier(
        self,
        time: Any,
        status: Any,
        risk: Any,
        horizons: Any,
        *,
        boundary: str = "strict",
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> BrierResult:
        """The mean squared error of predicted risks: (Σ a (1 − R)² + Σ b R²) / N, with non-case controls.

        `risk` must be the probability of the target event by each horizon, not just any score. The result
        also has the scaled Brier score and observed/expected. The other arguments are those of `auc`.

        Examples:
            >>> print(tdauc.exact.brier([1, 3], [1, 0], [0.8, 0.4], 2).estimate)
            1/10
        """
        request = self._read(BRIER, (time, status, risk), horizons, {"boundary": boundary, **options})
        return BrierResult(estimate(request, undefined))

    def incident_auc(
        self,
        time: Any,
        status: Any,
        score: Any,
        horizons: Any = None,
        *,
        window: Any = None,
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> AUCResult | WindowResult:
        """The incident/dynamic AUC: those who fail at an event time against those who are event-free past it.

        A subject censored at that time is a control. Non-case controls add those with an earlier or tied
        competing event. `horizons` defaults to every event time where the AUC is defined. The other
        arguments are those of `auc`.

        An event time usually has one case, which gives no standard error. With a `window` of width w, the
        estimate at h is the mean of the cases' own incident AUCs from h − w/2 to h + w/2, and that has one.

        Examples:
            >>> cohort = [1, 2, 3, 4], [1, 1, 1, 0], [9, 3, 7, 2]
            >>> print(*tdauc.exact.incident_auc(*cohort).estimate)
            1 1/2 1
            >>> print(tdauc.exact.incident_auc(*cohort, 2, window=2).estimate)
            5/6
        """
        request = self._read(INCIDENT, (time, status, score), horizons, options, any_time=window is not None)
        if window is None:
            return AUCResult(estimate(request, undefined))
        return WindowResult(estimate(with_windows(request, window), undefined))

    def concordance(
        self,
        time: Any,
        status: Any,
        score: Any,
        horizons: Any = None,
        *,
        method: str = "uno",
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> ConcordanceResult:
        """The share of pairs in which the one who fails first, by the horizon, has the higher score.

        With `method="uno"` a pair at time t weighs 1/G(t−)². With "harrell", or `censoring=Unweighted()`,
        it weighs 1. `horizons` defaults to the end of follow-up. Given a column a horizon, all the pairs up
        to a horizon are ranked by its column. Given `Curves`, a pair is ranked by both subjects' risks at the
        case's event time, which with Harrell's weights is Antolini's concordance.
        The other arguments are those of `auc`.

        Examples:
            >>> print(tdauc.exact.concordance([1, 2, 3, 4], [1, 1, 1, 0], [9, 3, 7, 2]).estimate)
            5/6
        """
        use_method(options, method)
        request = self._read(CONCORDANCE, (time, status, score), horizons, options)
        if horizons is None:
            request = request.only([-1])._replace(single=True)
        return ConcordanceResult(estimate(request, undefined))

    def named(self, name: str) -> Callable[..., GridResult]:
        """The estimator of a measure in the table that has no method of its own here."""
        if not (measures := [measure for measure in MEASURES.values() if measure.estimator == name]):
            raise AttributeError(f"tdauc has no attribute {name!r}")

        def estimator(
            time: Any, status: Any, score: Any, horizons: Any, *, undefined: str = "raise", **options: Any
        ) -> GridResult:
            return GridResult(
                estimate(self._read(measures[0], (time, status, score), horizons, options), undefined)
            )

        return estimator

    def _read(
        self, measure: Measure, columns: tuple[Any, Any, Any], horizons: Any, options: Any, **more: Any
    ) -> Request:
        check_options(str(measure.estimator), options, CohortOptions, "boundary")
        options = {"boundary": measure.default_boundary} | options | more
        if horizons is None and measure.at_events:
            return read_every_time(*columns, exact=self.exact, measure=measure, **options)
        return read_request(*columns, horizons, exact=self.exact, measure=measure, **options)
