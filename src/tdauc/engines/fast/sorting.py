"""Sorting with a permutation, at the speed of sorting without one."""

import numpy as np

from tdauc.estimand.numbers import Array

SHORT = 2_000  # below this, numpy's own argsort is quicker than packing


def _order_keys(values: Array) -> Array:
    """Integers that compare as the values do."""
    if values.dtype.kind in "iu":
        return values if values.dtype.itemsize == 8 else values.astype(np.int64)
    if values.dtype.kind != "f":
        return np.unique(values, return_inverse=True)[1].astype(np.int64)
    bits = (values + 0).view(f"i{values.dtype.itemsize}")  # adding 0 turns −0.0 into 0.0
    negative = bits >> (8 * bits.itemsize - 1)
    negative &= np.iinfo(bits.dtype).max
    bits ^= negative
    return bits.astype(np.int64, copy=False)


def keeps_ties_in_order(size: int) -> bool:
    return size >= SHORT


def sort_keys(values: Array) -> tuple[Array, Array]:
    """The order that sorts the values, and keys in that order which are equal where the values are.

    np.sort is several times as fast as np.argsort, so each key's index rides in its low bits.
    """
    size = len(values)
    if size < SHORT:
        order = values.argsort()
        return order, values.take(order)
    keys = _order_keys(values)
    lowest = keys.min()
    index_bits = (size - 1).bit_length()
    dropped = max(0, (int(keys.max()) - int(lowest)).bit_length() + index_bits - 64)
    packed = (keys - lowest).view(np.uint64)
    packed >>= dropped
    packed <<= index_bits
    order = np.arange(size, dtype=np.uint64)
    packed |= order
    packed.sort()
    order = np.bitwise_and(packed, (1 << index_bits) - 1, out=order).view(np.int64)
    ordered = keys.take(order.astype(np.intp, copy=False))
    if dropped and len(inverted := np.flatnonzero(ordered[1:] < ordered[:-1])):
        # Keys that differ only in the dropped bits were left in index order: sort those runs again.
        runs = np.unique(packed[inverted] >> index_bits) << index_bits
        starts, stops = (
            packed.searchsorted(runs),
            packed.searchsorted(runs | ((1 << index_bits) - 1), "right"),
        )
        lengths = stops - starts
        places = np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)
        repaired = places[ordered[places].argsort(kind="stable")]
        order[places], ordered[places] = order[repaired], ordered[repaired]
    return order.astype(np.intp, copy=False), ordered


def run_starts(changes: Array) -> Array:
    """Where each run begins, given whether each element after the first differs from the one before."""
    return np.flatnonzero(np.concatenate(([True], changes)))


def run_lengths(starts: Array, size: int) -> Array:
    return np.concatenate((starts[1:], [size])) - starts


def unsorted(values: Array, order: Array) -> Array:
    """Undoes `values = original[order]`."""
    original = np.empty_like(values)
    original[order] = values
    return original
