"""`tdauc landmarks`: the AUC at several landmarks, with the latest measurement as the score."""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tdauc.cli.analysis import Estimator, analyse, flags, tables
from tdauc.cli.analysis.flags import add, number
from tdauc.cli.analysis.inputs import Inputs, Origin
from tdauc.cli.analysis.scores import Score
from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.measurements import Measurements
from tdauc.estimand.measures.table import MEASURES
from tdauc.files.opening import TableFile
from tdauc.files.sheet import listed
from tdauc.files.table import Table
from tdauc.files.times import in_unit
from tdauc.messages import Message
from tdauc.numeric import Array


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = flags.begin(
        parser,
        "--time COL --status COL --measured-at COL --score COL --landmarks S [S …] --horizons H [H …]",
        "visits.csv --time end --status died --measured-at year --score bili --landmarks 0 1 2 --horizons 5",
    )
    add(group, "--id COL", "the subject (default: id)", default="id")
    flags.add_outcome(group)
    add(group, "--measured-at COL", "when the row's score was measured", required=True)
    add(
        group,
        "--measurements FILE",
        "a second file with the id, --measured-at and --score columns, if the first has a row a subject",
    )
    add(
        group,
        "--landmarks S …",
        "at each, a subject's score is their last measurement so far",
        required=True,
        type=number,
    )
    flags.add_horizons(group)
    flags.add_measure(group)
    flags.add_shared(parser, group, by_horizon=False)


def run(arguments: argparse.Namespace) -> int:
    return analyse(arguments, _prepare)


def _prepare(inputs: Inputs) -> Estimator:
    arguments = inputs.arguments
    inputs.as_risks = MEASURES[arguments.measure].takes_risks
    id, when = arguments.id, arguments.measured_at
    if len(set(arguments.landmarks)) < len(arguments.landmarks):
        raise InputError("landmark-twice", "landmarks")
    apart = arguments.measurements not in (None, arguments.file)
    file = tables.open_file(arguments.measurements, arguments, main=False) if apart else inputs.file
    markers = inputs.score_columns(file)
    if any(len(score.columns) > 1 for score in inputs.scores):
        raise InputError("marker-of-several-columns", "score")
    covariates = inputs.covariates
    if apart:
        covariates = [name for name in covariates if not inputs.file.has(name) and file.has(name)]
    # A gap in one marker is no reason to lose what else was measured at that visit.
    sparse = [*markers, *covariates] if arguments.drop_missing else []
    if apart:
        cohort = inputs.read([], ids=[id], elsewhere=covariates)
        visits = _visits_apart(file, arguments, cohort, numbers=markers, either=covariates, sparse=sparse)
    else:
        visits = cohort = inputs.read(markers, optional=sparse, times=[when], ids=[id])
    inputs.keep(file, visits)
    if gaps := {name: rows for name, rows in visits.unused.items() if name in sparse and rows.any()}:
        counts = ", ".join(f"{np.count_nonzero(rows):,} of {name!r}" for name, rows in gaps.items())
        inputs.remarks["Not measured"] = f"{counts}. A subject counts once all have been measured"
        visits = _carried_forward(visits, id, when, gaps)
    for name in covariates if apart else ():
        inputs.origins[f"covariate {name}"] = Origin(file.name, visits, [name])
    inputs.blame([id], "id")
    options = inputs.outcome() | {
        "landmarks": arguments.landmarks,
        "horizons": arguments.horizons,
        "measure": arguments.measure,
        "boundary": arguments.boundary,
        "undefined": arguments.undefined,
    }

    def estimate(engine: Any, score: Score, **shared: Any) -> Any:
        (marker,) = score.columns
        for argument, column in ("id", id), ("time", when), ("value", marker):
            inputs.origins[f"measurement {argument}"] = Origin(file.name, visits, [column])
        measurements = Measurements(
            id, when, score.argument, data=inputs.with_score(score, visits, file.name)
        )
        ask = partial(
            engine.landmark_auc, id, measurements=measurements, data=cohort.columns, **options, **shared
        )
        try:
            return ask()
        except UndefinedError as error:
            lost = _unmeasured_cases(ask(undefined="nan"), cohort, visits, arguments)
            raise UndefinedError(lost or error.problem) from None

    return estimate


def _visits_apart(file: TableFile, arguments: argparse.Namespace, cohort: Table, **roles: Any) -> Table:
    id, when, start = arguments.id, arguments.measured_at, arguments.start_date
    roles["dates" if start else "times"] = [when]
    visits = tables.read(file, arguments, ids=[id], **roles)
    if cohort.columns[id].dtype.kind != visits.columns[id].dtype.kind:  # one file has ids that are text
        for table in cohort, visits:
            table.columns[id] = table.columns[id].astype(str)
    if start:
        order = cohort.columns[id].argsort()
        own = order.take(cohort.columns[id].searchsorted(visits.columns[id], sorter=order), mode="clip")
        visits.columns[when] = in_unit(visits.columns[when] - cohort.columns[start][own], visits.notation)
    return visits


def _carried_forward(visits: Table, id: str, when: str, gaps: dict[str, Array]) -> Table:
    """With each gap filled from the subject's last value, and without the visits before there is one."""
    columns = dict(visits.columns)
    order = np.lexsort((columns[when], columns[id]))
    ids, times = columns[id][order], columns[when][order]
    # Rows of one subject and one time are one visit, so each looks back from the last of them.
    closing = np.flatnonzero(np.append((ids[1:] != ids[:-1]) | (times[1:] != times[:-1]), True))
    places, early = np.arange(len(order)), np.zeros(len(order), dtype=bool)
    for name, gap in gaps.items():
        latest = np.maximum.accumulate(np.where(gap[order], -1, places))[
            closing[closing.searchsorted(places)]
        ]
        early[order] |= (latest < 0) | (ids[latest] != ids)
        columns[name] = columns[name].copy()
        columns[name][order] = columns[name][order][np.where(gap[order], latest, places)]
    if early.all():
        raise InputError("never-measured", names=listed(gaps))
    return replace(visits, columns=columns).without(early)


def _unmeasured_cases(result: Any, cohort: Table, visits: Table, arguments: argparse.Namespace) -> str:
    """Why the first undefined landmark has no cases, if it is that none of them had been measured."""
    part = next((part for part in result.results if np.isnan(np.array(part.estimate, float)).any()), None)
    if part is None:
        return ""
    landmark, horizon = part.estimand.landmark, part.horizons[np.isnan(np.array(part.estimate, float))][0]
    ids, time, status = (cohort.columns[name] for name in (arguments.id, arguments.time, arguments.status))
    cases = np.unique(ids[(status == part.estimand.cause) & (time > landmark) & (time <= landmark + horizon)])
    measured = visits.columns[arguments.id][visits.columns[arguments.measured_at] <= landmark]
    if not len(cases) or np.isin(cases, measured).any():
        return ""
    return Message("cases-unmeasured", landmark=landmark, horizon=horizon, count=len(cases))
