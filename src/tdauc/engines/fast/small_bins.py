"""The sweep's sums for many small bins, where a Python call for each halving would cost too much.

Each subject gets a slot, in the order of the bins, so that all the halvings of one depth are rows of one
array. The halving stops at short groups of slots, whose pairs are quicker to try one by one.
"""

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before, sums_from
from tdauc.numeric import Array

GROUP = 32  # slots; a power of two


def side_by_side(bins: Array, early: Array, late: Array | None, width: int) -> Array:
    """The sweep's two rows, over pairs in different bins where i is ahead of j in these arrays."""
    size = 1 << (len(bins) - 1).bit_length()
    padding, group = size - len(bins), min(GROUP, size)
    early, late = np.pad(early, (padding, 0)), None if late is None else np.pad(late, (padding, 0))
    # Within a bin the slots run backwards, so that no pair inside it counts. The padding gets the last.
    holders = np.arange(size)[::-1].copy()
    holders[: len(bins)] = size - 1 - bins[::-1].astype(np.min_scalar_type(width - 1)).argsort(kind="stable")
    sums = _between_groups(holders, early, late, group)
    sums += _within_groups(holders, early, late, group)
    straddling, opening = sums.reshape(2, -1)
    counts = np.bincount(bins, minlength=width)
    at_edges = np.append(0, straddling).take(counts.cumsum())
    return np.array([at_edges, np.bincount(np.arange(width).repeat(counts), opening[: len(bins)], width)])


def _between_groups(holders: Array, early: Array, late: Array | None, group: int) -> Array:
    """For each slot, the pairs that straddle its end and those that it opens. A row is a group."""
    size, middle = len(holders), len(holders) // 2
    slots, place = np.empty_like(holders), np.arange(middle)
    slots[holders] = np.arange(size)
    opening, closing, flow = np.zeros((3, size))
    passing = np.zeros(size // group)  # pairs that open before a group and close after it
    for depth in range(size.bit_length() - 2, group.bit_length() - 2, -1):
        half = 1 << depth
        in_second = (slots & half) != 0
        members = np.concatenate((np.flatnonzero(~in_second), np.flatnonzero(in_second)))
        slots, early = slots.take(members), early.take(members)
        ahead, row = members.reshape(2, -1) - place, place >> depth
        a = early[:middle]
        beating = sums_before(a.reshape(-1, half)).take(ahead[1] + row)
        if late is None:
            beaten = ((row + 1) << depth) - ahead[0]
        else:
            late = late.take(members)
            beaten = sums_from(late[middle:].reshape(-1, half)).take(ahead[0] + row)
            beating *= late[middle:]
        flow[slots[:middle]], flow[slots[middle:]] = a * beaten, beating
        by_half = flow.reshape(-1, 2, half)
        opening.reshape(by_half.shape)[:, 0] += by_half[:, 0]
        closing.reshape(by_half.shape)[:, 1] += by_half[:, 1]
        by_group = np.einsum("...i->...", flow.reshape(-1, 2, half // group, group))
        passing.reshape(by_group.shape)[:, 0] += sums_before(by_group[:, 0])[:, :-1]
        passing.reshape(by_group.shape)[:, 1] += sums_from(by_group[:, 1])[:, 1:]
    opened, closed = opening.reshape(-1, group), closing.reshape(-1, group)
    return np.array([opened.cumsum(axis=1) + sums_from(closed)[:, 1:] + passing[:, None], opened])


def _within_groups(holders: Array, early: Array, late: Array | None, group: int) -> Array:
    """The same for the pairs inside a group. Here a column is a group, so that each step serves them all."""
    holders = holders.reshape(-1, group).T.copy()
    a, b = early.take(holders), None if late is None else late.take(holders)
    places = holders.astype(np.min_scalar_type(holders.size - 1))
    beaten = np.zeros(a.shape, dtype=np.uint8 if b is None else np.float64)
    straddling = np.zeros(a.shape)
    for j in range(group - 1, 0, -1):
        is_ahead = places[:j] < places[j]
        beaten[:j] += is_ahead.view(np.uint8) if b is None else is_ahead * b[j]
        straddling[j - 1] = np.einsum("ig,ig->g", a[:j], beaten[:j])
    return np.array([straddling.T, (a * beaten).T])
