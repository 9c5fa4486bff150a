"""`tdauc crosscheck`: what another implementation computes."""

import argparse
import inspect
import json
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np
from hypothesis.configuration import set_hypothesis_home_dir

import tdauc
from tdauc import crosscheck
from tdauc.cli.analysis import tables
from tdauc.cli.analysis.flags import add, add_censored_time, add_labels, add_reading
from tdauc.cli.analysis.outcome import coding, read_outcome
from tdauc.cli.terminal import say
from tdauc.cli.wording import CommandLine, flag
from tdauc.crosscheck.command import TIMEOUT
from tdauc.crosscheck.contract import CONTROLS, WEIGHTINGS
from tdauc.crosscheck.loading import load_function
from tdauc.crosscheck.targets import TARGETS
from tdauc.crosscheck.targets.binary import Binary
from tdauc.crosscheck.targets.standard_error import StandardError
from tdauc.errors import InputError
from tdauc.estimand.request import BOUNDARIES

OPTIONS = [name for name in inspect.signature(crosscheck.check).parameters if name != "function"]
READING = ("drop_missing", "decimal", "sheet", "missing", "encoding", "start_date", "date_format", "unit")
NEEDED_WITH_DATA = ("time", "status", "score", "horizons", "value")
ONLY_WITH_DATA = (*NEEDED_WITH_DATA, "cause", "censored", "competing", "censored_time", "landmark", *READING)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 agrees or is a legitimate convention; 1 differs; 2 could not be checked."
    one = parser.add_argument_group("what to check (one of)").add_mutually_exclusive_group(required=True)
    one.add_argument(
        "function", nargs="?", metavar="FILE.py:FUNC", help="a Python function; MODULE:FUNC works too"
    )
    add(one, "--peer NAME", f"a known package: {', '.join(crosscheck.PEERS)}")
    add(one, "--command", "a program that answers each line of JSON with a number", metavar="'PROGRAM …'")
    add(one, "--data FILE", "your own cohort, to explain a number that another tool printed")

    group = parser.add_argument_group("what it should compute")
    add(group, "--target", "default: censored, f(time, status, score, horizon)", choices=TARGETS)
    add(group, "--controls", "with competing risks; default: find out which", choices=CONTROLS)
    add(group, "--boundary", "default: strict", choices=BOUNDARIES)
    add(group, "--weighting", "of an integral; default: uniform", choices=WEIGHTINGS)
    extras = sorted({extra for target in TARGETS.values() for extra in target.may_take})
    add(group, "--takes", "what else it accepts; may be repeated", action="append", choices=extras)

    group = parser.add_argument_group("its domain")
    add(group, "--score-range LOW HIGH", "such as 0 1, or 0 inf", type=float)
    add(group, "--tie-tolerance GAP", "it may tie scores that are this close", type=float)
    add(group, "--time-tolerance GAP", "it may tie times that are this close", type=float)
    add(group, "--largest-weight CAP", "it may cap the inverse weights here", type=float)
    add(group, "--float32", "it works in single precision", default=None)
    add(group, "--tolerance TOLERANCE", "for its answers; default: 1e-9, or 1e-5 with --float32", type=float)

    group = parser.add_argument_group("the search")
    add(group, "--examples N", "cohorts to draw beside the designed ones; default: 100", type=int)
    add(group, "--largest ROWS", "the largest sample; default: up to 140000, as speed allows", type=int)
    add(group, "--seed SEED", "default: 0", type=int)
    add(
        group,
        "--timeout SECONDS",
        "for each reply of a --command; default: %(default)g",
        type=float,
        default=TIMEOUT,
    )
    add(group, "--json", "print the report as JSON")

    group = parser.add_argument_group("with --data")
    for column in ("time", "status", "score"):
        add(group, f"--{column} COL", f"the {column} column")
    add(group, "--horizons H …", "one, or several for an integrated AUC", type=float)
    add(group, "--value NUMBER", "what the other tool printed, with all its digits")
    add(group, "--cause K", "the target cause")
    add_labels(group, "a status that means censored (default: 0), or none if nobody is")
    add_censored_time(group)
    add(group, "--landmark S", "the time at which the prediction is made", type=float)
    add_reading(group)
    parser.set_defaults(drop_missing=None)  # like the others, so that its use without --data shows


