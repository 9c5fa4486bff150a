"""The concordant weight at every horizon at once, in O(n log m) for m horizons.

The cuts divide the timeline into bins. A pair counts at the horizons between its case's bin and its
control's. Halving the bins again and again, each pair is parted exactly once, and the pairs parted by one
halving are counted with two running sums in score order.
"""

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before, sums_from
from tdauc.engines.fast.pairs import Ranking
from tdauc.engines.fast.sorting import keeps_ties_in_order, run_lengths, run_starts
from tdauc.engines.fast.threads import map_in_threads
from tdauc.estimand.numbers import Array

FEW_HORIZONS = 3
SMALL_TABLE = 60_000  # subjects × horizons
FITS_IN_CACHE = 1 << 15  # subjects


def straddling(ranking: Ranking, cuts: Array, early: Array, late: Array | None) -> Array:
    """Σ earlyᵢ lateⱼ φ(Rᵢ, Rⱼ) over i < cut ≤ j, for each cut. Weights are in time order; None is all 1."""
    order = ranking.order
    if len(cuts) > FEW_HORIZONS and len(cuts) * len(order) > SMALL_TABLE:
        return np.asarray(sweep(ranking, cuts, early, late)[0])
    followed = order >= cuts[:, None]
    return ranking.concordant(
        ~followed * early.take(order), followed if late is None else followed * late.take(order)
    )


def sweep(ranking: Ranking, cuts: Array, early: Array, late: Array | None) -> Array:
    """Two rows: what `straddling` returns, and the part of it where i lies after the previous cut."""
    edges, place = (cuts, None) if np.all(cuts[1:] > cuts[:-1]) else np.unique(cuts, return_inverse=True)
    size, width = len(early), 1 << len(edges).bit_length()
    labels = np.arange(len(edges) + 1, dtype=np.min_scalar_type(width - 1))
    order = _by_score_then_time(ranking)[::-1]
    bins = labels.repeat(np.diff(edges, prepend=0, append=size)).take(order)
    early, late = early.take(order), None if late is None else late.take(order)
    if ranking.tie_starts is None:
        sums = _halve(bins, early, late, width, threads=True)
    else:
        sums = _with_ties(size - ranking.tie_starts[:0:-1], bins, early, late, width)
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


def _halve(bins: Array, early: Array, late: Array | None, width: int, threads: bool = False) -> Array:
    """Sums over pairs in different bins, where i is ahead of j in these arrays. Bins are below `width`."""
    if width == 1 or len(bins) < 2:
        return np.zeros((2, width))
    sums, halves = _part(bins, early, late, width // 2, width)
    if len(bins) > FITS_IN_CACHE and width > 2:

        def descend(members: Array) -> Array:
            inner = bins.take(members) & (width // 2 - 1)
            return _halve(
                inner, early.take(members), None if late is None else late.take(members), width // 2
            )

        return np.asarray(sums + np.hstack(map_in_threads(descend, halves, len(bins) * threads)))
    for level in range(width.bit_length() - 3, -1, -1):
        nodes = (bins >> (level + 1)).astype(np.min_scalar_type(width >> (level + 1)))
        order = nodes.argsort(kind="stable")
        bins, early, late = bins.take(order), early.take(order), None if late is None else late.take(order)
        sums += _part(bins, early, late, 1 << level, width)[0]
    return sums


def _part(bins: Array, early: Array, late: Array | None, half: int, width: int) -> tuple[Array, list[Array]]:
    """Sums over the pairs parted when each run of 2·half bins is halved; and the members of the halves.

    The arrays are grouped by run. A running sum passes only through runs that are earlier (for cases) or
    later (for controls), so its rounding error stays small beside the groups at that horizon.
    """
    in_second = (bins & half) != 0
    first, second = np.flatnonzero(~in_second), np.flatnonzero(in_second)
    first_bins, second_bins = bins.take(first), bins.take(second)
    a, b = early.take(first), np.ones(len(second)) if late is None else late.take(second)
    b_from = np.arange(len(second), -1.0, -1) if late is None else sums_from(b)
    a_before = sums_before(a)
    beaten = b_from.take(first - np.arange(len(first)))
    beating = a_before.take(second - np.arange(len(second)))
    if (runs := width // (2 * half)) > 1:
        first_runs, second_runs = first_bins >> half.bit_length(), second_bins >> half.bit_length()
        firsts, seconds = np.bincount(first_runs, minlength=runs), np.bincount(second_runs, minlength=runs)
        beaten -= b_from.take(seconds.cumsum()).repeat(firsts)
        beating -= a_before.take(firsts.cumsum() - firsts).repeat(seconds)
    sums = np.zeros((2, runs, 2, half))
    sums[1] = np.bincount(first_bins, a * beaten, width).reshape(runs, 2, half)
    closing = np.bincount(second_bins, b * beating, width).reshape(runs, 2, half)
    sums[0, :, 0] = sums[1, :, 0].cumsum(axis=1)
    sums[0, :, 1, :-1] = closing[:, 1, :0:-1].cumsum(axis=1)[:, ::-1]
    return sums.reshape(2, width), [first, second]
