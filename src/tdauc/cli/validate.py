"""`tdauc validate`: every measure of one or more models' predicted risks, in one table and one report."""

import argparse
from importlib import import_module
from typing import Any

from tdauc.cli.analysis import flags, output
from tdauc.cli.analysis.flags import add, number, whole_number
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.messages import in_users_terms
from tdauc.errors import InputError
from tdauc.estimand.request import CONTROLS
from tdauc.estimators.validation import THRESHOLDS, argument_of

PASSED_ON = (
    "horizons", "thresholds", "knots", "groups", "landmark", "controls", "boundary", "sample_weight",
    "truncate_at", "unit", "standard_errors", "bootstrap", "seed",
)  # fmt: skip


class Survival(argparse.Action):
    """Takes its place among the --risk flags, since the first model given is the reference."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        namespace.score, namespace.survival = [*namespace.score, *values], [*namespace.survival, *values]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = flags.begin(
        parser,
        "--time COL --status COL --risk [NAME=]COL,… --horizons H [H …]",
        "test.csv --time years --status died --risk old=o1,o5 new=n1,n5 --horizons 1 5 --report out.html",
    )
    flags.add_outcome(group)
    flags.add_horizons(group)
    risks = (
        "a model's risks of the event, with a column a horizon. Later models are contrasted with the first"
    )
    add(group, "--risk [NAME=]COL,… …", risks, dest="score", default=[])
    survival = "or one minus those risks, which is the survival if no event competes"
    add(group, "--survival [NAME=]COL,… …", survival, action=Survival, default=[])
    usual = " ".join(map(str, THRESHOLDS))
    add(group, "--thresholds P …", f"risks above which one would treat (default: {usual})", type=number)
    add(group, "--knots N", "of the calibration curve, from 3 (the default) to 7", type=whole_number)
    add(group, "--groups N", "of predicted risk, in the calibration plot (default: 10)", type=whole_number)
    flags.add_landmark(group)
    add(group, "--controls", "for the AUC and the concordance (default: non-case)", choices=CONTROLS)
    flags.add_boundary(group)
    flags.add_weights(parser.add_argument_group("weights"))
    flags.add_calculation(parser.add_argument_group("calculation"))
    flags.add_output(printing := parser.add_argument_group("output"))
    add(printing, "--figure-at H", "draw the report's curves for this horizon alone", type=number)
    flags.add_reading(parser.add_argument_group("reading the file"))
    parser.set_defaults(renamed={"score": "--risk"}, negate=[], plot=None, figure=None, explain=False)


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs(arguments)
    inputs.as_risks = True
    with in_users_terms(inputs):
        if arguments.figure_at is not None and not arguments.report:
            raise InputError("plot-needed", "report")
        output.check(arguments, inputs.paths)
        inputs.read_scores()
        outcome, data = inputs.outcome(), dict[str, Any]()
        for score in inputs.scores:
            data |= inputs.with_score(score, inputs.table, inputs.file.name)
            inputs.blame(score.columns, argument_of(score.name))
        validation = import_module("tdauc.exact" if arguments.exact else "tdauc").validate(
            models={score.name: score.argument for score in inputs.scores},
            data=data,
            censoring=inputs.censoring_model(),
            facts=inputs.facts,
            n_jobs=arguments.jobs,
            **outcome,
            **{name: value for name in PASSED_ON if (value := getattr(arguments, name)) is not None},
        )
        output.deliver(validation, inputs, "tdauc.report.validation.page")
    return 0
