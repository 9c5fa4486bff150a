"""How far a Cox model of censoring on the score would move an estimate."""

import numpy as np

from tdauc.engines.fast import ENGINE
from tdauc.estimand.cohort import Request
from tdauc.estimand.covariates import check_independent
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array
from tdauc.results.horizons import HorizonResult

MOST_STRATA = 20
MOST_POOLED_WORK = 50_000_000  # subjects × cases, where each event time needs its own weights


def shifts(result: HorizonResult, rows: list[int]) -> tuple[Array, Array]:
    """The move at these horizons and the estimate's standard error, with NaN for what cannot be had."""
    request = result._request.only(np.array(rows)).in_floats()
    own, moved = type(result)(ENGINE, request, "nan"), np.full(len(rows), np.nan)
    errors = moved.copy() if own._why_no_standard_error() else own._errors
    pooled = request.estimand.measure in ("concordance", "incident-window")
    if not pooled or request.cohort.size * int(own._counts.cases.sum()) <= MOST_POOLED_WORK:
        every = np.arange(len(rows))
        for places in [every] if request.cohort.score.ndim == 1 else every[:, None]:
            try:
                moved[places] = type(result)(ENGINE, _under_cox(request.only(places)), "nan")._values
            except InputError:  # the Cox model cannot be fitted
                continue
    return moved - own._values, errors


def _under_cox(request: Request) -> Request:
    cohort = request.cohort
    strata = (
        []
        if cohort.strata is None
        else [cohort.strata == code for code in np.unique(cohort.strata)[1 : MOST_STRATA + 1]]
    )
    covariates = np.array([cohort.score_at(0), *strata], dtype=float)
    if len(strata) >= MOST_STRATA or not np.isfinite(covariates).all():
        raise InputError("cannot go into a Cox model.", "score")
    request = request._replace(
        cohort=cohort._replace(covariates=covariates, strata=None), censoring_sample=None
    )
    check_independent(request)
    return request.with_options(censoring="cox")
