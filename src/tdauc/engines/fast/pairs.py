"""The weighted pair average, from one sort of the scores."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import dot, unit_of
from tdauc.engines.fast.sorting import BLOCK, run_lengths, run_starts, sort_order, unsorted
from tdauc.estimand.numbers import Array

ROUNDING = 1e-14
SAFE_RANGE = 1e100  # for weights whose products must neither overflow nor vanish


class Ranking:
    """The subjects by rising score. Its methods take weights in that order, along the last axis."""

    def __init__(self, scores: Array) -> None:
        self.order, changes = sort_order(scores)
        self.tie_starts = None if np.count_nonzero(changes) == len(changes) else run_starts(changes)

    def pooled(self, weights: Array) -> Array:
        """The weight at each distinct score."""
        return _pool(weights, self.tie_starts)

    def credits(self, weights: Array) -> Array:
        """Σⱼ wⱼ φ(Rᵢ, Rⱼ) for each subject i."""
        pooled = self.pooled(weights)
        credit: Array = pooled.cumsum() - pooled / 2
        return (
            credit if self.tie_starts is None else credit.repeat(run_lengths(self.tie_starts, len(weights)))
        )

    def credits_in_place(self, weights: Array) -> Array:
        """The same, with the weights and the answer in the order of the scores that were ranked."""
        return unsorted(self.credits(weights.take(self.order)), self.order)

    def concordant(
        self, weigh: Callable[[Array], tuple[Array, Array]], *, overlapping: bool = False
    ) -> Array:
        """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ), where `weigh` gives a and b for the subjects that it is handed.

        Weights are `overlapping` if a subject can be in both groups. Booleans are counted as integers, whose
        running sum is ten times as quick.
        """
        total: Any = 0
        below = None
        for members, tie_starts in self._blocks():
            a, b = weigh(members)
            a, b = _pool(a, tie_starts), _pool(b, tie_starts)
            up_to = np.add.accumulate(b, axis=-1, dtype=np.int32 if b.dtype == bool else None)
            if below is not None:
                up_to += below
            below = up_to[..., -1:]
            total += dot(
                a * 1.0 if a.dtype == bool else a,
                up_to - b / 2 if overlapping or tie_starts is not None else up_to,
            )
        return np.asarray(total)

    def _blocks(self) -> list[tuple[Array, Array | None]]:
        """The order in pieces that stay in the cache, with no tie divided."""
        size, starts = len(self.order), self.tie_starts
        if size <= BLOCK:
            return [(self.order, starts)]
        if starts is None:
            return [(self.order[low : low + BLOCK], None) for low in range(0, size, BLOCK)]
        ties = np.split(starts, np.unique(starts.searchsorted(range(0, size, BLOCK), "right") - 1)[1:])
        edges = [*(block[0] for block in ties), size]
        return [
            (self.order[low:high], block - low)
            for block, (low, high) in zip(ties, pairwise(edges), strict=True)
        ]


def _pool(weights: Array, tie_starts: Array | None) -> Array:
    return weights if tie_starts is None else np.add.reduceat(weights, tie_starts, axis=-1, dtype=np.float64)


def settled(aucs: Array) -> Array:
    """Perfect separation as exactly 1, whatever the rounding in its sums."""
    aucs[aucs > 1 - ROUNDING] = 1
    return np.maximum(aucs, 0, out=aucs)


def pair_average(scores: Array, is_case: Array, weights: Array | None) -> float:
    if weights is None:
        cases = np.count_nonzero(is_case)
        pairs: Any = int(cases) * int(len(is_case) - cases)
    else:
        if not 1 / SAFE_RANGE < weights.min() <= weights.max() < SAFE_RANGE:
            weights = weights / np.where(is_case, unit_of(weights[is_case]), unit_of(weights[~is_case]))
        pairs = dot(weights, is_case) * dot(weights, ~is_case)

    def weigh(members: Array) -> tuple[Array, Array]:
        case = is_case.take(members)
        if weights is None:
            return case, ~case
        weight = weights.take(members)
        return (a := weight * case), weight - a

    return float(settled(np.array([Ranking(scores).concordant(weigh) / pairs]))[0])
