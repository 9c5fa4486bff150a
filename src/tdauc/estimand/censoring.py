"""Validates a censoring model, and adds what it needs to the request."""

from functools import partial
from typing import Any

import numpy as np

from tdauc.estimand.arrays import as_array, factorize
from tdauc.estimand.clocks import Clock, column_tolerance
from tdauc.estimand.cohort import CENSORED, TARGET, Cohort, Request, still_followed
from tdauc.estimand.covariates import read_covariates
from tdauc.estimand.errors import InputError
from tdauc.estimand.models import Cox, Imputed, KaplanMeier, Known, Unweighted
from tdauc.estimand.numbers import Array
from tdauc.estimand.predictions import in_order_of
from tdauc.estimand.reader import Reader, without_symbols
from tdauc.estimand.status import Coding, check_competing, unlisted_causes

# Lets chances that were computed in floats as p and 1 − p add up to one.
ROUNDING_ALLOWANCE = 1e-9


def with_censoring(
    request: Request, reader: Reader, model: Any, coding: Coding, clock: Clock, tolerance: Any
) -> Request:
    """`clock` holds the cohort's times, and `tolerance` is that of each τ."""
    match model:
        case KaplanMeier(strata=None, sample=None):
            return request
        case KaplanMeier(sample=None):
            return _stratified(request, reader, model.strata)
        case KaplanMeier(strata=None):
            return _with_sample(request, model.sample, coding, clock, tolerance)
        case KaplanMeier():
            raise InputError(
                "takes `strata` or `sample`, not both. Fit that model yourself and pass it as Known.",
                "KaplanMeier",
            )
        case Cox():
            request, names = read_covariates(request, reader, model)
            return request.with_options(censoring="cox", conditioned_on=names)
        case Known():
            return _known(request, reader, model).with_options(censoring="known")
        case Unweighted() | Imputed() if request.estimand.truncate_at is not None:
            raise InputError(f"{type(model).__name__} has no inverse weights to cap.", "truncate_at")
        case Unweighted():
            return request.with_options(censoring="unweighted")
        case Imputed():
            return _imputed(request, reader, model).with_options(censoring="imputed")
    raise InputError(
        f"{model!r} is not a censoring model. Pass tdauc.KaplanMeier(), Cox(…), Known(…), Unweighted() or "
        "Imputed(…).",
        "censoring",
    )


def _adding(request: Request, **columns: Array) -> Request:
    return request._replace(cohort=request.cohort._replace(**columns))


def _stratified(request: Request, reader: Reader, strata: Any) -> Request:
    named = reader.several(strata, "strata") or [(strata if isinstance(strata, str) else "", strata)]
    labels, codes = reader.labels(named[0][1], "strata")
    for _, column in named[1:]:
        more, more_codes = reader.labels(column, "strata")
        pairs, codes = factorize(codes * len(more) + more_codes)
        labels = [f"{labels[pair // len(more)]} × {more[pair % len(more)]}" for pair in pairs]
    names = " × ".join(name for name, _ in named)
    words = f"{len(labels):,} strata" + f" of {names}" * bool(names)
    return (
        _adding(request, strata=codes)._replace(stratum_labels=labels).with_options(conditioned_on=(words,))
    )


def _with_sample(request: Request, sample: Any, coding: Coding, clock: Clock, tolerance: Any) -> Request:
    if not isinstance(sample, tuple | list) or len(sample) != 2:
        raise InputError("must be a pair, (time, status).", "sample")
    reader = Reader(exact=request.ends.dtype == object)
    column = reader.column(sample[0], "sample time")
    own = column_tolerance(column)
    time = clock.meet(reader.checked_amounts(column, "sample time"), own)
    clock = Clock(time, max(own, clock.tolerance), clock.slack).merged()
    labels, codes = reader.labels(sample[1], "sample status")
    check_competing(unlisted_causes(labels, codes, coding, "sample status"), coding, "sample status")
    ending = np.array([CENSORED if x in coding.censored else TARGET for x in labels], np.int8).take(codes)
    cohort = Cohort(clock.times, ending, score=clock.times)
    if (landmark := request.estimand.landmark) is not None:
        cohort = cohort.take(np.flatnonzero(clock.times > clock.at(landmark, np.min(tolerance))))
    if not cohort.size:
        raise InputError("has nobody to fit the censoring curve on.", "sample")
    return request._replace(censoring_sample=cohort, ends=clock.meet(request.ends, tolerance))


