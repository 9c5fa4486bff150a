"""Whether the weights add up to the cohort, as they do when the censoring model fits it."""

import numpy as np

from tdauc.engines import Engine, Fit
from tdauc.estimand.cohort import CENSORED, Cohort, Request
from tdauc.estimand.numbers import Array, is_symbolic

TOLERANCE = 0.05  # of the cohort's size
STANDARD_ERRORS = 3.3


def may_be_off(request: Request) -> bool:
    """The cohort's own curves always add up, and a cap or no weights at all never claim to."""
    estimand = request.estimand
    from_outside = request.censoring_sample is not None or request.cohort.case_chance is not None
    modelled = from_outside or estimand.censoring in ("cox", "known")
    return modelled and estimand.truncate_at is None and request.weighs_competing


def everyone(fit: Fit) -> Fit:
    """The fit in which every known role has its weight."""
    return fit.asked(fit.request.over_everyone()._replace(starts=None).with_options(measure="auc"))


def clearly_off(engine: Engine, fit: Fit) -> dict[int, float]:
    """Σ (a + b) / N, by the place of each horizon where it is further from 1 than chance explains."""
    if not may_be_off(fit.request):
        return {}
    fit = everyone(fit)
    totals = {k: float(total) for k, total in enumerate(engine.total_weight(fit)) if not is_symbolic(total)}
    return {
        k: total
        for k, total in totals.items()
        if abs(total - 1) > TOLERANCE
        and (total - 1) ** 2 > STANDARD_ERRORS**2 * _variance(fit.request, k, np.add(*engine.weights(fit, k)))
    }


def _variance(request: Request, k: int, weights: Array) -> float:
    request = request.in_floats()
    cohort = request.cohort
    own = np.ones(cohort.size) if cohort.weight is None else cohort.weight
    shares = weights.astype(float) / own.sum()
    variance = np.sum((shares - shares.sum() * own / own.sum()) ** 2)
    if request.censoring_sample is not None:
        variance += _greenwood(
            request.censoring_sample, cohort, shares, request.ends[k], request.estimand.inclusive
        )
    return float(variance)


def _greenwood(sample: Cohort, cohort: Cohort, shares: Array, end: float, inclusive: bool) -> float:
    """The variance that the other sample's curve adds. Each of its steps moves all who outlast that step."""
    times, lost = np.unique(sample.time[sample.ending == CENSORED], return_counts=True)
    used = times < end if inclusive else times <= end
    times, lost = times[used], lost[used]
    later = sample.size - np.sort(sample.time).searchsorted(times, "right")
    outlasted = np.bincount(times.searchsorted(cohort.time), shares, len(times) + 1)
    moved = outlasted[::-1].cumsum()[::-1][1:]
    return float(np.sum(moved**2 * lost / (later * (later + lost * 1.0))))


def in_words(total: float) -> str:
    return f"the weights add up to {total:.0%} of the cohort"


ADVICE = (
    "The censoring model does not fit these subjects: they were followed differently from those it was "
    "fitted on, or some could not be followed so far. Fit G on this cohort itself, or try an earlier horizon."
)
