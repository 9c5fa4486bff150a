"""The cumulative/dynamic AUC: at given horizons, at every jump, for a transition, and by landmark."""

from typing import Any, Unpack

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.censoring.table import CensoringModel
from tdauc.estimand.histories import Histories
from tdauc.estimand.measurements import Measurements, read_landmark_requests
from tdauc.estimand.reading import (
    KAPLAN_MEIER,
    CohortOptions,
    WeightOptions,
    check_options,
    read_every_time,
    read_request,
)
from tdauc.estimand.transitions import read_transition
from tdauc.estimators import OnEngine, estimate
from tdauc.estimators.finishing import choose
from tdauc.inputs.curves import Curves
from tdauc.results.auc import AUCResult, CurveResult
from tdauc.results.horizons import HorizonResult
from tdauc.results.landmarks import ByLandmark, LandmarkResult


class MeasureOptions(WeightOptions, total=False):
    """Those, and the options that one measure or another has of its own."""

    knots: int
    groups: int
    thresholds: Any
    method: str


class Cumulative(OnEngine):
    def auc(
        self,
        time: Any,
        status: Any,
        score: Any,
        horizons: Any,
        *,
        data: Any = None,
        cause: Any = None,
        censored: Any = 0,
        competing: Any = None,
        controls: str | None = None,
        boundary: str = "strict",
        landmark: Any = None,
        sample_weight: Any = None,
        censoring: CensoringModel = KAPLAN_MEIER,
        truncate_at: Any = None,
        undefined: str = "raise",
    ) -> AUCResult:
        """How well a score ranks those who have the event by a horizon above those who do not.

        At τ = landmark + horizon, a case has the target event at Y ≤ τ and weighs 1/G(Y−). A control is
        followed past τ and weighs 1/G(τ). G is the chance of being uncensored. The estimate is the weighted
        share of case–control pairs in which the case scores higher, with ½ for a tie. It assumes that,
        given what the censoring model uses, censoring is independent of the outcome and the score.

        Args:
            time: The observed time Y, 0 or more.
            status: The censored code or a cause, as numbers, booleans or labels.
            score: A higher score means a higher risk. One value a subject, or a column a horizon. Columns
                that are labelled with times meet their own horizons.
            horizons: One horizon, or several in any order, counted from the landmark.
            data: A data frame or dict, if other arguments are column names.
            cause: The target cause. It is needed if there are several.
            censored: The status that means censoring, a list of several, or None if nobody is censored.
            competing: The competing causes. By default they are all other labels, but one that looks like a
                misspelling, a placeholder or a word for censoring is refused until it is listed here. With a
                list, any label that has no stated meaning is refused.
            controls: "event-free", or "non-case" to add those with a competing event by τ, who weigh
                1/G(Y−). It is needed if there are several causes.
            boundary: "strict", or "inclusive" to count those censored at τ as controls and weigh by G(τ−).
            landmark: Keep those with Y > landmark, and fit the censoring model on them. The others need no
                score.
            sample_weight: How many people each subject stands for. The estimate is that of so many copies of
                the row, but the standard error still counts one subject.
            censoring: `KaplanMeier()`, `Cox(…)`, `Known(…)`, `Unweighted()` or `Imputed(…)`.
            truncate_at: A cap on the inverse weights 1/G. This makes it a different estimator.
            undefined: "raise", or "nan" to go on past an undefined horizon and keep its reason.

        Raises:
            InputError: If the input cannot be used.
            UndefinedError: If a horizon has no cases or no controls, or the follow-up does not reach it.

        Examples:
            >>> time, status, score = [1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.5, 0.1, 0.5]
            >>> print(tdauc.exact.auc(time, status, score, 2.5).estimate)
            2/5
        """
        request = read_request(
            time,
            status,
            score,
            horizons,
            exact=self.exact,
            data=data,
            cause=cause,
            censored=censored,
            competing=competing,
            controls=controls,
            boundary=boundary,
            landmark=landmark,
            sample_weight=sample_weight,
            censoring=censoring,
            truncate_at=truncate_at,
        )
        return AUCResult(estimate(request, undefined))

    def auc_curve(
        self,
        time: Any,
        status: Any,
        score: Any,
        *,
        boundary: str = "strict",
        **options: Unpack[CohortOptions],
    ) -> CurveResult:
        """The AUC of a fixed score at every observed time, over the range where it is defined.

        The AUC is a step function that jumps only at these times, so the result integrates over a range
        with no grid. The arguments are those of `auc`. With marginal weights the cost is O(n log n); with
        strata, Cox or Imputed it is O(n) for each distinct time.

        Examples:
            >>> curve = tdauc.exact.auc_curve([1, 2, 4, 5], [1, 1, 1, 0], [9, 1, 7, 5])
            >>> print(*curve.horizons, "|", *curve.estimate, "|", curve.integrate().estimate)
            1 2 4 | 1 1/2 2/3 | 2/3
        """
        check_options("auc_curve", options, CohortOptions)
        if isinstance(score, Curves):
            raise InputError("curves-need-horizons", "score")
        request = read_every_time(time, status, score, exact=self.exact, boundary=boundary, **options)
        return CurveResult(estimate(request._replace(stepped=True)))

    def transition_auc(
        self,
        histories: Histories,
        score: Any,
        horizons: Any,
        *,
        source: Any,
        target: Any,
        rule: str,
        origin: Any = 0,
        absorbing: Any = None,
        competing: Any = None,
        data: Any = None,
        measure: str = "auc",
        boundary: str | None = None,
        undefined: str = "raise",
        **options: Unpack[MeasureOptions],
    ) -> Any:
        """The AUC for a move between states, among those who are in the source state at the origin.

        Args:
            histories: Each subject's path through the states.
            score: A mapping from id, or one value a row, of which the row that covers the origin is used.
                Sampling weights, strata and covariates are given in the same ways.
            horizons: Counted from the origin.
            source: The state that subjects are in at the origin. A move at the origin has already happened.
            target: The state that makes a case, or a list of states of which any does.
            rule: "next" if the first move out of the source must go to the target; "reach" if the target
                may be entered by any path; "occupy" if a case must be in the target at τ.
            origin: A time, or "entry" to start each subject's clock at their first entry to the source.
            absorbing: The states that end follow-up. They default to those that no row starts in.
            competing: The states that compete with the target, as for `auc`. A state that looks like a
                misspelling, a placeholder or a word for censoring is refused until it is listed here.
            data: Where to look up column names, if not in the histories' own data. If it has their id column,
                its rows are matched with theirs, and it may have just one row a subject.
            measure: "auc", or one of "brier", "scaled-brier", "calibration", "net-benefit" and "concordance",
                to get what the function of that name gives. All but the last take predicted risks.
            boundary: As for `auc`.
            undefined: As for `auc`.
            **options: `controls`, `sample_weight`, `censoring` and `truncate_at`, as for `auc`; and
                the measure's own `knots`, `groups`, `thresholds` or `method`.
        """
        check_options("transition_auc", options, MeasureOptions)
        reading, finish = choose(measure, boundary, options)
        request = read_transition(
            histories,
            score,
            horizons,
            source=source,
            target=target,
            rule=rule,
            origin=origin,
            absorbing=absorbing,
            competing=competing,
            exact=self.exact,
            data=data,
            **reading,
        )
        return finish(request, undefined)

    def landmark_auc(
        self,
        id: Any,
        time: Any,
        status: Any,
        measurements: Measurements,
        landmarks: Any,
        horizons: Any,
        *,
        data: Any = None,
        cause: Any = None,
        censored: Any = 0,
        competing: Any = None,
        measure: str = "auc",
        boundary: str | None = None,
        undefined: str = "raise",
        **options: Unpack[MeasureOptions],
    ) -> Any:
        """The AUC at each landmark, with each subject's last measurement at or before it as the score.

        Subjects with no measurement yet are left out of that landmark, and counted in the result. The
        other arguments are those of `auc`.

        Args:
            id: The subject of each row. A subject may have several rows, if they agree on the rest.
            time: The subject's observed time.
            status: How the subject's follow-up ended.
            measurements: The repeated measurements.
            landmarks: One or several times.
            horizons: Counted from each landmark.
            measure: As for `transition_auc`. A risk must be that of the event within the horizon, for someone
                who is event-free at the landmark.
        """
        check_options("landmark_auc", options, MeasureOptions)
        reading, finish = choose(measure, boundary, options)
        requests, single = read_landmark_requests(
            id,
            time,
            status,
            measurements,
            landmarks,
            horizons,
            exact=self.exact,
            data=data,
            cause=cause,
            censored=censored,
            competing=competing,
            **reading,
        )
        results = []
        for request in requests:
            try:
                results.append(finish(request, undefined))
            except UndefinedError as error:
                raise UndefinedError(
                    "at-landmark", landmark=request.estimand.landmark, message=error.problem
                ) from None
        return (LandmarkResult if isinstance(results[0], HorizonResult) else ByLandmark)(results, single)
