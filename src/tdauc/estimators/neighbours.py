"""Measures that sit beside the cumulative/dynamic AUC and share its weights."""

from typing import Any, Unpack

from tdauc.estimand.cohort import Request
from tdauc.estimand.covariates import check_independent
from tdauc.estimand.errors import InputError
from tdauc.estimand.request import (
    CohortOptions,
    check_options,
    read_every_time,
    read_request,
    require_own_model,
)
from tdauc.estimand.windows import with_windows
from tdauc.estimators import OnEngine
from tdauc.results.auc import AUCResult, BrierResult, ConcordanceResult, WindowResult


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
        check_options("brier", options, CohortOptions)
        options["controls"] = options.get("controls") or "non-case"
        request = read_request(
            time,
            status,
            risk,
            horizons,
            exact=self.engine.exact,
            measure="brier",
            boundary=boundary,
            **options,
        )
        if request.estimand.competing and not request.estimand.competing_are_controls:
            raise InputError(
                "the Brier score is over everyone, so its controls are all non-cases.", "controls"
            )
        _refuse_model(request, "unweighted", "the Brier score would count those censored early as no error")
        return BrierResult(self.engine, request, undefined)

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
        if window is not None:
            require_own_model(options.get("censoring"))
        request = self._pairs_at_events(time, status, score, horizons, "incident", options)
        if window is None:
            return AUCResult(self.engine, request, undefined)
        request = with_windows(request, window, exact=self.engine.exact)
        check_independent(request)
        return WindowResult(self.engine, request, undefined)

    def concordance(
        self,
        time: Any,
        status: Any,
        score: Any,
        horizons: Any = None,
        *,
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> ConcordanceResult:
        """Uno's concordance: the incident/dynamic pairs up to a horizon, each weighing 1/G(t−)².

        With `censoring=Unweighted()` each pair weighs 1, which is Harrell's concordance. `horizons` defaults
        to the end of follow-up. The other arguments are those of `auc`.

        Examples:
            >>> print(tdauc.exact.concordance([1, 2, 3, 4], [1, 1, 1, 0], [9, 3, 7, 2]).estimate)
            5/6
        """
        require_own_model(options.get("censoring"))
        request = self._pairs_at_events(time, status, score, horizons, "concordance", options)
        if horizons is None:
            request = request._replace(horizons=request.horizons[-1:], ends=request.ends[-1:], single=True)
        return ConcordanceResult(self.engine, request, undefined)

    def _pairs_at_events(
        self, time: Any, status: Any, score: Any, horizons: Any, measure: str, options: Any
    ) -> Request:
        check_options(measure.replace("incident", "incident_auc"), options, CohortOptions, "boundary")
        options = {"exact": self.engine.exact, "measure": measure, "boundary": "inclusive"} | options
        if options["boundary"] != "inclusive":
            raise InputError("a subject censored at an event time is always a control here.", "boundary")
        if horizons is None:
            request = read_every_time(time, status, score, **options)
        else:
            request = read_request(time, status, score, horizons, **options)
        _refuse_model(
            request, "imputed", "nobody censored earlier is given a chance of failing at one instant"
        )
        return request


def _refuse_model(request: Request, model: str, reason: str) -> None:
    if request.estimand.censoring == model:
        raise InputError(f"{model.capitalize()} does not apply: {reason}. Use inverse weights.", "censoring")
