"""Prints a report, and saves its page and its figure."""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from typing import Any

import numpy as np

from tdauc.cli.analysis import saving
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.terminal import say
from tdauc.cli.wording import CommandLine
from tdauc.errors import InputError
from tdauc.files.writing import csv_text, write_whole
from tdauc.numeric import is_nan, shown_rows
from tdauc.presentation.display import WIDTH, Summary
from tdauc.report import entries
from tdauc.report.contents import CAPTIONS
from tdauc.report.report import Report

KINDS = dict(zip(CAPTIONS, ("estimate", "contrast", "integral", "integral contrast"), strict=True))


def check(arguments: argparse.Namespace, inputs: list[str]) -> None:
    """Refuse, before any calculation, an output that could not be made."""
    saving.check(arguments, inputs)
    if not arguments.plot and (
        arguments.figure or (arguments.figure_at is not None and not arguments.report)
    ):
        raise InputError("plot-needed", "plot")
    if arguments.explain and arguments.csv:
        raise InputError("explain-as-csv", "explain")
    if arguments.jobs == 0:
        raise InputError("no-jobs", "jobs")


def deliver(report: Any, inputs: Inputs, layout: str, first: Any = None) -> None:
    """Everything is made before anything is written, and the files before a closed pipe can stop them.

    `report` may also be a validation. `layout` is the module of its page, which loads only if wanted, since
    it needs matplotlib. `first` is a report's result for the first score.
    """
    arguments, worded = inputs.arguments, CommandLine(inputs.arguments).say
    notes = list(map(worded, report.contents.notes))
    explanations = list(_explanations(report)) if arguments.explain else []
    contents: dict[str, bytes] = {}
    asides: list[str] = []
    if arguments.plot:
        words = "".join([*(score.name for score in inputs.scores), arguments.unit or ""])
        contents[arguments.plot], asides = saving.figure(report, arguments, words)
    if arguments.report:
        page = import_module(layout).page(report.contents, notes, arguments.figure_at)
        contents[arguments.report] = page.encode()
    for path, content in contents.items():
        write_whole(path, saving.signed(path, content), inputs=inputs.paths)

    described = report.to_dict() if arguments.json or arguments.csv else {"rows": []}
    for row in chain(described["rows"], described.get("contrasts", ())):
        if "undefined" in row:
            row["undefined"] = worded(row["undefined"])
    if first is not None and any(row["standard_error"] is None for row in described["rows"]):
        # The report's notes are about the few rows that it prints, whose standard errors may be quick.
        printed = first.summary().notes
        notes += [worded(note) for note in first.to_dict()["notes"] if note not in printed]
    if arguments.json:
        more: dict[str, Any] = {"notes": notes}
        if arguments.drop_missing:
            more["dropped"] = sum(table.dropped for table in inputs.tables.values())
        if explanations:
            more["explanations"] = explanations
        print(json.dumps(described | more, indent=2, allow_nan=False))
    elif arguments.csv:
        say(_as_csv(described).removesuffix("\n"))
        for line in [*map(": ".join, inputs.facts.items()), *notes]:
            say(line, file=sys.stderr)
    else:
        say("\n\n".join([as_text(report, arguments), *explanations]))
    sys.stdout.flush()
    for line in [*map(worded, asides), *(f"Saved {path}" for path in contents)]:
        say(line, file=sys.stderr)


def as_text(report: Report, arguments: argparse.Namespace) -> str:
    notes = [
        textwrap.fill(CommandLine(arguments).say(note), WIDTH, subsequent_indent="  ", break_on_hyphens=False)
        for note in report.contents.notes
    ]
    return report.summary()._replace(notes=notes).text()


def _explanations(report: Report) -> Iterator[str]:
    for entry in report.contents.estimates:
        result, name = entry.result, entries.name(entry, report.contents.estimates)
        if not hasattr(result, "explain"):
            raise InputError("nothing-to-explain", "explain")
        for k in shown_rows(len(values := result.statistic.values)):
            if not is_nan(values[k]):
                title, _, tables, sums = result.explain(result.statistic.request.horizons[k]).summary()
                yield Summary(f"{title} ({name})" if name else title, [], tables, sums).text()


def _as_csv(described: dict[str, Any]) -> str:
    """One table. If it has more than estimates, a first column says what each row is.

    The last columns say which labels were read as what.
    """
    kinds = {key: kind for key, kind in KINDS.items() if key in described}
    rows = [
        {"kind": kind} | row if len(kinds) > 1 else row
        for key, kind in kinds.items()
        for row in described[key]
    ]
    header = list(dict.fromkeys(chain.from_iterable(rows)))
    estimand = described["estimand"]
    read_as = {"event": np.atleast_1d(estimand.get("target", estimand.get("cause"))).tolist()} | {
        role: estimand[role] for role in ("censored", "competing")
    }
    labels = ["; ".join(str(label) for label in some if label is not None) for some in read_as.values()]
    return csv_text(
        [*header, *(f"read_as_{role}" for role in read_as)],
        ([*map(row.get, header), *labels] for row in rows),
    )
