"""Reads predicted curves at the times that a request needs."""

from dataclasses import replace
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.cohort import TARGET
from tdauc.estimand.request import Request
from tdauc.inputs.clocks import ARITHMETIC, Clock, column_tolerance
from tdauc.inputs.curves import Curves
from tdauc.inputs.reader import Reader, read_amounts
from tdauc.numeric import Array, show


def with_curves(
    request: Request,
    curves: Curves,
    reader: Reader,
    clock: Clock,
    *,
    tolerance: Any,
    given: bool,
    pooled: bool,
) -> Request:
    """The request with each horizon's risks as its score, or with the curves if event times need their own.

    Args:
        request: One whose score is yet to be read.
        curves: The predictions.
        reader: The population's.
        clock: The observed times.
        tolerance: The horizons'.
        given: Whether the request's horizons are the user's, and not yet to be found.
        pooled: Whether the estimate joins the pairs of several event times.
    """
    cohort, landmark = request.cohort, request.estimand.landmark
    at_events = pooled or not given
    _check_meaning(request, curves)
    own = max(column_tolerance(curves.times), ARITHMETIC if landmark and not request.exact else 0)
    stated = read_amounts(curves.times, "times", exact=request.exact)[0]
    times = clock.ends(landmark if curves.since == "landmark" else None, stated, own)

    def step_at(when: Array) -> Array:
        return np.asarray(times.searchsorted(Clock(times, own).meet(when, np.max(tolerance)), "right") - 1)

    ends = Clock(times, own).meet(request.ends, tolerance)
    if given and (outside := (ends < times[0]) | (ends > times[-1])).any():
        code = "outside-curves-from-0" if landmark and curves.since == 0 else "outside-curves"
        raise InputError(
            code, "horizons", horizon=request.horizons[outside][0], first=stated[0], last=stated[-1]
        )
    steps = times.searchsorted(ends, "right") - 1
    if at_events:  # only the steps that hold an event, and the last, which says where the curves end
        steps = np.union1d(step_at(cohort.time[cohort.ending == TARGET]), [len(times) - 1])
    values = curves.at(reader, steps)
    if landmark and curves.since == 0:
        start = curves.at(reader, step_at(np.array([landmark], dtype=times.dtype)))[0]
        values = _conditional(values, start, curves.kind, reader)
    if curves.kind == "survival":
        # Pooled pairs show no cut-offs, and subtracting from 1 would tie the smallest floats.
        values = -values if pooled else 1 - values
    if not at_events:
        return request._replace(cohort=replace(cohort, score=values if len(values) > 1 else values[0]))
    starts = np.where(steps < 0, 0 * times[0], times[steps])
    return request._replace(cohort=replace(cohort, score=values[-1], curves=values), steps=starts)


def _check_meaning(request: Request, curves: Curves) -> None:
    estimand = request.estimand
    if estimand.landmark and curves.since is None:
        raise InputError("curves-on-two-clocks", "since", landmark=estimand.landmark)
    if not (competing := ", ".join(map(show, estimand.competing))):
        return
    if curves.kind == "survival" and request.measure.takes_risks:
        raise InputError("survival-is-no-incidence", "survival", competing=competing)
    if curves.kind == "risk" and estimand.landmark and curves.since == 0:
        raise InputError("cannot-condition", "since", competing=competing)


def _conditional(values: Array, start: Array, kind: str, reader: Reader) -> Array:
    """S(t) / S(landmark), or the risk that goes with it."""
    event_free = start if kind == "survival" else 1 - start
    reader.refuse(event_free == 0, start, kind, "certain-by-landmark")
    return np.asarray((values if kind == "survival" else values - start) / event_free)