def run(arguments: argparse.Namespace) -> int:
    try:
        report, labels = investigate(arguments)
    except InputError as error:
        if error.argument in vars(arguments) and error.argument != "function":
            raise InputError(error.problem, flag(error.argument)) from None
        raise
    if isinstance(report, crosscheck.Report) and not arguments.json:
        # Only the explanations are our own prose. A counterexample may quote the user's function.
        spell = CommandLine(arguments).spell
        findings = (replace(finding, explanation=spell(finding.explanation)) for finding in report.findings)
        report = replace(report, findings=tuple(findings))
    say(json.dumps(report.to_dict() | labels) if arguments.json else str(report))
    if labels and not arguments.json:
        say(f"Status: {labels['status']}")
    if isinstance(report, crosscheck.Report) and report.verdict != "differs":
        print(f"The largest sample tried had {report.largest_sample:,} rows.", file=sys.stderr)
    return int(report.verdict == "differs")


def investigate(
    arguments: argparse.Namespace,
) -> tuple[crosscheck.Report | crosscheck.Reproduction, dict[str, str]]:
    """The report and, for --data, which labels were read as what."""
    options = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    if arguments.data is not None:
        return reproduce(arguments, options)
    refuse([name for name in ONLY_WITH_DATA if getattr(arguments, name) is not None], "only-with-data")
    with foreign_code():
        return check(arguments, options), {}


def refuse(names: list[str], code: str) -> None:
    if names:
        raise InputError(code, ", ".join(map(flag, names)))


@contextmanager
def foreign_code() -> Iterator[None]:
    """Keep its prints out of the report, leave no files here, and clean up even if told to terminate."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
            set_hypothesis_home_dir(scratch)
            yield
    finally:
        set_hypothesis_home_dir(None)
        signal.signal(signal.SIGTERM, previous)


def check(arguments: argparse.Namespace, options: dict[str, Any]) -> crosscheck.Report:
    if arguments.peer is not None:
        return crosscheck.check_peer(arguments.peer, **options)
    if arguments.command is not None:
        with crosscheck.Command(arguments.command, arguments.timeout) as function:
            return crosscheck.check(function, **options)
    return crosscheck.check(load_function(arguments.function), **options)


def reproduce(
    arguments: argparse.Namespace, options: dict[str, Any]
) -> tuple[crosscheck.Reproduction, dict[str, str]]:
    refuse([name for name in NEEDED_WITH_DATA if getattr(arguments, name) is None], "needed-with-data")
    refuse([name for name in options if name not in ("controls", "target")], "useless-with-data")
    if TARGETS.get(arguments.target) is Binary:
        raise InputError("binary-with-data")
    file = tables.open_file(arguments.data, arguments)
    table, losses = read_outcome(file, arguments, numbers=[arguments.score])
    dropped = tables.dropped({file.name: table}, losses) if arguments.drop_missing else {}
    for label, fact in (tables.remarks(table) | dropped).items():
        say(f"{label}: {fact}", file=sys.stderr)
    try:
        read = tdauc.auc(
            arguments.time, arguments.status, arguments.score, arguments.horizons, data=table.columns,
            controls="non-case", undefined="nan", **coding(arguments, table),
        )  # fmt: skip
        status, estimand = table.columns[arguments.status], read.estimand
        ending = np.select([status == estimand.cause, np.isin(status, estimand.competing)], [1, 2], 0)
        reproduction = crosscheck.reproduce(
            arguments.time,
            ending,
            arguments.score,
            arguments.horizons,
            arguments.value,
            data=table.columns,
            cause=1 if estimand.competing else None,
            censored=None if ending.all() else 0,
            controls=arguments.controls,
            landmark=arguments.landmark,
            standard_error=TARGETS.get(arguments.target) is StandardError,
        )
    except InputError as error:
        if error.row is None:
            raise
        column = getattr(arguments, str(error.argument), error.argument)
        raise InputError(error.problem, table.place(error.row, str(column))) from None
    return reproduction, {"status": dict(read.summary().facts)["Status"]}
