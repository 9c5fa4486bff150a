"""The weighted pair average, from one sort of the scores."""

import numpy as np

from tdauc.engines.fast.arithmetic import dot, unit_of
from tdauc.engines.fast.sorting import run_lengths, run_starts, sort_keys, unsorted
from tdauc.estimand.numbers import Array

ROUNDING = 1e-14


class Ranking:
    """The subjects by rising score. Its methods take weights in that order, along the last axis."""

    def __init__(self, scores: Array) -> None:
        self.order, ordered = sort_keys(scores)
        changes = ordered[1:] != ordered[:-1]
        self.tie_starts = None if np.count_nonzero(changes) == len(changes) else run_starts(changes)

    def pooled(self, weights: Array) -> Array:
        """The weight at each distinct score."""
        if self.tie_starts is None:
            return weights
        kind = np.int64 if weights.dtype == bool else np.float64
        return np.add.reduceat(weights, self.tie_starts, axis=-1, dtype=kind)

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

    def concordant(self, a: Array, b: Array, *, overlapping: bool = False) -> Array:
        """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ). Weights are `overlapping` if a subject can be in both groups."""
        a, b = self.pooled(a), self.pooled(b)
        up_to = dot(a, b.cumsum(axis=-1, dtype=np.int64 if b.dtype == bool else None))
        return up_to - dot(a, b) / 2 if overlapping or self.tie_starts is not None else up_to


def settled(aucs: Array) -> Array:
    """Perfect separation as exactly 1, whatever the rounding in its sums."""
    aucs[aucs > 1 - ROUNDING] = 1
    return np.maximum(aucs, 0, out=aucs)


def pair_average(scores: Array, is_case: Array, weights: Array | None) -> float:
    ranking = Ranking(scores)
    a = is_case.take(ranking.order)
    b = ~a
    if weights is not None:
        ordered = weights.take(ranking.order)
        a, b = a * ordered, b * ordered
        a /= unit_of(a)
        b /= unit_of(b)
    return float(settled(np.array([ranking.concordant(a, b) / a.sum() / b.sum()]))[0])
