"""The cohort in time order, with events ahead of the censorings that they tie with.

In that order a horizon is one position, the cut: those before it have ended, and the rest are followed.
"""

import math
from functools import partial
from typing import Literal

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before, sums_from, unit_of
from tdauc.engines.fast.sorting import SHORT, run_lengths, run_starts, sort_order, unsorted
from tdauc.engines.fast.threads import map_in_threads
from tdauc.estimand.cohort import CENSORED, Cohort
from tdauc.numeric import Array

_ONE = np.array(1, dtype=np.uint64)


def time_keys(times: Array, censored: Array | bool) -> Array:
    """A time's sign bit is free, so shifting it out makes room for the tie-break."""
    keys: Array = np.asarray(times, dtype=np.float64).view(np.uint64) << _ONE
    keys |= censored
    return keys


class Timeline:
    def __init__(self, cohort: Cohort, strata: Array | None = None) -> None:
        self.size = cohort.size
        self._keys = time_keys(cohort.time, cohort.ending == CENSORED)
        self.order, self.changes = sort_order(self._keys)
        self.ending = cohort.ending.take(self.order)
        self.censored: Array = self.ending == CENSORED
        self.unit = 1.0 if cohort.weight is None else unit_of(cohort.weight)
        self.weight = None if cohort.weight is None else self.sorted(cohort.weight) / self.unit
        self.strata = Unstratified() if strata is None else Stratified(self.sorted(strata))

    def sorted(self, values: Array) -> Array:
        return values.take(self.order, axis=-1)

    def in_cohort_order(self, values: Array) -> Array:
        return unsorted(values, self.order)

    def cuts(self, ends: Array, inclusive: bool) -> Array:
        return self._search(time_keys(ends, not inclusive), "right")

    def before(self, times: Array) -> Array:
        """How many subjects end before each time."""
        return self._search(time_keys(times, False), "left")

    def _search(self, keys: Array, side: Literal["left", "right"]) -> Array:
        if len(keys) * 20 < max(self.size, SHORT):
            return np.asarray(self._keys.searchsorted(keys, side, sorter=self.order))
        search = partial(self.sorted(self._keys).searchsorted, side=side)
        return np.concatenate(map_in_threads(search, np.array_split(keys, 2), len(keys)))

    def weights(self) -> Array:
        return np.ones(self.size) if self.weight is None else self.weight

    def weighted(self, values: Array) -> Array:
        return values if self.weight is None else values * self.weight

    def weight_from(self, cuts: Array) -> Array:
        return self.size - cuts if self.weight is None else sums_from(self.weight).take(cuts)


class Unstratified:
    """Running totals over a timeline, each leaving out the subject's own value."""

    def sum_before(self, values: Array) -> Array:
        return sums_before(values)[:-1]

    def sum_after(self, values: Array) -> Array:
        return sums_from(values)[1:]

    def product_before(self, values: Array) -> Array:
        products = np.empty_like(values)
        products[0] = 1
        np.multiply.accumulate(values[:-1], out=products[1:])
        return products

    def first_followed(self, values: Array, cut: int) -> Array:
        """For each subject from the cut on, the value of the first such subject in their stratum."""
        return np.asarray(values.take(cut, mode="clip"))

    def tied(self, changes: Array) -> tuple[Array, Array]:
        """The first and the last position that ties with each subject."""
        return _run_ends(changes)


def _run_ends(changes: Array) -> tuple[Array, Array]:
    starts = run_starts(changes)
    lengths = run_lengths(starts, len(changes) + 1)
    return starts.repeat(lengths), (starts + lengths - 1).repeat(lengths)


class Stratified(Unstratified):
    """The same, within strata."""

    def __init__(self, codes: Array) -> None:
        self.codes = codes
        # Narrow codes get numpy's radix sort.
        self.grouped = codes.astype(np.min_scalar_type(codes.max())).argsort(kind="stable")
        self.lengths = np.bincount(codes)
        self.starts = self.lengths.cumsum() - self.lengths

    def _scan(self, operation: np.ufunc, values: Array, backwards: bool = False) -> Array:
        order, lengths = self.grouped, self.lengths[self.lengths > 0]
        if backwards:
            order, lengths = order[::-1], lengths[::-1]
        starts = lengths.cumsum() - lengths
        running = np.roll(values.take(order), 1)
        running[starts] = operation.identity
        # Long strata go one at a time and short ones side by side, so neither loop is longer than √n.
        long = lengths > math.isqrt(len(order))
        for start, length in zip(starts[long].tolist(), lengths[long].tolist(), strict=True):
            operation.accumulate(running[start : start + length], out=running[start : start + length])
        starts, lengths = starts[~long], lengths[~long]
        # The first two places of a stratum are already right, since the first holds the identity.
        for offset in range(2, lengths.max(initial=0)):
            places = starts[lengths > offset] + offset
            running[places] = operation(running[places - 1], running[places])
        return unsorted(running, order)

    def sum_before(self, values: Array) -> Array:
        return self._scan(np.add, values)

    def sum_after(self, values: Array) -> Array:
        return self._scan(np.add, values, backwards=True)

    def product_before(self, values: Array) -> Array:
        return self._scan(np.multiply, values)

    def first_followed(self, values: Array, cut: int) -> Array:
        ended = np.bincount(self.codes[:cut], minlength=len(self.starts))
        firsts: Array = self.grouped.take(self.starts + ended, mode="clip")
        return values.take(firsts).take(self.codes[cut:])

    def tied(self, changes: Array) -> tuple[Array, Array]:
        keys, codes = np.append(0, changes.cumsum()).take(self.grouped), self.codes.take(self.grouped)
        first, last = _run_ends((keys[1:] != keys[:-1]) | (codes[1:] != codes[:-1]))
        return unsorted(self.grouped.take(first), self.grouped), unsorted(
            self.grouped.take(last), self.grouped
        )
