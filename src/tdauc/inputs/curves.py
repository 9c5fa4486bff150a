"""Predictions over time, in the forms that models give them."""

from copy import copy
from typing import Any, Self

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.arrays import as_array
from tdauc.inputs.predictions import LEAST_CHANGE
from tdauc.inputs.reader import Reader, read_amounts
from tdauc.numeric import Array

OVERSHOOT = 1e-6  # how far past 0 or 1 a sum of float32 probabilities can end


class Curves:
    """Each subject's predictions over time, for use wherever a score or a risk is.

    A curve keeps each value until its next time. Its risk is 0 before the first time, and a horizon must lie
    between the first and the last. Give one of `survival` and `risk`, as any of these:

    - a pandas frame with the times in its index and a column a subject, as from lifelines and pycox;
    - scikit-survival's step functions;
    - an array with a row or a column a subject, with `times`.

    Args:
        survival: The chance of being event-free. With competing events it can rank, but gives no risk.
        risk: The chance of having had the target event, which is its cumulative incidence.
        times: The times of an array.
        since: Needed with a landmark, or an origin that is not 0. It is "landmark" if the times count from
            there. It is 0 if they count from time 0, and each curve is then conditioned on being event-free
            at the landmark.

    Examples:
        >>> curves = tdauc.Curves(survival=[[0.9, 0.5, 0.2], [1, 0.8, 0.6]], times=[0.5, 1, 2])
        >>> print(tdauc.exact.brier([1, 3], [1, 0], curves, 2).estimate)
        1/10
    """

    def __init__(
        self, *, survival: Any = None, risk: Any = None, times: Any = None, since: Any = None
    ) -> None:
        if (survival is None) == (risk is None):
            raise InputError("survival-or-risk", "Curves")
        if (not np.isscalar(since) and since is not None) or since not in (None, 0, "landmark"):
            raise InputError("not-a-choice", "since", value=since, choices="'landmark', 0")
        self.kind, self.since = "survival" if risk is None else "risk", since
        # The values have a row a time. The subjects' labels are a pandas index, or None.
        times, values, self._subjects = _unpacked(survival if risk is None else risk, times, self.kind)
        floats, _ = read_amounts(times, "times", exact=False)
        if len(order := np.unique(floats, return_index=True)[1]) < len(floats):
            raise InputError("repeated-times", "times")
        self.times: Array = as_array(times, "times").reshape(-1)[order]
        self._values: Array = values if np.all(np.diff(order) > 0) else values[order]
        self._check_direction()

    def __len__(self) -> int:
        return len(self._values[0])

    def __repr__(self) -> str:
        span = f"{len(self.times):,} times from {self.times[0]} to {self.times[-1]}"
        return f"<Curves of {self.kind} for {len(self):,} subjects, at {span}>"

    def _check_direction(self) -> None:
        """Some models' curves waver, so only their ends count, and only a majority."""
        first, last = Reader(exact=False).convert(self._values[[0, -1]], self.kind, missing_ok=True)
        rising, falling = np.sum(last > first + LEAST_CHANGE), np.sum(last < first - LEAST_CHANGE)
        right, wrong = (rising, falling) if self.kind == "risk" else (falling, rising)
        if wrong > right:
            code = "risk-curves-fall" if self.kind == "risk" else "survival-curves-rise"
            raise InputError(code, self.kind, wrong=wrong, size=len(self))

    def in_rows_of(self, reader: Reader) -> Self:
        """The same with no labels, and a curve for each of the reader's rows in turn."""
        labels, index = self._subjects, reader.index and reader.index[1]
        if len(self) != reader.size:
            raise InputError("curves-for-others", self.kind, size=len(self), rows=reader.size)
        if labels is None or (index is not None and labels.equals(index)):
            return self.take(slice(None))
        numbered = _is_numbered(labels)  # as pycox leaves them, whatever the rows were called
        if index is None:
            if not labels.is_monotonic_increasing:  # lifelines lists its subjects stratum by stratum
                raise InputError("curves-in-doubtful-order", self.kind)
        elif labels.is_unique and index.is_unique and (places := labels.get_indexer(index)).min() >= 0:
            if numbered:
                raise InputError("curves-by-label-or-position", self.kind)
            return self.take(places)
        elif not numbered:
            raise InputError("curves-with-other-labels", self.kind)
        return self.take(slice(None))

    def take(self, subjects: Any) -> Self:
        taken = copy(self)
        taken._values, taken._subjects = self._values[:, subjects], None
        return taken

    def at(self, reader: Reader, steps: Array) -> Array:
        """The population's values with a row for each of these steps, where step −1 is before the first."""
        labels = self._subjects
        if labels is not None and reader.ids is not None and labels.isin(reader.ids).all():
            frame = type(labels.to_frame())  # pandas', which the reader matches by id
            by_subject = frame(self._values[steps].T, index=labels)
        else:
            by_subject = self.in_rows_of(reader)._values[steps].T
        values = reader.convert(reader.column(by_subject, self.kind, matrix=True), self.kind)
        reader.refuse((values < -OVERSHOOT) | (values > 1 + OVERSHOOT), values, self.kind, "not-a-curve")
        zero = values[:1] * 0  # of the engine's type
        start = zero if self.kind == "risk" else zero + 1
        return np.where(steps[:, None] < 0, start, np.clip(values, zero, zero + 1))


def _is_numbered(labels: Any) -> bool:
    return labels.dtype.kind in "iu" and np.array_equal(labels, np.arange(len(labels)))


def _unpacked(given: Any, times: Any, argument: str) -> tuple[Any, Array, Any]:
    """The times, the values with a row a time, and the subjects' labels."""
    is_frame = hasattr(given, "iloc") and hasattr(given, "columns")
    values = as_array(given, argument)
    if values.ndim == 1 and len(values) and all(hasattr(f, "x") and hasattr(f, "y") for f in values):
        if times is not None:
            raise InputError("times-given-twice", "times")
        if not all(f.x is values[0].x or np.array_equal(f.x, values[0].x) for f in values):
            raise InputError("steps-differ", argument)
        return values[0].x, np.array([f.a * f.y + f.b for f in values]).T, None
    if values.ndim != 2 or not values.size:
        raise InputError("not-curves", argument, shape=values.shape)
    if times is None:
        if not is_frame:
            raise InputError("times-needed", "times")
        if _is_numbered(given.index):
            raise InputError("index-is-no-times", argument)
        return given.index.to_numpy(), values, given.columns
    rows, columns = (length == np.size(times) for length in values.shape)
    if is_frame and rows and np.array_equal(given.index, times):
        return times, values, given.columns
    if rows and columns and values.size > 1:
        raise InputError("square-curves", argument, size=len(values))
    if not (rows or columns):
        raise InputError("times-differ", argument, shape=values.shape, count=np.size(times))
    if is_frame and rows and not _is_numbered(given.index):
        raise InputError("times-given-twice", "times")
    subjects = (given.columns if rows else given.index) if is_frame else None
    return times, values if rows else values.T, subjects
