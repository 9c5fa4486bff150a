"""Where the data support an estimate: the counts at each horizon, and why an estimate may not exist."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET, Cohort, Request, still_followed
from tdauc.estimand.numbers import Array, Number, fraction, greatest, least, show


class Counts(NamedTuple):
    """Numbers of subjects, with one entry a horizon."""

    cases: Array
    controls: Array
    competing: Array  # among the controls too, if these are all non-cases
    censored: Array  # too early for their role to be known
    at_risk: Array  # still followed


def count_roles(request: Request) -> Counts:
    cohort, estimand, ends = request.cohort, request.estimand, request.ends
    target, other, lost = (
        np.sort(cohort.time.compress(cohort.ending == e)) for e in (TARGET, COMPETING, CENSORED)
    )
    cases, competing = target.searchsorted(ends, "right"), other.searchsorted(ends, "right")
    censored = lost.searchsorted(ends, "left" if estimand.inclusive else "right")
    at_risk = cohort.size - cases - competing - censored
    controls = at_risk + competing * estimand.competing_are_controls
    if estimand.incident:
        cases -= target.searchsorted(ends, "left")
    if request.starts is not None:
        pooled = target[np.isin(target, event_times(request).ends)]
        cases = np.maximum(pooled.searchsorted(ends, "right") - pooled.searchsorted(request.starts), 0)
    if cohort.occupies is not None:
        inside = [np.count_nonzero(row & still_followed(request, k)) for k, row in enumerate(cohort.occupies)]
        cases, controls = cases + inside, controls - inside
    return Counts(cases, controls, competing, censored, at_risk)


class Obstacle(IntEnum):
    NONE = 0
    NO_CASES = 1
    NO_CONTROLS = 2
    PAST_SAMPLE = 3
    PAST_FOLLOW_UP = 4
    ZERO_G = 5
    UNBALANCED = 6


def find_obstacles(request: Request) -> Array | None:
    """Each horizon's obstacle, or None if no horizon has one."""
    cohort, estimand, ends = request.cohort, request.estimand, request.ends
    if request.starts is not None:
        empty = count_roles(request).cases == 0
        return empty * np.int8(Obstacle.NO_CASES) if empty.any() else None
    if _plainly_supported(request):
        return None
    obstacles = np.zeros(len(ends), dtype=np.int8)
    if not cohort.size:
        return obstacles + Obstacle.NO_CASES
    if estimand.measure != "brier":
        has_cases, has_controls = _groups_present(request)
        obstacles[~has_controls] = Obstacle.NO_CONTROLS
        obstacles[~has_cases] = Obstacle.NO_CASES
    if (sample := request.censoring_sample) is not None:
        obstacles[(ends > sample.time.max()) | _g_is_zero(sample, ends, estimand.inclusive)] = (
            Obstacle.PAST_SAMPLE
        )
    if np.any(cohort.ending == CENSORED):
        obstacles[ends > cohort.time.max()] = Obstacle.PAST_FOLLOW_UP
        obstacles[_g_is_zero(cohort, ends, estimand.inclusive)] = Obstacle.ZERO_G
    return obstacles if obstacles.any() else None


def _groups_present(request: Request) -> tuple[Array, Array]:
    """Whether each horizon has any case, and any control."""
    cohort, estimand, ends = request.cohort, request.estimand, request.ends
    if cohort.occupies is not None:
        cases, controls = (count > 0 for count in count_roles(request)[:2])
    else:
        target, other, lost = (
            cohort.time.compress(cohort.ending == e) for e in (TARGET, COMPETING, CENSORED)
        )
        first = target.min(initial=np.inf)
        cases = np.isin(ends, target) if estimand.incident else ends >= first
        # Concordance pools the event times, so a control at the first of them is enough.
        when = np.full_like(ends, first) if estimand.measure == "concordance" else ends
        controls = when < cohort.time.max()
        if estimand.inclusive:
            controls |= when <= lost.max(initial=-1)
        if estimand.competing_are_controls:
            controls |= when >= other.min(initial=np.inf)
    if cohort.case_chance is not None and cohort.control_chance is not None:
        cases |= (cohort.case_chance > 0).any(axis=1)
        controls |= (cohort.control_chance > 0).any(axis=1)
    return cases, controls


def _plainly_supported(request: Request) -> bool:
    """The usual case, without sorting: a case by the first horizon, and someone followed past the last."""
    cohort, ends = request.cohort, request.ends
    if request.estimand.incident or request.censoring_sample or cohort.occupies is not None:
        return False
    if not cohort.size or greatest(cohort.time) <= (last := greatest(ends)):
        return False
    for groups in _groupings(cohort):
        present, outlasting = np.bincount(groups), np.bincount(groups[cohort.time > last])
        if np.count_nonzero(outlasting) < np.count_nonzero(present):
            return False
    return bool(np.count_nonzero((cohort.time <= least(ends)) & (cohort.ending == TARGET)))


def _groupings(cohort: Cohort) -> list[Array]:
    """Each way in which the censoring model divides the cohort: its strata, or each covariate's levels."""
    if cohort.strata is not None:
        return [cohort.strata]
    return [] if cohort.levels is None else list(cohort.levels)


