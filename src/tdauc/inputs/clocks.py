"""Makes one time of floats that differ only by rounding, before either engine compares them."""

from functools import cached_property
from typing import Any

import numpy as np

from tdauc.inputs.arrays import as_array
from tdauc.inputs.reader import read_amount
from tdauc.numeric import Array, Number, decimal_scale, fraction, objects

# Tolerances are shares of the time. Subtracting calendar years can leave an error of 2e-12.
FLOAT64 = 1e-10
FLOAT32 = 4 * 2.0**-23
ARITHMETIC = 4 * 2.0**-52  # what adding or subtracting float64s can leave
WIDEST = 0.5  # so that whole numbers stay apart, however large


def tolerances(given: Any) -> Any:
    """The tolerance of each time, from the type that it was given in. Only a float has one, unless whole."""
    if type(given) is int:
        return 0.0
    values = as_array(given, "time").reshape(-1)
    if values.dtype == object:
        return np.array([(share := _of_type(type(value))) and share * (value % 1 > 0) for value in values])
    return (values != np.rint(values)) * _of_type(values.dtype.type) if values.dtype.kind == "f" else 0.0


def column_tolerance(column: Array) -> float:
    """The greatest of a column's tolerances."""
    if column.dtype.kind == "f":
        return 0.0 if all_whole(column) else _of_type(column.dtype.type)
    return float(np.max(tolerances(column), initial=0)) if column.dtype == object else 0.0


def _of_type(kind: type) -> float:
    if issubclass(kind, np.float32 | np.float16):
        return FLOAT32
    return FLOAT64 if issubclass(kind, float | np.floating) else 0.0


def as_float_times(times: Array) -> Array:
    """A fraction may be too large for a float."""
    return np.minimum(times, 1e300).astype(float) if times.dtype == object else times


def all_whole(floats: Array) -> bool:
    return bool(floats.size and floats.item(0) % 1 == 0 and not np.count_nonzero(floats != np.rint(floats)))


