"""Reads scores, risks and chances, and gives each horizon its own column."""

from itertools import pairwise
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.clocks import FLOAT64, Clock, as_float_times, tolerances
from tdauc.inputs.reader import Reader
from tdauc.messages import Message
from tdauc.numeric import Array, Number, fraction, show

NEARLY_EVERYONE = 0.9
LEAST_CHANGE = 1e-9  # in a risk; less may be rounding


def read_score(reader: Reader, score: Any, horizons: Array | None, landmark: Number, *, risks: bool) -> Array:
    """One value a subject, or a row of them a horizon. With no `horizons`, it must serve at every time."""
    argument = "risk" if risks else "score"
    values = reader.column(score, argument, matrix=True)
    if values.ndim == 2 and horizons is not None:
        values = in_order_of(horizons, landmark, values, reader.column_labels(score), argument)
    values = reader.convert(values, argument, ordinal=not risks)
    if values.ndim == 2 and len(values) == 1:
        values = values[0]
    if values.ndim == 2:
        if horizons is None:
            raise InputError("every-time-needs-one-score", argument)
        if len(values) != len(horizons):
            raise InputError("score-columns-differ", argument, columns=len(values), horizons=len(horizons))
    if risks and horizons is not None:
        _check_risks(reader, values, horizons)
    return values


def in_order_of(horizons: Array, landmark: Number, values: Array, labels: list[Any], argument: str) -> Array:
    """The rows of `values` that are labelled with the horizons, or all of them if the labels are no times."""
    if (times := _as_times(labels)) is None:
        return values
    wanted = as_float_times(horizons)
    clock = Clock(times, max(FLOAT64, np.max(tolerances(labels))))
    matches = clock.meet(wanted, 0.0)[:, None] == times
    counts, places = matches.sum(axis=1), matches.argmax(axis=1)
    if list(map(str, labels)) == list(map(str, range(len(labels)))):  # as pandas numbers unnamed columns
        if counts.all() and not np.array_equal(places, range(len(labels))):
            raise InputError("times-or-positions", argument, otherwise=Message("pair-by-position"))
        return values
    if np.any(counts != 1):
        at = int(np.argmax(counts != 1))
        known = ", ".join(map(show, labels[:8])) + (", …" if len(labels) > 8 else "")
        code = "unlabelled-landmark-horizon" if landmark else "unlabelled-horizon"
        found = {"labels": known, "count": counts[at] or "no", "horizon": horizons[at]}
        raise InputError(code, argument, **found, otherwise=Message("pair-by-position"))
    if landmark and np.isin(clock.meet(wanted + float(landmark), 0.0), times).all():
        raise InputError("labels-on-two-clocks", argument)
    return np.asarray(values[places])


def _as_times(labels: list[Any]) -> Array | None:
    try:
        times = np.array([float(fraction(label)) for label in labels])
    except ArithmeticError, TypeError, ValueError:
        return None
    return times if len(times) and np.isfinite(times).all() else None


def _check_risks(reader: Reader, risks: Array, horizons: Array) -> None:
    reader.refuse((risks < 0) | (risks > 1), risks, "risk", "not-a-risk")
    if len(horizons) == 1 or len(order := np.unique(horizons, return_index=True)[1].tolist()) == 1:
        return
    if risks.ndim == 1:
        raise InputError("one-risk-for-several", "risk", horizons=len(horizons))
    # On a fine grid few curves step at any one time, so the two ends are compared as well.
    for earlier, later in [*pairwise(order), (order[0], order[-1])]:
        change = risks[later] - risks[earlier]
        falls = np.count_nonzero(change < -LEAST_CHANGE)
        if falls > len(change) / 2 and falls >= NEARLY_EVERYONE * np.sum(abs(change) > LEAST_CHANGE):
            span = {"earlier": horizons[earlier], "later": horizons[later]}
            raise InputError("risks-fall", "risk", falls=falls, size=len(change), **span)