def _closing(cohort: Cohort) -> tuple[Number, int, int]:
    """When a group's reverse Kaplan–Meier curve first reaches zero, with its grouping and its code."""
    censored = cohort.ending == CENSORED
    last = cohort.time.max()
    found = [(last if np.any(censored & (cohort.time == last)) else np.inf, -1, 0)]
    for grouping, groups in enumerate(_groupings(cohort)):
        lasts = np.zeros(groups.max() + 1, dtype=cohort.time.dtype)
        np.maximum.at(lasts, groups, cohort.time)
        if len(closing := np.flatnonzero(censored & (cohort.time == lasts.take(groups)))):
            first = closing[cohort.time[closing].argmin()]
            found.append((cohort.time[first], grouping, groups[first]))
    return min(found)


def _g_is_zero(cohort: Cohort, ends: Array, inclusive: bool) -> Array:
    zero_from = _closing(cohort)[0]
    return np.asarray(ends > zero_from if inclusive else ends >= zero_from)


def event_times(request: Request) -> Request:
    """The incident AUC's request, at every time of a target event that has a control."""
    return observed_range(request._replace(starts=None).with_options(measure="incident", window=None))


def observed_range(request: Request) -> Request:
    """The request at each observed time where it is defined. Its horizons are still on the cohort's clock."""
    cohort = request.cohort
    by_event = request.estimand.incident
    times = np.unique(cohort.time.compress(cohort.ending == TARGET) if by_event else cohort.time)
    if (sample := request.censoring_sample) is not None and not by_event:
        # G steps at the other sample's censorings, and with it the balance between two kinds of control.
        times = np.union1d(times, sample.time.compress(sample.ending == CENSORED))
    if len(times) and (obstacles := find_obstacles(request._replace(horizons=times, ends=times))) is not None:
        times = times[obstacles == Obstacle.NONE]
    return request._replace(horizons=times, ends=times, single=False)


def explain_obstacle(request: Request, k: int, obstacle: int) -> str:
    """Why there is no estimate at horizon k, with its counts and the horizons that would work."""
    here = request.only(np.array([k]))
    cases, controls, competing, censored, _ = (int(count[0]) for count in count_roles(here))
    if request.estimand.measure == "binary":
        return f"The AUC is undefined: it needs a case and a control, and has {cases} and {controls}."
    if request.starts is not None:
        return (
            f"Horizon {show(request.horizons[k])} is undefined: its window holds no case who has a control. "
            "Widen the `window`, or move the horizon."
        )
    who = _closed_group(request) if obstacle == Obstacle.ZERO_G else ""
    reason = {
        Obstacle.NO_CASES: "there are no cases"
        if request.cohort.size
        else f"the population is empty, leaving out {request.left_out_in_words}",
        Obstacle.NO_CONTROLS: "there are no controls",
        Obstacle.PAST_SAMPLE: "the sample that the censoring curve is fitted on is not followed that far",
        Obstacle.PAST_FOLLOW_UP: "it lies past the last observed time",
        Obstacle.ZERO_G: f"the follow-up of {who} has ended in censoring by then, so nobody in it can be "
        "seen event-free",
    }[Obstacle(obstacle)]
    message = (
        f"Horizon {show(request.horizons[k])} is undefined: {reason} (cases {cases:,}, "
        f"controls {controls:,}, competing events {competing:,}, censored {censored:,}). "
        f"{working_horizons(request)}"
    )
    if find_obstacles(here.with_options(boundary="inclusive")) is None:
        message += ' To count those censored exactly at the horizon as controls, use `boundary="inclusive"`.'
    if obstacle == Obstacle.ZERO_G and request.cohort.levels is not None and who != "the cohort":
        message += " Or merge that level of the covariate with another, or leave its subjects out."
    return message


def _closed_group(request: Request) -> str:
    _, grouping, group = _closing(request.cohort)
    if grouping < 0:
        return "the cohort"
    if request.cohort.strata is None:
        return f"the group with {request.level_names[grouping][group]}"
    if not request.stratum_labels:
        return f"quantile group {group + 1} of the score"
    return f"stratum {show(request.stratum_labels[group])}"


def working_horizons(request: Request) -> str:
    cohort, estimand = request.cohort, request.estimand
    occupancy = cohort.occupies is not None
    fixed = cohort._replace(case_chance=None, control_chance=None, occupies=None)
    # Who occupies a state is known at the given horizons only, so there the follow-up alone is described.
    request = request._replace(cohort=fixed).with_options(measure="brier" if occupancy else estimand.measure)
    working = observed_range(request).ends
    if not len(working):
        empty_state = estimand.transition is not None and not cohort.size and estimand.landmark is not None
        return (
            "No horizon would work on these data." + ' Try another origin, or `origin="entry"`.' * empty_state
        )

    def horizon(time: Number) -> str:
        return show(type(time)(fraction(time) - fraction(estimand.landmark or 0)))

    start = "0" if request.estimand.measure == "brier" else horizon(working[0])
    if estimand.incident:
        return f"It is defined at the times of the target event, from {start} to {horizon(working[-1])}."
    lead = "The follow-up supports horizons" if occupancy else "It is defined at horizons"
    later = cohort.time[cohort.time > working[-1]]
    limit = later.min() if len(later) else 2 * working[-1] + 1
    between = np.array([(working[-1] + limit) / 2], dtype=working.dtype)
    if request.censoring_sample or find_obstacles(request._replace(ends=between)) is not None:
        return f"{lead} from {start} to {horizon(working[-1])}."
    return f"{lead} from {start} " + (f"up to, but not including, {horizon(limit)}." if len(later) else "on.")
