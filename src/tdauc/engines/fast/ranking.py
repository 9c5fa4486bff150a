"""The subjects in the order of their scores, and the sums over pairs that one pass through it gives."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.sorting import BLOCK, run_lengths, run_starts, sort_order, unsorted
from tdauc.engines.fast.threads import map_in_threads
from tdauc.numeric import Array

RARE = 0.1  # the share of subjects whose score repeats another's

# For the subjects that it is handed: their weights if cases (None for 1), who is a case, and b.
# The last two may have several rows. No case has a b.
type Weigh = Callable[[Array], tuple[Array | None, Array, Array]]


class Ranking(NamedTuple):
    order: Array  # the subjects by rising score
    tie_starts: Array | None  # where in that order each distinct score begins, if any are tied

    def pooled(self, weights: Array) -> Array:
        """From weights in this order, the weight at each distinct score."""
        if self.tie_starts is None:
            return weights
        return np.add.reduceat(weights, self.tie_starts, axis=-1, dtype=np.float64)

    def credits(self, weights: Array, *, with_own: bool = True) -> Array:
        """Σⱼ wⱼ φ(Rᵢ, Rⱼ) for each i, in this order. Without `with_own`, it holds only where wᵢ = 0."""
        pooled = self.pooled(weights)
        credit: Array = pooled.cumsum()
        if with_own or self.tie_starts is not None:
            credit *= 2
            credit -= pooled
            credit /= 2
        return (
            credit if self.tie_starts is None else credit.repeat(run_lengths(self.tie_starts, len(weights)))
        )

    def credits_in_place(self, weights: Array) -> Array:
        """The same, with the weights and the answer in the order of the scores that were ranked."""
        return unsorted(self.credits(weights.take(self.order)), self.order)

    def ranks(self) -> Array:
        """Whole numbers that compare as the scores do, in the order of the scores that were ranked."""
        size, starts = len(self.order), self.tie_starts
        rising = (
            np.arange(size) if starts is None else np.arange(len(starts)).repeat(run_lengths(starts, size))
        )
        return unsorted(rising, self.order)

    @property
    def nearly_untied(self) -> bool:
        return self.tie_starts is None or len(self.tie_starts) > (1 - RARE) * len(self.order)

    def sum_over_pairs(self, total: Callable[[Ranking], Array]) -> Array:
        """`total(self)`. Rare ties are quicker to ignore at first, and then to put right."""
        if self.tie_starts is None or len(self.order) <= BLOCK or not self.nearly_untied:
            return total(self)
        opens = np.zeros(len(self.order) + 1, dtype=bool)
        opens[self.tie_starts] = opens[-1] = True
        places = np.flatnonzero(~(opens[:-1] & opens[1:]))
        tied = Ranking(self.order.take(places), np.flatnonzero(opens.take(places)))
        between_scores = total(self._replace(tie_starts=None)) - total(tied._replace(tie_starts=None))
        return np.asarray(np.maximum(between_scores, 0) + total(tied))

    def concordant(self, weigh: Weigh, rows: int = 1) -> Array:
        """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ), for each of so many rows of weights."""
        if len(self.order) * rows <= BLOCK:
            return _within(self, *weigh(self.order))[0]
        return self.sum_over_pairs(lambda part: _concordant(part.blocks(max(4 * BLOCK // rows, 1)), weigh))

    def blocks(self, length: int) -> list[Ranking]:
        """This order in pieces of about this length, which stay in the cache. No tie is divided."""
        size, starts = len(self.order), self.tie_starts
        if size <= length:
            return [self]
        if starts is None:
            return [Ranking(self.order[low : low + length], None) for low in range(0, size, length)]
        ties = np.split(starts, np.unique(starts.searchsorted(range(0, size, length), "right") - 1)[1:])
        edges = pairwise([*(block[0] for block in ties), size])
        return [
            Ranking(self.order[low:high], block - low) for block, (low, high) in zip(ties, edges, strict=True)
        ]


def _concordant(blocks: list[Ranking], weigh: Weigh) -> Array:
    def sums(block: Ranking) -> tuple[Array, Array, Array]:
        weight, is_case, b = weigh(block.order)
        return *_within(block, weight, is_case, b), _weighted_sum(is_case, weight)

    parts = map_in_threads(sums, blocks, len(blocks) * len(blocks[0].order))
    within, controls, cases = np.array(parts, dtype=np.float64).swapaxes(0, 1)
    # A case also beats every control of the blocks below its own.
    return np.asarray(within.sum(axis=0) + (cases[1:] * controls[:-1].cumsum(axis=0)).sum(axis=0))


def _within(block: Ranking, weight: Array | None, is_case: Array, b: Array) -> tuple[Array, Array]:
    """The concordant weight inside one block, and its Σ b."""
    b = block.pooled(b)
    # Booleans are counted as integers, whose running sum is ten times as quick.
    up_to = np.add.accumulate(b, axis=-1, dtype=np.int32 if b.dtype == bool else None)
    controls = up_to[..., -1].copy()
    if block.tie_starts is not None:
        return dot(block.pooled(is_case if weight is None else is_case * weight), up_to - b / 2), controls
    up_to *= is_case
    return _weighted_sum(up_to, weight), controls


def _weighted_sum(values: Array, weight: Array | None) -> Array:
    return np.asarray(values.sum(axis=-1, dtype=np.int64)) if weight is None else dot(values, weight)


def rank(scores: Array) -> Ranking:
    order, changes = sort_order(scores)
    return Ranking(order, None if np.count_nonzero(changes) == len(changes) else run_starts(changes))
