"""The ranges of time over which an incident AUC is averaged."""

from typing import Any

import numpy as np

from tdauc.estimand.clocks import horizon_ends
from tdauc.estimand.cohort import Request
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import fraction, fractions
from tdauc.estimand.reader import read_amount
from tdauc.estimand.support import event_times, observed_range


def with_windows(request: Request, window: Any, *, exact: bool) -> Request:
    """Each horizon's window, cut short where it reaches past the origin or the follow-up."""
    window = read_amount(window, "window", exact=exact)
    if request.cohort.score.ndim > 1:
        raise InputError("must hold one value a subject, since a window pools several event times.", "score")
    centres, half = fractions(request.horizons), fraction(window) / 2
    starts, ends = (
        horizon_ends(request.estimand.landmark or 0, edge.astype(request.ends.dtype), request.cohort.time)
        for edge in (np.maximum(centres - half, 0), centres + half)
    )
    if len(followed := observed_range(request.with_options(measure="brier")).ends):
        ends = np.maximum(starts, np.minimum(ends, followed[-1]))
    return request._replace(starts=starts, ends=ends).with_options(measure="incident-window", window=window)


def window_events(request: Request) -> Request:
    """The incident AUC's request at the event times from the first window's start to the last one's end."""
    assert request.starts is not None
    events = event_times(request)
    inside = (request.starts.min() <= events.ends) & (events.ends <= request.ends.max())
    return events.only(np.flatnonzero(inside))
