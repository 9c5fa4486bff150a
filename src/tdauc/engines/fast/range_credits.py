"""Each subject's credit against a range of the timeline that is their own, in O(n log n) for them all."""

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before
from tdauc.numeric import Array


def range_credits(asking: Array, low: Array, high: Array, ranks: Array, weights: Array) -> Array:
    """Σ weightsⱼ φ(askingᵢ, ranksⱼ) over lowᵢ ≤ j < highᵢ, for each i.

    Bit by bit from the top, those with a 0 move to the front, which keeps each range in one piece.
    """
    credit, sums = np.zeros(len(asking)), sums_before(weights)
    for bit in reversed(range(int(max(asking.max(), ranks.max())).bit_length())):
        is_one, above = (ranks >> bit & 1).astype(bool), (asking >> bit & 1).astype(bool)
        zeros = np.append(0, (~is_one).cumsum())
        order = np.concatenate((np.flatnonzero(~is_one), np.flatnonzero(is_one)))
        ranks, weights = ranks.take(order), weights.take(order)
        sums, first, past = sums_before(weights), zeros.take(low), zeros.take(high)
        credit += above * (sums.take(past) - sums.take(first))
        low = np.where(above, zeros[-1] + low - first, first)
        high = np.where(above, zeros[-1] + high - past, past)
    return np.asarray(credit + (sums.take(high) - sums.take(low)) / 2)
