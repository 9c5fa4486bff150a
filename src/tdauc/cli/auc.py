"""`tdauc auc`: the AUC and its neighbours, from a table with one row a subject."""

import argparse
from typing import Any

from tdauc.cli.analysis import Estimator, analyse, flags
from tdauc.cli.analysis.flags import add, number
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.scores import Score
from tdauc.errors import InputError
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.measures.measure import Measure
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
    add(when, "--curve", "the AUC at every time where it jumps, with no grid")
    add(group, "--range START STOP", "where to --integrate a --curve", type=number)
    flags.add_landmark(group)
    add(
        group,
        "--measure",
        "the cumulative/dynamic AUC (default), the Brier score of predicted risks or its scaled form, the "
        "incident/dynamic AUC, or Uno's concordance. The last two need no horizons",
        choices=ESTIMATORS,
        default="auc",
    )
    add(
        group,
        "--window W",
        "average the incident AUC over this width round each horizon, which gives it an interval",
        type=number,
    )
    flags.add_shared(parser, group)


def run(arguments: argparse.Namespace) -> int:
    return analyse(arguments, _prepare)


def _prepare(inputs: Inputs) -> Estimator:
    measure = MEASURES[inputs.arguments.measure]
    name, options = _choose(inputs.arguments, measure)
    inputs.as_risks = measure.takes_risks
    inputs.read_scores()
    outcome = inputs.outcome()
    time, status = outcome.pop("time"), outcome.pop("status")

    def estimate(engine: Any, score: Score, **shared: Any) -> Any:
        data = inputs.with_score(score, inputs.table, inputs.file.name)
        return getattr(engine, name)(time, status, score.argument, data=data, **outcome, **options, **shared)

    return estimate


def _choose(arguments: argparse.Namespace, measure: Measure) -> tuple[str, dict[str, Any]]:
    """The estimator's name, and the options that depend on it."""
    given = {name: getattr(arguments, name) for name in ("landmark", "boundary", "window")}
    options = {name: value for name, value in given.items() if value is not None}
    if "window" in options and not measure.instant:
        raise InputError("window-without-incident", "window")
    if arguments.curve:
        if measure is not AUC:
            raise InputError("curve-of-another", "curve", measure=measure.name)
        return "auc_curve", options
    if arguments.range:
        raise InputError("range-without-curve", "range")
    if arguments.horizons is None and not measure.at_events:
        raise InputError("horizons-or-curve" if measure is AUC else "no-horizons", "horizons")
    options |= {"horizons": arguments.horizons, "undefined": arguments.undefined}
    return ESTIMATORS[measure.name], options
