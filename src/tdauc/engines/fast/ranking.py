"""The subjects in the order of their scores, and the sums over pairs that one pass through it gives."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tdauc.engines.fast.arithmetic import dot
from tdauc.engines.fast.sorting import BLOCK, run_lengths, run_starts, sort_order, unsorted
from tdauc.estimand.numbers import Array

RARE = 0.1  # the share of subjects whose score repeats another's

# Gives a and b, along the last axis, for the subjects that it is handed. Nobody has both.
Weigh: TypeAlias = Callable[[Array], tuple[Array, Array]]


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

    @property
    def nearly_untied(self) -> bool:
        return self.tie_starts is None or len(self.tie_starts) > (1 - RARE) * len(self.order)

    def sum_over_pairs(self, total: Callable[["Ranking"], Array]) -> Array:
        """`total(self)`. Rare ties are quicker to ignore at first, and then to put right."""
        if self.tie_starts is None or len(self.order) <= BLOCK or not self.nearly_untied:
            return total(self)
        opens = np.zeros(len(self.order) + 1, dtype=bool)
        opens[self.tie_starts] = opens[-1] = True
        places = np.flatnonzero(~(opens[:-1] & opens[1:]))
        tied = Ranking(self.order.take(places), np.flatnonzero(opens.take(places)))
        return np.asarray(
            total(self._replace(tie_starts=None)) - total(tied._replace(tie_starts=None)) + total(tied)
        )

    def concordant(self, weigh: Weigh, rows: int = 1) -> Array:
        """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ), for each of so many rows of weights."""
        return self.sum_over_pairs(lambda part: _concordant(part.blocks(max(2 * BLOCK // rows, 1)), weigh))

    def blocks(self, length: int) -> list["Ranking"]:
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
    total: Any = 0
    below = None
    for block in blocks:
        a, b = map(block.pooled, weigh(block.order))
        # Booleans are counted as integers, whose running sum is ten times as quick.
        up_to = np.add.accumulate(b, axis=-1, dtype=np.int32 if b.dtype == bool else None)
        if below is not None:
            up_to += below
        below = up_to[..., -1:]
        total += dot(a.astype(np.float64, copy=False), up_to if block.tie_starts is None else up_to - b / 2)
    return np.asarray(total)


def rank(scores: Array) -> Ranking:
    order, changes = sort_order(scores)
    return Ranking(order, None if np.count_nonzero(changes) == len(changes) else run_starts(changes))
