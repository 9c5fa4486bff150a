"""Says why a horizon has no estimate, and which horizons would have one."""

from dataclasses import replace

import numpy as np

from tdauc.estimand.censoring.unweighted import NoWeights
from tdauc.estimand.measures.brier import BRIER
from tdauc.estimand.request import Request
from tdauc.estimand.support import Obstacle, count_roles, find_obstacles, first_zero_of_g, observed_range
from tdauc.messages import Message
from tdauc.numeric import Number, fraction

REASONS: dict[int, str] = {
    Obstacle.NO_CASES: "no-cases",
    Obstacle.NO_CONTROLS: "no-controls",
    Obstacle.PAST_SAMPLE: "past-sample",
    Obstacle.PAST_FOLLOW_UP: "past-follow-up",
}


def explain_obstacle(request: Request, k: int, obstacle: int) -> Message:
    here = request.only([k])
    counts = {name: int(count[0]) for name, count in count_roles(here)._asdict().items()}
    if not request.timed:
        return Message("undefined-binary", **counts)
    if obstacle == Obstacle.EMPTY_WINDOW:
        return Message("empty-window", horizon=request.horizons[k])
    remedies = [_working_horizons(request)]
    if find_obstacles(here.with_options(boundary="inclusive")) is None:
        remedies.append(Message("try-inclusive"))
    if obstacle == Obstacle.ZERO_G:
        groupings = request.censoring.groupings()
        zero, who = first_zero_of_g(request.cohort, groupings)
        reason = Message("zero-g", who=who)
        if request.censoring.strata is None and zero < first_zero_of_g(request.cohort, [])[0]:
            remedies.append(Message("try-merging-levels"))
    elif not request.cohort.size:
        reason = Message("empty-population", left_out=request.left_out_in_words)
    else:
        reason = Message(REASONS[obstacle])
    return Message(
        "undefined-horizon", horizon=request.horizons[k], reason=reason, remedies=remedies, **counts
    )


def _working_horizons(request: Request) -> Message:
    cohort, estimand = request.cohort, request.estimand
    if request.censoring.may_impute():  # its chances are for the given horizons only
        request = request.under(NoWeights())
    if occupancy := cohort.occupies is not None:  # and so is this, which leaves the follow-up to describe
        request = request._replace(cohort=replace(cohort, occupies=None)).measuring(BRIER)
    working = observed_range(request).ends
    if not len(working):
        empty_state = estimand.transition is not None and not cohort.size and estimand.landmark is not None
        return Message("no-horizon-from-origin" if empty_state else "no-horizon")

    def horizon(time: Number) -> Number:
        return type(time)(fraction(time) - fraction(estimand.landmark or 0))

    start, stop = horizon(working[0]) if request.measure.pairs else 0, horizon(working[-1])
    if request.measure.instant:
        return Message("defined-at-events", start=start, stop=stop)
    lead = Message("follow-up-supports" if occupancy else "defined-at")
    later = cohort.time[cohort.time > working[-1]]
    limit = later.min() if len(later) else 2 * working[-1] + 1
    between = np.array([(working[-1] + limit) / 2], dtype=working.dtype)
    if request.censoring.sample or find_obstacles(request.at(between)) is not None:
        return Message("closed-range", lead=lead, start=start, stop=stop)
    if len(later):
        return Message("open-range", lead=lead, start=start, stop=horizon(limit))
    return Message("endless-range", lead=lead, start=start)
