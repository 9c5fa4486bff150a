"""How far a Cox model of censoring on the score would move an estimate."""

from contextlib import suppress

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.cox import ProportionalHazards
from tdauc.estimand.request import Request
from tdauc.fitting.horizons import AtHorizons
from tdauc.inference.uncertainty import Inference
from tdauc.numeric import Array

MOST_STRATA = 20
MOST_POOLED_WORK = 50_000_000  # subjects × cases, where each event time needs its own weights


def shifts(request: Request) -> tuple[Array, Array]:
    """The move at each horizon and the estimate's standard error, with NaN for what cannot be had."""
    request = request.converted(exact=False)
    own, moved = Inference(AtHorizons(request)), np.full(len(request.ends), np.nan)
    errors = moved.copy() if own.why_no_errors() else own.errors
    if (
        not request.measure.pools
        or request.cohort.size * int(own.statistic.counts.cases.sum()) <= MOST_POOLED_WORK
    ):
        every = np.arange(len(moved))
        for places in [every] if request.cohort.score.ndim == 1 else every[:, None]:
            with suppress(InputError):  # the Cox model cannot be fitted
                moved[places] = _under_cox(request.only(places))
    return moved - own.statistic.values, errors


def _under_cox(request: Request) -> Array | float:
    strata = request.censoring.strata
    levels = () if strata is None else np.unique(strata)[1:]
    if len(levels) >= MOST_STRATA or not np.isfinite(score := request.cohort.score_at(0).astype(float)).all():
        return np.nan
    covariates = np.array([score, *(strata == level for level in levels)])
    model = ProportionalHazards(covariates=covariates, names=[""] * len(covariates))
    return AtHorizons(request.under(model).check_model()).values