def _by_horizon(request: Request, reader: Reader, value: Any, argument: str, *, shared: bool) -> Array:
    """Probabilities with a row a horizon. If they may be `shared`, one value can serve every subject."""
    shape = len(request.ends), request.cohort.size
    meet = partial(in_order_of, request.horizons, request.estimand.landmark, argument=argument)
    options = {"missing_ok": True, "symbolic": shared}
    if shared and not isinstance(value, str | dict) and not reader.names_columns(value):
        array = as_array(value, argument)
        if array.ndim < 2 and array.size == shape[0]:
            if array.size == reader.size != 1:
                raise InputError(
                    "could be one value a horizon or one a subject. Give a matrix with a row a subject and "
                    "a column a horizon.",
                    argument,
                )
            if hasattr(value, "iloc"):  # a Series, such as a fitted curve's values by time
                array = meet(array, list(value.index))
            column = Reader(exact=reader.exact).convert(array.reshape(-1, 1), argument, **options)
            return np.broadcast_to(column, shape)
    matrix = meet(np.atleast_2d(reader.column(value, argument, matrix=True)), reader.column_labels(value))
    if len(matrix) != shape[0]:
        raise InputError(f"needs a column for each of {shape[0]} horizons, but has {len(matrix)}.", argument)
    return reader.convert(matrix, argument, **options)


def _is_probability(values: Array, zero_ok: bool) -> Array:
    plain = without_symbols(values)
    with np.errstate(invalid="ignore"):  # NaN among Fractions
        return np.asarray(((plain >= 0) if zero_ok else (plain > 0)) & (plain <= 1))


def _require_probabilities(reader: Reader, values: Array, used: Array, argument: str, zero_ok: bool) -> None:
    valid = _is_probability(values, zero_ok)
    interval = "[0, 1]" if zero_ok else "(0, 1]"
    reader.refuse(used & ~valid, values, argument, f"is used, so it must be a probability in {interval}")


def _followed(request: Request) -> Array:
    return np.array([still_followed(request, k) for k in range(len(request.ends))])


def _known(request: Request, reader: Reader, model: Known) -> Request:
    cohort, followed = request.cohort, _followed(request)
    before = reader.convert(
        reader.column(model.before_event, "before_event"), "before_event", missing_ok=True, symbolic=True
    )
    weighted = (
        cohort.ending != CENSORED if request.estimand.competing_are_controls else cohort.ending == TARGET
    )
    used = weighted & ~followed.all(axis=0)
    _require_probabilities(reader, before, used, "before_event", zero_ok=False)
    at_horizon = _by_horizon(request, reader, model.at_horizon, "at_horizon", shared=True)
    _require_probabilities(reader, at_horizon, followed, "at_horizon", zero_ok=False)
    # Predictive values and the total weight count the competing events, even where they are no controls.
    ended = (cohort.ending != CENSORED) & ~followed.all(axis=0)
    usable = ended & _is_probability(before, zero_ok=False)
    request = request._replace(weighs_competing=np.array_equal(usable, ended))
    return _adding(request, g_before_event=np.where(usable, before, 1), g_at_horizon=at_horizon)


def _imputed(request: Request, reader: Reader, model: Imputed) -> Request:
    sources = [model.strata, model.score_groups, model.case]
    if sum(source is not None for source in sources) != 1 or (
        model.case is None and model.control is not None
    ):
        raise InputError(
            "takes exactly one of `strata`, `score_groups` and `case` with `control`.", "Imputed"
        )
    if model.strata is not None:
        return _stratified(request, reader, model.strata)
    if model.score_groups is not None:
        groups = _score_groups(request.cohort.score, model.score_groups)
        words = f"{len(np.unique(groups))} quantile groups of the score"
        return _adding(request, strata=groups).with_options(conditioned_on=(words,))

    unknown = ~_followed(request) & (request.cohort.ending == CENSORED)

    def chances(value: Any, argument: str) -> Array:
        values = _by_horizon(request, reader, value, argument, shared=False)
        _require_probabilities(reader, values, unknown, argument, zero_ok=True)
        return np.where(unknown, values, 0)

    case = chances(model.case, "case")
    if model.control is not None:
        control = chances(model.control, "control")
        too_much = case + control > 1 + ROUNDING_ALLOWANCE
        reader.refuse(too_much, control, "control", "and the chance of being a case add up to more than 1")
    elif request.estimand.competing and not request.estimand.competing_are_controls:
        raise InputError("is needed, since a competing event is neither a case nor a control.", "control")
    else:
        control = np.where(unknown, 1 - case, 0)
    return _adding(request, case_chance=case, control_chance=control)


def _score_groups(score: Array, groups: Any) -> Array:
    if not isinstance(groups, int | np.integer) or groups < 1:
        raise InputError(f"{groups!r} is not a whole number of at least 1.", "score_groups")
    if score.ndim > 1:
        raise InputError("needs one score a subject. With a column a horizon, give `strata`.", "score_groups")
    _, place, ties = np.unique(score, return_inverse=True, return_counts=True)
    # A score's group is the quantile in which its mid-rank lies.
    twice_midrank = 2 * ties.cumsum(dtype=np.int64) - ties
    return np.asarray((twice_midrank * min(groups, len(score)) // (2 * len(score))).astype(np.intp)[place])
