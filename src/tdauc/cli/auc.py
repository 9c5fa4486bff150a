"""`tdauc auc`: the AUC and its neighbours, from a table with one row a subject."""

import argparse
from typing import Any

from tdauc.cli.analysis import Estimator, analyse, flags
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.scores import Score
from tdauc.errors import InputError
from tdauc.estimand.measures.table import MEASURES

ESTIMATORS = {name: measure.estimator for name, measure in MEASURES.items() if measure.estimator}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = flags.begin(
        parser,
        "--time COL --status COL --score COL --horizons H [H …]",
        "cohort.csv --time years --status died --score old --score new --horizons 1 5 --report out.html",
    )
    flags.add_outcome(group)
    when = group.add_mutually_exclusive_group()
    flags.add_horizons(when, required=False)
    when.add_argument(
        "--curve", action="store_true", help="the AUC at every time where it jumps, with no grid"
    )
    group.add_argument(
        "--range",
        nargs=2,
        type=flags.number,
        metavar=("START", "STOP"),
        help="where to --integrate a --curve",
    )
    group.add_argument("--landmark", type=flags.number, metavar="S", help="keep only those followed past S")
    group.add_argument(
        "--measure",
        choices=ESTIMATORS,
        default="auc",
        help="the cumulative/dynamic AUC (default), the Brier score of predicted risks, the incident/dynamic "
        "AUC, or Uno's concordance. The last two need no horizons",
    )
    group.add_argument(
        "--window",
        type=flags.number,
        metavar="W",
        help="average the incident AUC over this width round each horizon, which gives it an interval",
    )
    flags.add_shared(parser, group)


def run(arguments: argparse.Namespace) -> int:
    return analyse(arguments, _prepare)


def _prepare(inputs: Inputs) -> Estimator:
    arguments = inputs.arguments
    name, options = _choose(arguments)
    scores = inputs.score_columns(inputs.file)
    # Those whose follow-up ends by a landmark need no score.
    spared = arguments.landmark is not None and not arguments.drop_missing
    inputs.read(scores, optional=scores if spared else [])
    outcome = inputs.outcome()
    time, status = outcome.pop("time"), outcome.pop("status")

    def estimate(engine: Any, score: Score, **shared: Any) -> Any:
        data = inputs.with_score(score, inputs.table, inputs.file.name)
        return getattr(engine, name)(time, status, score.argument, data=data, **outcome, **options, **shared)

    return estimate


def _choose(arguments: argparse.Namespace) -> tuple[str, dict[str, Any]]:
    """The estimator's name, and the options that depend on it."""
    options = {"landmark": arguments.landmark} | (
        {"boundary": arguments.boundary} if arguments.boundary else {}
    )
    if arguments.window is not None:
        if arguments.measure != "incident":
            raise InputError("window-without-incident", "window")
        options["window"] = arguments.window
    if arguments.curve:
        if arguments.measure != "auc":
            raise InputError("curve-of-another", "curve", measure=arguments.measure)
        return "auc_curve", options
    if arguments.range:
        raise InputError("range-without-curve", "range")
    if arguments.horizons is None and not MEASURES[arguments.measure].at_events:
        raise InputError("horizons-or-curve" if arguments.measure == "auc" else "no-horizons", "horizons")
    return ESTIMATORS[arguments.measure], options | {
        "horizons": arguments.horizons,
        "undefined": arguments.undefined,
    }
