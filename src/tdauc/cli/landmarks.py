"""`tdauc landmarks`: the AUC at several landmarks, with the latest measurement as the score."""

import argparse
from typing import Any

from tdauc.cli.analysis import Estimator, analyse, flags
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.scores import Score
from tdauc.estimand.errors import InputError
from tdauc.estimand.measurements import Measurements
from tdauc.files import open_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = flags.begin(
        parser,
        "--time COL --status COL --measured-at COL --score COL --landmarks S [S …] --horizons H [H …]",
        "visits.csv --time end --status died --measured-at year --score bili --landmarks 0 1 2 --horizons 5",
    )
    group.add_argument("--id", default="id", metavar="COL", help="the subject (default: id)")
    flags.add_outcome(group)
    group.add_argument(
        "--measured-at", required=True, metavar="COL", help="when the row's score was measured"
    )
    group.add_argument(
        "--measurements",
        metavar="FILE",
        help="a second file with the id, --measured-at and --score columns, if the first has a row a subject",
    )
    group.add_argument(
        "--landmarks",
        required=True,
        nargs="+",
        action="extend",
        type=flags.number,
        metavar="S",
        help="at each, a subject's score is their last measurement so far",
    )
    flags.add_horizons(group)
    flags.add_shared(parser, group, by_horizon=False)


def run(arguments: argparse.Namespace) -> int:
    return analyse(arguments, _prepare)


def _prepare(inputs: Inputs) -> Estimator:
    arguments = inputs.arguments
    id, when = arguments.id, arguments.measured_at
    if len(set(arguments.landmarks)) < len(arguments.landmarks):
        raise InputError("give each landmark once.", "landmarks")
    apart = arguments.measurements not in (None, arguments.file)
    file = open_table(arguments.measurements) if apart else inputs.file
    measured = [when, *inputs.score_columns(file)]
    if any(len(score.columns) > 1 for score in inputs.scores):
        raise InputError("must be one column here. To compare several, give `score` for each.", "score")
    visits = cohort = inputs.read([arguments.time, *measured * (not apart)], [arguments.status], ids=[id])
    if apart:
        visits = inputs.read_from(file, numbers=measured, ids=[id])
        if cohort.columns[id].dtype.kind != visits.columns[id].dtype.kind:  # one file has ids that are text
            for table in cohort, visits:
                table.columns[id] = table.columns[id].astype(str)
    inputs.blame([id], "id")
    inputs.blame([id], "measurement id", file=file.name)
    inputs.blame([when], "measurement time", file=file.name)
    options = inputs.outcome() | {
        "landmarks": arguments.landmarks,
        "horizons": arguments.horizons,
        "boundary": arguments.boundary or "strict",
        "undefined": arguments.undefined,
    }

    def estimate(engine: Any, score: Score, **shared: Any) -> Any:
        inputs.blame(score.columns, "measurement value", file=file.name)
        measurements = Measurements(id, when, score.argument, data=inputs.with_score(score, file.name))
        return engine.landmark_auc(id, measurements=measurements, data=cohort.columns, **options, **shared)

    return estimate
