"""Sorting with a permutation, at the speed of sorting without one."""

import numpy as np

from tdauc.engines.fast.threads import map_in_threads
from tdauc.numeric import Array

SHORT = 5_000  # below this, numpy's own argsort is quicker than packing
BLOCK = 1 << 15  # temporaries of this length stay in the cache, and need no fresh memory


def keeps_ties_in_order(size: int) -> bool:
    return size >= SHORT


def sort_order(values: Array) -> tuple[Array, Array]:
    """The order that sorts the values, and whether each sorted value differs from the next."""
    if len(values) < SHORT:
        order = values.argsort()
        ordered = values.take(order)
        return order, ordered[1:] != ordered[:-1]
    if values.dtype == object:
        values = np.unique(values, return_inverse=True)[1]
    order, changes, rounded = _packed_sort(values)
    if rounded:
        _settle_near_ties(values, order, changes)
    return order, changes


def _integer_keys(values: Array) -> Array:
    """Fresh 64-bit integers that compare as the values do."""
    if values.dtype.kind != "f":
        return values.astype(np.uint64 if values.dtype.kind == "u" else np.int64)
    bits = (values + 0).view(f"i{values.dtype.itemsize}")  # adding 0 turns −0.0 into 0.0
    bits ^= (bits >> (8 * bits.itemsize - 1)) & np.iinfo(bits.dtype).max
    return bits.astype(np.int64, copy=False)


def _packed_sort(values: Array) -> tuple[Array, Array, bool]:
    """np.sort is several times as fast as np.argsort, so each key's index rides in its low bits.

    The last value returned says whether keys were rounded to make room. They keep their lowest bit even so,
    since that is the timeline's tie-break.
    """
    size = len(values)
    index_bits = (size - 1).bit_length()
    lowest, highest = _integer_keys(np.array([values.min(), values.max()], dtype=values.dtype))
    dropped = max(0, (int(highest) - int(lowest)).bit_length() + index_bits - 64)
    packed = np.arange(size, dtype=np.uint64)
    for start in range(0, size, BLOCK):
        keys = _integer_keys(values[start : start + BLOCK])
        keys -= lowest
        keys = keys.view(np.uint64)
        if dropped:
            keys = (keys >> (dropped + 1) << 1) | (keys & 1)
        keys <<= index_bits
        packed[start : start + BLOCK] |= keys
    packed.partition(size // 2)
    map_in_threads(np.ndarray.sort, np.split(packed, [size // 2]), size)
    changes = np.empty(size - 1, dtype=bool)
    for start in range(0, size - 1, BLOCK):
        block = packed[start : start + BLOCK + 1]
        np.greater_equal(
            block[1:] ^ block[:-1], 1 << (index_bits + (dropped > 0)), out=changes[start : start + BLOCK]
        )
    packed &= (1 << index_bits) - 1
    return packed.view(np.int64).astype(np.intp, copy=False), changes, dropped > 0


def _settle_near_ties(values: Array, order: Array, changes: Array) -> None:
    """Compare the values behind equal rounded keys, and sort again the runs that are out of order."""
    same_key = ~changes
    places = np.flatnonzero(np.append(same_key, False) | np.append(False, same_key))
    ordered = values.take(order.take(places))
    if (inverted := ordered[1:] < ordered[:-1]).any():
        run = np.append(0, changes.take(places[:-1]).cumsum())
        redo = np.flatnonzero(np.bincount(run[1:], inverted).take(run))
        rising = redo.take(ordered.take(redo).argsort(kind="stable"))
        order[places.take(redo)], ordered[redo] = order.take(places.take(rising)), ordered.take(rising)
    changes[places[:-1]] = ordered[1:] != ordered[:-1]


def run_starts(changes: Array) -> Array:
    """Where each run begins, given whether each element after the first differs from the one before."""
    return np.flatnonzero(np.concatenate(([True], changes)))


def run_lengths(starts: Array, size: int) -> Array:
    return np.asarray(np.concatenate((starts[1:], [size])) - starts)


def unsorted(values: Array, order: Array) -> Array:
    """Undoes `values = original[order]`."""
    original = np.empty_like(values)
    original[order] = values
    return original
