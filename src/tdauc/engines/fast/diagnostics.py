"""How uneven the weights are, and whether censoring depends on the score."""

import numpy as np

from tdauc.engines import HEAVIEST, WeightSummary
from tdauc.engines.fast.arithmetic import dot, ratio, sums_before
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.weights import roles, timeline_weights
from tdauc.numeric import Array

ROUNDING = 1e-12  # in a rank between 0 and 1


def _heaviest_share(weights: Array) -> float:
    heaviest = np.partition(weights, -HEAVIEST)[-HEAVIEST:] if len(weights) > HEAVIEST else weights
    return float(heaviest.sum() / weights.sum()) if len(weights) else 0.0


def _effective_size(weights: Array) -> float:
    return float(weights.sum() ** 2 / dot(weights, weights)) if len(weights) else 0.0


def weight_summary(fit: Fit, k: int) -> WeightSummary:
    cases, controls = (weights.take(np.flatnonzero(weights > 0)) for weights in timeline_weights(fit, k))
    return WeightSummary(
        smallest_g=1 / (fit.inverse(k) * np.logical_or(*roles(fit, k))).max(initial=1),
        largest_weight=max(cases.max(initial=0), controls.max(initial=0)) * fit.timeline.unit,
        heaviest_share=max(_heaviest_share(cases), _heaviest_share(controls)),
        effective_cases=_effective_size(cases),
        effective_controls=_effective_size(controls),
    )


def censoring_chi_square(fit: Fit) -> Array:
    fit = fit.asked(fit.request.with_score(fit.request.cohort.score))  # curves count by their last step
    timeline, strata, w = fit.timeline, fit.timeline.strata, fit.timeline.weights()
    censored = np.flatnonzero(timeline.censored)
    first, last = (ends.take(censored) for ends in strata.tied(timeline.changes))
    later = strata.sum_after(w)
    at_risk = (later + w).take(first)

    def at_every_cut(k: int) -> Array:
        rank = fit.ranking(k).credits_in_place(w / w.sum())
        excess = rank.take(censored) - (strata.sum_after(rank * w) + rank * w).take(first) / at_risk
        excess *= w.take(censored) * (abs(excess) > ROUNDING)
        passed = censored.searchsorted(fit.cuts)
        u, v = sums_before(excess), sums_before(excess**2 * later.take(last) / at_risk)
        return ratio(u.take(passed) ** 2, v.take(passed), otherwise=0.0)

    return (
        at_every_cut(0)
        if fit.request.cohort.score.ndim == 1
        else fit.by_horizon(lambda k: at_every_cut(k)[k])
    )
