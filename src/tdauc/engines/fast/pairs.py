"""The weighted pair average, from one sort of the scores."""

from functools import partial

import numpy as np

from tdauc.engines.fast.arithmetic import dot, unit_of
from tdauc.engines.fast.ranking import Ranking, rank
from tdauc.engines.fast.threads import map_in_threads
from tdauc.numeric import Array

ROUNDING = 1e-14
SAFE_RANGE = 1e100  # for weights whose products must neither overflow nor vanish


def weighted_sums(ranking: Ranking, weight: Array, is_case: Array) -> tuple[Array, Array]:
    """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) and Σ a · Σ b, where whoever is not a case is a control."""

    def weigh(members: Array) -> tuple[Array, Array, Array]:
        own, case = weight.take(members), is_case.take(members)
        return own, case, own * ~case

    cases, controls = map_in_threads(partial(dot, weight), [is_case, ~is_case], len(weight))
    return ranking.concordant(weigh), cases * controls


def snapped_to_one(aucs: Array) -> Array:
    """Perfect separation as exactly 1, whatever the rounding in its sums."""
    np.putmask(aucs, aucs > 1 - ROUNDING, 1)
    return aucs


def pair_average(scores: Array, is_case: Array, weights: Array | None) -> float:
    ranking = rank(scores)
    if weights is None:
        cases = int(np.count_nonzero(is_case))
        concordant = ranking.concordant(lambda members: (None, (case := is_case.take(members)), ~case))
        return float(concordant) / (cases * (len(is_case) - cases))
    if not 1 / SAFE_RANGE < weights.min() <= weights.max() < SAFE_RANGE:
        weights = weights / np.where(is_case, unit_of(weights[is_case]), unit_of(weights[~is_case]))
    concordant, pairs = weighted_sums(ranking, weights, is_case)
    return float(snapped_to_one(np.array([concordant / pairs]))[0])
