"""Whether the weights add up to the cohort, as they do when the censoring model fits it."""

from typing import Any

import numpy as np

from tdauc.engines import Engine
from tdauc.estimand.cohort import CENSORED, Cohort
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.request import Request
from tdauc.numeric import Array, is_symbolic

TOLERANCE = 0.05  # of the cohort's size
STANDARD_ERRORS = 3.3


def _everyone(fit: Any) -> Any:
    return fit.asked(fit.request.over_everyone().measuring(AUC))


def total_weight(engine: Engine, fit: Any) -> Array:
    """Σ (a + b) / N at each horizon, with b for every non-case."""
    if not fit.request.censoring.weighs_competing:
        return np.full(len(fit.request.ends), np.nan)
    return np.asarray(engine.measures.values("total_weight", _everyone(fit)))


def clearly_off(engine: Engine, fit: Any) -> dict[int, float]:
    """That total, by the place of each horizon where it is further from 1 than chance explains."""
    request = fit.request
    if not request.censoring.may_be_off or request.estimand.truncate_at is not None:
        return {}

    def beyond_chance(k: int, excess: float) -> bool:
        weights = np.add(*engine.weights.weights(_everyone(fit), k)).astype(float)
        return excess**2 > STANDARD_ERRORS**2 * _variance(request.converted(exact=False), k, weights)

    totals = {k: float(total) for k, total in enumerate(total_weight(engine, fit)) if not is_symbolic(total)}
    return {
        k: total for k, total in totals.items() if abs(total - 1) > TOLERANCE and beyond_chance(k, total - 1)
    }


def _variance(request: Request, k: int, weights: Array) -> float:
    own = np.ones(len(weights)) if request.cohort.weight is None else request.cohort.weight
    shares = weights / own.sum()
    variance = float(np.sum((shares - shares.sum() * own / own.sum()) ** 2))
    sample = request.censoring.sample
    return variance if sample is None else variance + _greenwood(sample, request, k, shares)


def _greenwood(sample: Cohort, request: Request, k: int, shares: Array) -> float:
    """The variance that the other sample's curve adds. Each of its steps moves all who outlast that step."""
    steps = (sample.ending == CENSORED) & ~sample.followed(request.ends[k], request.estimand.inclusive)
    times, lost = np.unique(sample.time[steps], return_counts=True)
    later = sample.size - np.sort(sample.time).searchsorted(times, "right")
    outlasted = np.bincount(times.searchsorted(request.cohort.time), shares, len(times) + 1)
    moved = outlasted[::-1].cumsum()[::-1][1:]
    return float(np.sum(moved**2 * lost / later / (later + lost)))