class Clock:
    """Observed times, for horizons and other times to meet. These move, and the observed ones never do.

    So the answer at one horizon does not depend on which others are asked for.
    """

    def __init__(self, times: Array, tolerance: float, slack: float = 0.0) -> None:
        self.times = times
        self.tolerance = tolerance
        self.slack = slack  # added to the tolerance, where each time is a difference of larger ones

    @cached_property
    def _ordered(self) -> Array:
        return np.sort(self.times)

    def _reach(self, times: Array, tolerance: Any) -> Array:
        return np.asarray(np.minimum(as_float_times(abs(times)) * tolerance + self.slack, WIDEST))

    def merged(self) -> Clock:
        """The same, once the times that differ only by rounding are equal."""
        if not self.tolerance or not len(self.times):
            return self
        if self.times.dtype == object:  # by way of floats, so that both engines merge the same times
            floats = as_float_times(self.times)
            given = dict(zip(floats.tolist(), self.times, strict=True))
            merged = Clock(floats, self.tolerance, self.slack).merged().times.tolist()
            times = objects(given[time] if time in given else fraction(time) for time in merged)
            return Clock(times, self.tolerance, self.slack)
        ordered = self._ordered
        gaps = ordered[1:] - ordered[:-1]
        widest = max(ordered.item(-1), -ordered.item(0)) * self.tolerance + self.slack
        if not len(close := ((gaps <= widest) & (gaps > 0)).nonzero()[0]):
            return self
        close = close[gaps[close] <= self._reach(ordered[close], self.tolerance)]
        old, new = self._moves(ordered[close], ordered[close + 1])
        if not len(old):
            return self
        clock = Clock(_replaced(self.times, old, new), self.tolerance, self.slack)
        lengths = ordered.searchsorted(old, "right") - (starts := ordered.searchsorted(old))
        # The order stands, which saves a second sort.
        places = np.arange(lengths.sum()) + (starts - lengths.cumsum() + lengths).repeat(lengths)
        ordered[places] = new.repeat(lengths)
        clock._ordered = self.__dict__.pop("_ordered")
        return clock

    def _moves(self, lower: Array, upper: Array) -> tuple[Array, Array]:
        """From the pairs of close neighbours, the times that move, and where to."""
        opens = lower != np.append(np.nan, upper[:-1])
        first, last = lower[opens], upper[np.roll(opens, -1)]
        scale = decimal_scale(last, 6 if self.tolerance == FLOAT32 else 11)
        short = np.rint(last * scale) / scale
        chosen = np.where((first <= short) & (short <= last), short, first)
        # A run that is wider than the tolerance is crowded times, and no rounding.
        narrow = last - first <= self._reach(first, self.tolerance)
        old, firsts = np.unique(np.append(lower, upper), return_index=True)
        run = np.tile(opens.cumsum() - 1, 2)[firsts]
        moves = narrow[run] & (old != chosen[run])
        return old[moves], chosen[run][moves]

    def meet(self, times: Array, tolerance: Any) -> Array:
        """The times, each moved to the observed one that it differs from only by rounding, if any."""
        if not (self.tolerance or np.count_nonzero(tolerance)) or not len(self.times):
            return times
        if not self.tolerance and times.dtype != object and all_whole(self.times):
            nearest = np.rint(times)
        else:
            above = self._ordered.searchsorted(times)
            low, high = self._ordered.take(above - 1, mode="clip"), self._ordered.take(above, mode="clip")
            nearest = np.where(times - low < high - times, low, high)
        reach = self._reach(times, np.maximum(tolerance, self.tolerance))
        return np.where(abs(nearest - times) <= reach, nearest, times)

    def at(self, time: Number, tolerance: Any) -> Number:
        """`meet`, for one time."""
        return self.meet(np.array([time]), tolerance)[0]

    def ends(self, landmark: Number, horizons: Array, tolerance: Any) -> Array:
        """τ = landmark + horizon. Floats are added as decimals, so that 0.1 + 0.2 prints as 0.3."""
        if landmark:
            horizons = np.array([fraction(landmark) + fraction(h) for h in horizons], dtype=horizons.dtype)
        return self.meet(horizons, tolerance)


def _replaced(times: Array, old: Array, new: Array) -> Array:
    """A copy with `new` for `old`, which is sorted. A table of hashes finds the few times to search for."""
    size = 1 << min(max(len(old).bit_length() + 8, 16), 24)
    hashes = np.zeros(size, dtype=bool)
    hashes[old.view(np.int64) & (size - 1)] = True
    suspects = np.flatnonzero(hashes.take(times.view(np.int64) & (size - 1)))
    places = old.searchsorted(times[suspects]).clip(max=len(old) - 1)
    found = old[places] == times[suspects]
    times = times.copy()
    times[suspects[found]] = new[places[found]]
    return times


def horizon_ends(landmark: Number, horizons: Array, times: Array) -> Array:
    """`landmark + horizons`, for a result that looks at its cohort at further horizons."""
    return Clock(times, FLOAT64).ends(landmark, horizons, 0.0)


def read_horizon(given: Any, argument: str, horizons: Array) -> Number:
    """A time that is put to a result: the one of its `horizons` that differs only by rounding, if any."""
    time = read_amount(given, argument, exact=horizons.dtype == object)
    stated_exactly = as_array(given, argument).dtype.kind in "OU"
    return time if stated_exactly else Clock(horizons, FLOAT64).at(time, tolerances(given))


def difference(later: Array, earlier: Number) -> Array:
    """`later - earlier`, as decimals where both have up to 15 figures, so that 0.3 - 0.1 prints as 0.2."""
    if later.dtype == object:
        return np.asarray(later - earlier)
    scale = decimal_scale(later, 15)
    whole_later, whole_earlier = np.rint(later * scale), np.rint(earlier * scale)
    short = (whole_later / scale == later) & (whole_earlier / scale == earlier) & (later < 1e15)
    return np.asarray(np.where(short, (whole_later - whole_earlier) / scale, later - earlier))
