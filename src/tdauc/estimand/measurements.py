"""Repeated measurements, and the score that each subject had at a landmark."""

from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.cox import Cox
from tdauc.estimand.reading import Population, complete_request, read_population
from tdauc.estimand.request import Request
from tdauc.estimand.status import read_coding
from tdauc.inputs.arrays import by_subject, column_names, is_categorical, joint_codes
from tdauc.inputs.clocks import Clock, column_tolerance, tolerances
from tdauc.inputs.curves import Curves
from tdauc.inputs.predictions import in_order_of
from tdauc.inputs.reader import Reader, read_amounts
from tdauc.numeric import Array

UNMEASURED = "with no measurement yet"


@dataclass(frozen=True, eq=False)
class Measurements:
    """Values of a marker or a score, with a row for each time that a subject was measured.

    Attributes:
        id: The subject of each row.
        time: When it was measured, on the clock of the follow-up.
        value: What was measured. A higher value means a higher risk. It may have a column a horizon, or be
            `Curves`, one a row.
        data: A data frame or dict, if the others are column names. It defaults to the cohort's `data`.
            A named `Cox` covariate that changes between its rows has its last value at the landmark.
    """

    id: Any
    time: Any
    value: Any
    _: KW_ONLY
    data: Any = None

    def __post_init__(self) -> None:
        columns = {"id": self.id, "time": self.time, "value": self.value}
        if self.data is not None and not all(isinstance(column, str) for column in columns.values()):
            # Sorting the frame later would move the named columns, and not the others.
            reader = Reader(self.data, exact=False)
            for name, column in columns.items():
                object.__setattr__(self, name, deepcopy(reader.resolve(column, f"measurement {name}")))


def read_landmark_requests(
    id: Any,
    time: Any,
    status: Any,
    measurements: Measurements,
    landmarks: Any,
    horizons: Any,
    *,
    exact: bool,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    competing: Any = None,
    **options: Any,
) -> tuple[list[Request], bool]:
    """A request for each landmark, and whether there was just the one."""
    if not isinstance(measurements, Measurements):
        raise InputError("not-measurements", "measurements")
    reader = Reader(data, exact=exact)
    reader.ids = ids = reader.column(id, "id")
    _, firsts, place = np.unique(reader.checked_codes(ids, "id"), return_index=True, return_inverse=True)
    if len(firsts) < len(ids):
        reader.representatives, reader.rows = firsts[place], np.sort(firsts)
    everyone = read_population(reader, time, status, read_coding(cause, censored, competing))
    rows = reader.rows
    visits = Reader(data if measurements.data is None else measurements.data, exact=exact)
    subject, when, value = _read_visits(visits, measurements, ids if rows is None else ids[rows])
    if not isinstance(value, Curves) and value.ndim > 1:  # its columns may be labelled with their horizons
        wanted = read_amounts(horizons, "horizons", exact=exact)[0]
        value = in_order_of(
            wanted, None, value, visits.column_labels(measurements.value), "measurement value"
        )
    totals = np.bincount(subject, minlength=len(everyone.time))

    requests, model = [], options.get("censoring")
    grid, single = read_amounts(landmarks, "landmarks", exact=exact)
    for landmark, tolerance in zip(grid, np.broadcast_to(tolerances(landmarks), len(grid)), strict=True):
        measured = when.times <= when.at(landmark, tolerance)
        so_far = np.bincount(subject.compress(measured), minlength=len(totals))
        latest = np.maximum(totals.cumsum() - totals + so_far - 1, 0)  # each subject's last visit
        reader.rows = rows
        population = Population(reader, everyone.time, everyone.status, everyone.clock)
        kept = population.keep_past(landmark, tolerance)
        population.keep(so_far.take(kept) > 0, UNMEASURED)
        if rows is not None:
            latest = latest.take(rows.searchsorted(firsts[place]))
        if isinstance(model, Cox):
            options["censoring"] = _at_visits(model, reader, visits, latest)
        score = value.take(latest) if isinstance(value, Curves) else value.take(latest, axis=-1).T
        requests.append(complete_request(population, score, horizons, **options))
    return requests, single


def _at_visits(model: Cox, cohort: Reader, visits: Reader, latest: Array) -> Cox:
    """The model, with its value at the `latest` visits for each named covariate that changes between them."""
    names = [model.covariates] if isinstance(model.covariates, str) else model.covariates
    if visits.data is None or not visits.names_columns(names):
        return model
    coded = [model.categorical] if isinstance(model.categorical, str) else list(model.categorical)
    columns = {}
    for name in names:
        if name in column_names(visits.data) and not _is_fixed(cohort, name):
            columns[name] = visits.column(name, f"covariate {name}").take(latest)
            coded += [name] if is_categorical(visits.data[name]) else []
        else:
            columns[name] = cohort.resolve(name, "covariates")
    return replace(model, covariates=columns, categorical=coded)


def _is_fixed(cohort: Reader, name: str) -> bool:
    """Whether the cohort has such a column, with one value a subject."""
    try:
        cohort.column(name, name)
    except InputError:
        return False
    return True


def _read_visits(reader: Reader, measurements: Measurements, ids: Array) -> tuple[Array, Clock, Any]:
    """Each measurement's subject (as a place in `ids`), time and value, sorted by the first two."""
    measured = reader.column(measurements.id, "measurement id")
    if not len(measured):
        raise InputError("no-measurements", "measurement id")
    reader.checked_codes(measured, "measurement id")
    known, codes = joint_codes(ids, measured)
    places = np.full(len(ids) + len(measured), -1)
    places[known] = np.arange(len(ids))
    subject = places.take(codes)
    reader.refuse(subject < 0, measured, "measurement id", "measured-outside-cohort")
    column = reader.column(measurements.time, "measurement time")
    when = reader.convert(column, "measurement time")
    reader.refuse(abs(when) == np.inf, column, "measurement time", "infinite-value")
    when = Clock(when, tolerance := column_tolerance(column)).merged().times
    curves = measurements.value.in_rows_of(reader) if isinstance(measurements.value, Curves) else None
    given = measurements.value if curves is None else np.arange(len(measured))
    value = reader.convert(
        reader.column(given, "measurement value", matrix=True), "measurement value", ordinal=True
    )
    reader.rows = order = by_subject(subject, when)
    subject, when, value = subject.take(order), when.take(order), value.take(order, axis=-1)
    again = np.append(False, (subject[1:] == subject[:-1]) & (when[1:] == when[:-1]))
    reader.refuse(again & (value != np.roll(value, 1, axis=-1)), value, "measurement value", "measured-twice")
    return subject, Clock(when, tolerance), value if curves is None else curves.take(order)
