"""Validates an estimator's arguments into a request."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict

import numpy as np

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.censoring.context import Context
from tdauc.estimand.censoring.kaplan_meier import ONE_CURVE, KaplanMeier
from tdauc.estimand.censoring.table import CensoringModel
from tdauc.estimand.cohort import Cohort
from tdauc.estimand.curves import with_curves
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.measures.binary import BINARY
from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.request import BOUNDARIES, Estimand, Request
from tdauc.estimand.sampling.table import SUBJECTS, TWO_SAMPLES
from tdauc.estimand.status import Coding, Status, read_coding, read_controls, read_outcome, read_status
from tdauc.estimand.support import observed_range
from tdauc.inputs.arrays import comparable
from tdauc.inputs.clocks import ARITHMETIC, Clock, column_tolerance, difference, tolerances
from tdauc.inputs.curves import Curves
from tdauc.inputs.predictions import read_score
from tdauc.inputs.reader import Reader, read_amount, read_amounts, read_choice, without_symbols
from tdauc.numeric import Array, Number

KAPLAN_MEIER = KaplanMeier()
BY_LANDMARK = "ended by the landmark"
EVERY_TIME = np.zeros(1)  # stands in for horizons that are found later
WEIGHTLESS = "with a sampling weight of 0"


class WeightOptions(TypedDict, total=False):
    """The options of `auc` that say who is weighted, and how."""

    controls: str | None
    sample_weight: Any
    censoring: CensoringModel
    truncate_at: Any


class CohortOptions(WeightOptions, total=False):
    """Those, and the options of `auc` that say how to read the cohort."""

    data: Any
    cause: Any
    censored: Any
    competing: Any
    landmark: Any


def check_options(estimator: str, options: Mapping[str, Any], known: Any, *more: str) -> None:
    """Refuse a keyword that is not in the `known` TypedDict, as Python would for a written-out signature."""
    allowed = sorted({*known.__optional_keys__, *more})
    for name in options:
        if name not in allowed:
            raise TypeError(
                f"{estimator}() has no option {name!r}. Its further options are {', '.join(allowed)}."
            )


class Population:
    """The subjects that an estimate is about, narrowed step by step with a count of those left out."""

    def __init__(self, reader: Reader, time: Array, status: Status, clock: Clock) -> None:
        self.reader = reader
        self.time = time
        self.status = status
        self.clock = clock
        self.left_out: tuple[tuple[str, int], ...] = ()
        self.landmark: Number = None
        self.landmark_tolerance: Any = 0.0

    def keep_past(self, landmark: Number, tolerance: Any) -> Array:
        self.landmark, self.landmark_tolerance = landmark, tolerance
        return self.keep(self.time > self.clock.at(landmark, tolerance), BY_LANDMARK)

    def keep(self, kept: Array, reason: str) -> Array:
        places = np.flatnonzero(kept)
        if len(places) < len(kept):
            self.left_out += ((reason, len(kept) - len(places)),)
            self.reader.rows = places if self.reader.rows is None else self.reader.rows[places]
            self.time = self.time[places]
            self.status = self.status._replace(ending=self.status.ending[places])
        return places

    def weigh(self, sample_weight: Any) -> Array | None:
        """The sampling weights. A weight of 0 is no copies of the row, so its subject leaves."""
        if sample_weight is None:
            return None
        weight = self.reader.amounts(sample_weight, "sample_weight", symbolic=True)
        positive = without_symbols(weight) > 0
        return weight if positive.all() else np.asarray(weight[self.keep(positive, WEIGHTLESS)])


def read_population(reader: Reader, time: Any, status: Any, coding: Coding) -> Population:
    column = reader.column(time, "time")
    if not len(column):
        raise InputError("no-subjects", "time")
    clock = Clock(reader.checked_amounts(column, "time"), column_tolerance(column)).merged()
    return Population(reader, clock.times, read_status(reader, status, coding), clock)


def read_request(
    time: Any,
    status: Any,
    score: Any,
    horizons: Any,
    *,
    exact: bool,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    competing: Any = None,
    landmark: Any = None,
    **options: Any,
) -> Request:
    population = read_population(
        Reader(data, exact=exact), time, status, read_coding(cause, censored, competing)
    )
    if landmark is not None:
        population.keep_past(read_amount(landmark, "landmark", exact=exact), tolerances(landmark))
    return complete_request(population, score, horizons, **options)


def read_every_time(time: Any, status: Any, score: Any, **options: Any) -> Request:
    """A request whose horizons are the observed times at which its estimate is defined."""
    request = observed_range(read_request(time, status, score, EVERY_TIME, **options))
    if not len(request.ends):
        censored, events, competing = np.bincount(request.cohort.ending, minlength=3)
        raise UndefinedError("undefined-everywhere", events=events, competing=competing, censored=censored)
    request.check_model()
    landmark = request.estimand.landmark
    return request._replace(horizons=difference(request.ends, landmark)) if landmark else request


def complete_request(
    population: Population,
    score: Any,
    horizons: Any,
    *,
    measure: Measure = AUC,
    any_time: bool = False,
    controls: Any = None,
    boundary: Any = "strict",
    sample_weight: Any = None,
    censoring: Any = KAPLAN_MEIER,
    truncate_at: Any = None,
) -> Request:
    """All that follows the choice of the population. With `any_time`, G is needed between horizons too."""
    reader, landmark = population.reader, population.landmark
    weight = population.weigh(sample_weight)
    time, (ending, competing, coding) = population.time, population.status
    grid, single = read_amounts(horizons, "horizons", exact=reader.exact)
    if (
        truncate_at is not None
        and (truncate_at := read_amount(truncate_at, "truncate_at", exact=reader.exact)) < 1
    ):
        raise InputError("cap-below-one", "truncate_at", cap=truncate_at)
    if measure.takes_risks:
        controls = controls or "non-case"
    estimand = Estimand(
        measure.name,
        coding.cause,
        competing,
        read_controls(controls, competing),
        read_choice(boundary, "boundary", BOUNDARIES),
        landmark,
        truncate_at=truncate_at,
        censored=coding.censored,
    )
    given, is_curves = horizons is not EVERY_TIME, isinstance(score, Curves)
    values = (
        time  # until the curves are read, which takes the rest of the request
        if is_curves
        else read_score(reader, score, grid if given else None, landmark, risks=measure.takes_risks)
    )
    cohort = Cohort(time, ending, values, weight, reader.rows)
    tolerance = tolerances(horizons)
    if landmark:  # the fast engine rounds even a sum of fractions
        tolerance = np.maximum(
            tolerance, np.maximum(population.landmark_tolerance, 0 if reader.exact else ARITHMETIC)
        )
    ends = population.clock.ends(landmark, grid, tolerance)
    request = Request(
        estimand, cohort, ONE_CURVE, SUBJECTS, grid, ends, ends if measure.instant else None, single,
        input_rows=reader.size or 0, left_out=population.left_out,
    )  # fmt: skip
    pooled = measure.pools or any_time
    if is_curves:
        request = with_curves(
            request, score, reader, population.clock, tolerance=tolerance, given=given, pooled=pooled
        )
    if censoring is not KAPLAN_MEIER:
        if not isinstance(censoring, CensoringModel):
            raise InputError("not-a-model", "censoring", model=censoring)
        request = censoring.read(
            Context(request, reader, coding, population.clock, tolerance, pooled or not given)
        )
    return _if_it_applies(request)


def _if_it_applies(request: Request) -> Request:
    """Refuse the options that the measure has no use for."""
    estimand, measure, model = request.estimand, request.measure, request.censoring
    if estimand.truncate_at is not None and not model.inverse_weights:
        raise InputError("nothing-to-cap", "truncate_at", model=model.name.capitalize())
    if measure.takes_risks and estimand.competing and not estimand.competing_are_controls:
        raise InputError("over-everyone", "controls")
    if measure.takes_risks and model.drops_unknown_roles:
        raise InputError("needs-weights", "censoring")
    if measure.at_events and model.imputes:
        raise InputError("imputed-at-an-instant", "censoring")
    if measure.at_events and not estimand.inclusive:
        raise InputError("always-inclusive", "boundary")
    return request


def read_binary_request(outcome: Any, score: Any, sample_weight: Any, data: Any, *, exact: bool) -> Request:
    """A binary outcome, as a cohort in which the cases fail at time 0 and the controls outlast it."""
    reader = Reader(data, exact=exact)
    is_case = read_outcome(reader, outcome)
    time = (~is_case).astype(np.float32)
    population = Population(reader, time, Status(is_case.view(np.int8), (), Coding(1)), Clock(time, 0))
    weight = population.weigh(sample_weight)
    cohort = Cohort(
        population.time, population.status.ending, reader.scores(score, "score"), weight, reader.rows
    )
    horizon = np.zeros(1, dtype=object if exact else np.float64)
    if exact:
        cohort = replace(cohort, time=cohort.time.astype(int).astype(object))
    sampling = TWO_SAMPLES if weight is None else SUBJECTS
    request = Request(
        Estimand(BINARY.name, cause=1), cohort, ONE_CURVE, sampling, horizon, horizon, single=True
    )
    return request._replace(timed=False, input_rows=reader.size or 0, left_out=population.left_out)


def read_pairs(
    cases: Any, controls: Any, case_weights: Any, control_weights: Any, *, exact: bool
) -> tuple[Array, Array, Array | None]:
    """The scores of both groups, who is a case, and the weights."""
    scores, weights = [], []
    for group, values, given in ("case", cases, case_weights), ("control", controls, control_weights):
        reader = Reader(exact=exact)
        scores.append(reader.scores(values, f"{group}s"))
        ones = np.ones(len(scores[-1]))
        weights.append(reader.amounts(ones if given is None else given, f"{group}_weights", symbolic=True))
        if not np.count_nonzero(without_symbols(weights[-1])):
            raise UndefinedError("weightless-group" if len(ones) else "empty-group", group=group)
    is_case = np.repeat([True, False], [len(group) for group in scores])
    unweighted = case_weights is None and control_weights is None
    return np.concatenate(comparable(scores)), is_case, None if unweighted else np.concatenate(weights)
