"""Where the data support an estimate: the counts at each horizon, and what stands in the way of one."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tdauc.estimand.censoring.model import Grouping
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET, Cohort
from tdauc.estimand.measures.incident import INCIDENT
from tdauc.estimand.request import Request
from tdauc.numeric import Array, Number, greatest, least


class Counts(NamedTuple):
    """Numbers of subjects, with one entry a horizon."""

    cases: Array
    controls: Array
    competing: Array  # among the controls too, if these are all non-cases
    censored: Array  # too early for their role to be known
    at_risk: Array  # still followed


def _times_by_ending(cohort: Cohort) -> list[Array]:
    return [cohort.time.compress(cohort.ending == ending) for ending in (TARGET, COMPETING, CENSORED)]


def count_roles(request: Request) -> Counts:
    cohort, estimand, ends = request.cohort, request.estimand, request.ends
    target, other, lost = map(np.sort, _times_by_ending(cohort))
    cases, competing = target.searchsorted(ends, "right"), other.searchsorted(ends, "right")
    censored = lost.searchsorted(ends, "left" if estimand.inclusive else "right")
    at_risk = cohort.size - cases - competing - censored
    controls = at_risk + competing if estimand.competing_are_controls else at_risk
    if request.starts is not None:
        if request.measure.pools:
            target = target[np.isin(target, pooled_events(request).ends)]
        cases = target.searchsorted(ends, "right") - target.searchsorted(request.starts)
    if cohort.occupies is not None:
        inside = np.count_nonzero(cohort.occupies & request.followed(), axis=1)
        cases, controls = cases + inside, controls - inside
    return Counts(cases, controls, competing, censored, at_risk)


def count_pairs(request: Request) -> Array:
    """How many pairs of a case and a control each horizon pools."""
    events = pooled_events(request)
    cases, controls, *_ = count_roles(events)
    so_far = np.append(0, np.cumsum(cases.astype(np.int64) * controls))
    return np.asarray(so_far.take(events.ends.searchsorted(request.ends, "right")))


class Obstacle(IntEnum):
    NONE = 0
    NO_CASES = 1
    NO_CONTROLS = 2
    PAST_SAMPLE = 3
    PAST_FOLLOW_UP = 4
    ZERO_G = 5
    EMPTY_WINDOW = 6
    UNBALANCED = 7


def find_obstacles(request: Request) -> Array | None:
    """Each horizon's obstacle, or None if no horizon has one."""
    if _plainly_supported(request):
        return None
    cohort, ends, inclusive = request.cohort, request.ends, request.estimand.inclusive
    obstacles = np.zeros(len(ends), dtype=np.int8)
    if request.estimand.window is not None:
        obstacles[count_roles(request).cases == 0] = Obstacle.EMPTY_WINDOW
        return obstacles if obstacles.any() else None
    if not cohort.size:
        return obstacles + Obstacle.NO_CASES
    if request.measure.pairs:
        has_cases, has_controls = _groups_present(request)
        obstacles[~has_controls] = Obstacle.NO_CONTROLS
        obstacles[~has_cases] = Obstacle.NO_CASES

    def past(time: Number) -> Array:
        return np.asarray(ends > time if inclusive else ends >= time)

    if (sample := request.censoring.sample) is not None:
        obstacles[(ends > sample.time.max()) | past(first_zero_of_g(sample, [])[0])] = Obstacle.PAST_SAMPLE
    if np.any(cohort.ending == CENSORED):
        obstacles[ends > cohort.time.max()] = Obstacle.PAST_FOLLOW_UP
        obstacles[past(first_zero_of_g(cohort, request.censoring.groupings())[0])] = Obstacle.ZERO_G
    return obstacles if obstacles.any() else None


def _groups_present(request: Request) -> tuple[Array, Array]:
    """Whether each horizon has any case, and any control."""
    cohort, estimand, ends = request.cohort, request.estimand, request.ends
    if cohort.occupies is not None:
        cases, controls = (count > 0 for count in count_roles(request)[:2])
    else:
        target, other, lost = _times_by_ending(cohort)
        first = target.min(initial=np.inf)
        cases = np.isin(ends, target) if request.measure.instant else ends >= first
        # Where event times are pooled, a control at the first of them is enough.
        when = np.full_like(ends, first) if request.measure.pools else ends
        controls = when < cohort.time.max()
        if estimand.inclusive:
            controls |= when <= lost.max(initial=-1)
        if estimand.competing_are_controls:
            controls |= when >= other.min(initial=np.inf)
    if imputed := request.censoring.may_impute():
        cases, controls = cases | imputed[0], controls | imputed[1]
    return cases, controls


def _plainly_supported(request: Request) -> bool:
    """The usual case, without sorting: a case by the first horizon, and someone followed past the last."""
    cohort, ends = request.cohort, request.ends
    if request.starts is not None or request.censoring.sample or cohort.occupies is not None:
        return False
    if not cohort.size or greatest(cohort.time) <= (last := greatest(ends)):
        return False
    for groups, _ in request.censoring.groupings():
        if np.count_nonzero(np.bincount(groups[cohort.time > last])) < np.count_nonzero(np.bincount(groups)):
            return False
    return bool(np.count_nonzero((cohort.time <= least(ends)) & (cohort.ending == TARGET)))


def first_zero_of_g(cohort: Cohort, groupings: list[Grouping]) -> tuple[Number, str]:
    """When the reverse Kaplan–Meier curve of the cohort or of a group first reaches zero, and whose does."""
    censored, last = cohort.ending == CENSORED, cohort.time.max()
    found = []
    for groups, name in groupings:
        lasts = np.zeros(groups.max() + 1, dtype=cohort.time.dtype)
        np.maximum.at(lasts, groups, cohort.time)
        if len(closing := np.flatnonzero(censored & (cohort.time == lasts.take(groups)))):
            first = closing[cohort.time[closing].argmin()]
            found.append((cohort.time[first], name(groups[first])))
    whole = last if np.any(censored & (cohort.time == last)) else np.inf, "the cohort"
    return min([whole, *found], key=lambda zero: zero[0])


def observed_range(request: Request) -> Request:
    """The request at each observed time where it is defined. Its horizons are still on the cohort's clock."""
    cohort, instant = request.cohort, request.measure.instant
    times = np.unique(cohort.time.compress(cohort.ending == TARGET) if instant else cohort.time)
    if (sample := request.censoring.sample) is not None and not instant:
        # G steps at the other sample's censorings, and with it the balance between two kinds of control.
        times = np.union1d(times, sample.time.compress(sample.ending == CENSORED))
    if request.steps is not None:
        times = times[times <= request.steps[-1]]
    if len(times) and (obstacles := find_obstacles(request.at(times))) is not None:
        times = times[obstacles == Obstacle.NONE]
    return request.at(times)._replace(single=False)


def pooled_events(request: Request) -> Request:
    """The incident AUC's request at each event time that has a control, and that some horizon pools.

    Where each horizon has its own score, it takes the first's.
    """
    if request.cohort.score.ndim > 1:
        request = request.with_score(request.cohort.score[0])
    events = observed_range(request.measuring(INCIDENT))
    first = 0 if request.starts is None else request.starts.min()
    return events.only(np.flatnonzero((first <= events.ends) & (events.ends <= request.ends.max())))
