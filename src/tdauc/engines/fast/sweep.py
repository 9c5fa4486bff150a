"""The concordant weight at every horizon at once, in O(n log m) for m horizons.

The cuts divide the timeline into bins. A pair counts at the horizons between its case's bin and its
control's. Halving the bins again and again, each pair is parted exactly once, and the pairs parted by one
halving are counted with two running sums in score order. Nothing is subtracted, so a horizon with few
pairs is as precise as any other.
"""

from typing import NamedTuple

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before, sums_from
from tdauc.engines.fast.ranking import Ranking
from tdauc.engines.fast.small_bins import side_by_side
from tdauc.engines.fast.sorting import BLOCK, keeps_ties_in_order, run_lengths, run_starts
from tdauc.engines.fast.threads import map_in_threads
from tdauc.numeric import Array

FEW_HORIZONS = 3
SMALL_TABLE = 60_000  # subjects × horizons
CROWDED_BIN = 200  # subjects; enough to be worth a Python call a bin
LEAF = 2 * BLOCK  # subjects; with fewer, the threads spend their time waiting for the GIL


class _Half(NamedTuple):
    bins: Array
    early: Array
    late: Array | None
    ahead: Array  # for each member, how many of the other half are ahead of it


def straddling(ranking: Ranking, cuts: Array, early: Array, late: Array | None) -> Array:
    """Σ earlyᵢ lateⱼ φ(Rᵢ, Rⱼ) over i < cut ≤ j, for each cut. Weights are in time order; None is all 1."""
    # A pass for each cut is quicker for a few cuts, and for four times as many if the passes are cheap.
    cheap = len(early) <= BLOCK or (late is None and ranking.nearly_untied)
    if len(cuts) > FEW_HORIZONS * (4 if cheap else 1) and len(cuts) * len(early) > SMALL_TABLE:
        return np.asarray(sweep(ranking, cuts, early, late)[0])
    column = cuts.astype(np.min_scalar_type(len(early)))[:, None]  # narrow integers compare more quickly

    def weigh(members: Array) -> tuple[Array, Array, Array]:
        followed = members.astype(column.dtype) >= column
        return early.take(members), ~followed, followed if late is None else followed * late.take(members)

    return ranking.concordant(weigh, rows=len(cuts))


def sweep(ranking: Ranking, cuts: Array, early: Array, late: Array | None) -> Array:
    """Two rows: what `straddling` returns, and the part of it where i lies after the previous cut."""
    return ranking.sum_over_pairs(lambda part: _sweep(part, cuts, early, late))


def _sweep(ranking: Ranking, cuts: Array, early: Array, late: Array | None) -> Array:
    edges, place = (cuts, None) if np.all(cuts[1:] > cuts[:-1]) else np.unique(cuts, return_inverse=True)
    size, width = len(early), 1 << len(edges).bit_length()
    labels = np.arange(len(edges) + 1, dtype=np.min_scalar_type(width - 1))
    order = _by_score_then_time(ranking)[::-1]
    bins = labels.repeat(np.diff(edges, prepend=0, append=size)).take(order)
    early, late = early.take(order), None if late is None else late.take(order)
    if ranking.tie_starts is None:
        sums = _halve(bins, early, late, width)
    else:
        sums = _with_ties(len(order) - ranking.tie_starts[:0:-1], bins, early, late, width)
    return sums[:, : len(edges)] if place is None else sums[:, place]


def _by_score_then_time(ranking: Ranking) -> Array:
    order, starts = ranking.order, ranking.tie_starts
    if starts is None or keeps_ties_in_order(len(order)):
        return order
    return order[np.lexsort((order, starts.repeat(run_lengths(starts, len(order)))))]


def _with_ties(new_scores: Array, bins: Array, early: Array, late: Array | None, width: int) -> Array:
    """φ is the mean of losing every tie and winning every tie."""
    score_changes = np.zeros(len(bins) - 1, dtype=bool)
    score_changes[new_scores - 1] = True
    # Subjects with the same score and bin act as one, which shrinks heavily tied data to almost nothing.
    merged = run_starts(score_changes | (bins[1:] != bins[:-1]))
    merged_late = run_lengths(merged, len(bins)) * 1.0 if late is None else np.add.reduceat(late, merged)
    losing = bins.take(merged), np.add.reduceat(early, merged), merged_late
    starts = run_starts(score_changes.take(merged[1:] - 1))
    lengths = run_lengths(starts, len(merged))
    mirrored = (2 * starts + lengths - 1).repeat(lengths) - np.arange(len(merged))
    winning = losing[0].take(mirrored), losing[1].take(mirrored), losing[2].take(mirrored)
    lost, won = map_in_threads(lambda columns: _halve(*columns, width), [losing, winning], len(merged))
    return np.asarray((lost + won) / 2)


def _halve(bins: Array, early: Array, late: Array | None, width: int) -> Array:
    """Sums over pairs in different bins, where i is ahead of j in these arrays. Bins are below `width`."""
    if width == 1 or len(bins) < 2:
        return np.zeros((2, width))
    if len(bins) <= LEAF and width > 2 and len(bins) < CROWDED_BIN * width:
        return side_by_side(bins, early, late, width)
    half = width // 2

    def gather(chosen: Array) -> _Half:
        members = np.flatnonzero(chosen)
        columns = bins.take(members) & (half - 1), early.take(members)
        own_late = None if late is None else late.take(members)
        # A member's place here, less its place in its half, counts those of the other half ahead of it.
        members -= np.arange(len(members))
        return _Half(*columns, own_late, members)

    first, second = map_in_threads(gather, [bins < half, bins >= half], len(bins))

    def sums_in(part: _Half) -> Array:
        sums = _halve(part.bins, part.early, part.late, half)
        if part is first:
            b = second.late
            beaten = len(second.bins) - first.ahead if b is None else sums_from(b).take(first.ahead)
            opening = np.bincount(first.bins, first.early * beaten, half)
            sums[0] += opening.cumsum()
            sums[1] += opening
        else:
            beating = sums_before(first.early).take(second.ahead)
            closing = np.bincount(second.bins, beating if part.late is None else part.late * beating, half)
            sums[0] += sums_from(closing)[1:]
        return sums

    return np.hstack(map_in_threads(sums_in, [first, second], len(bins)))
