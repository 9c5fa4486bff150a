"""Prints a report, and saves its page and its figure."""

import argparse
import json
import os
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.messages import respell
from tdauc.estimand.errors import InputError
from tdauc.files import check_output, csv_text, write_whole
from tdauc.results.display import WIDTH, Summary, is_nan, shown_rows
from tdauc.results.report import CAPTIONS, Report, entries

FIGURES = "tdauc.results.report.figures"  # loaded only if wanted, since it needs matplotlib
KINDS = dict(zip(CAPTIONS, ("estimate", "contrast", "integral", "integral contrast"), strict=True))


def check(arguments: argparse.Namespace, inputs: list[str]) -> None:
    """Refuse, before any calculation, an output that could not be made."""
    outputs = [path for path in (arguments.plot, arguments.report) if path is not None]
    for path in outputs:
        check_output(path, inputs=inputs)
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise InputError("names the same file as `plot`. Give each its own.", "report")
    if outputs:
        formats = import_module(FIGURES).formats()
        if arguments.plot and _format(arguments.plot) not in formats:
            raise InputError(f"the name must end in one of .{', .'.join(formats)}.", "plot")
    if not arguments.plot and (arguments.figure or arguments.figure_at is not None):
        raise InputError("is needed, to say where the figure goes.", "plot")
    if arguments.explain and arguments.csv:
        raise InputError("is not one table, so it cannot go with `csv`.", "explain")
    if arguments.jobs == 0:
        raise InputError("must be 1 or more, or -1 for every core.", "jobs")


def _format(path: str) -> str:
    return Path(path).suffix[1:].lower()


def deliver(report: Report, inputs: Inputs) -> None:
    """Everything is made before anything is written, and the files before a closed pipe can stop them."""
    arguments = inputs.arguments
    notes = [respell(note, arguments) for note in report._notes]
    explanations = list(_explanations(report)) if arguments.explain else []
    contents: dict[str, str | bytes] = {}
    if arguments.plot:
        figure = import_module(FIGURES).chosen(report, arguments.figure or "estimates", arguments.figure_at)
        contents[arguments.plot] = figure.saved(_format(arguments.plot))
    if arguments.report:
        contents[arguments.report] = import_module("tdauc.results.report.page").page(report, notes)
    for path, content in contents.items():
        write_whole(path, content, inputs=inputs.paths)

    if arguments.json:
        more: dict[str, Any] = {"notes": notes}
        if arguments.drop_missing:
            more["dropped"] = sum(len(table.dropped) for table in inputs.tables.values())
        if explanations:
            more["explanations"] = explanations
        print(json.dumps(_described(report, arguments) | more, indent=2, allow_nan=False))
    elif arguments.csv:
        sys.stdout.write(_as_csv(_described(report, arguments)))
        for line in [*map(": ".join, inputs.facts.items()), *notes]:
            print(line, file=sys.stderr)
    else:
        print(as_text(report, arguments), *explanations, sep="\n\n")
    sys.stdout.flush()
    for path in contents:
        print(f"Saved {path}", file=sys.stderr)


def as_text(report: Report, arguments: argparse.Namespace) -> str:
    notes = [
        textwrap.fill(respell(note, arguments), WIDTH, subsequent_indent="  ", break_on_hyphens=False)
        for note in report._notes
    ]
    return report.summary()._replace(notes=notes).text()


def _explanations(report: Report) -> Iterator[str]:
    for entry in report._estimates:
        result, name = entry.result, entries.name(entry, report._estimates)
        if not hasattr(result, "explain"):
            raise InputError("works through an AUC, and not this measure.", "explain")
        for k in shown_rows(len(result._values)):
            if not is_nan(result._values[k]):
                title, _, tables, sums = result.explain(result._request.horizons[k]).summary()
                yield Summary(f"{title} ({name})" if name else title, [], tables, sums).text()


def _described(report: Report, arguments: argparse.Namespace) -> dict[str, Any]:
    described = report.to_dict()
    for row in described["rows"]:
        row["undefined"] = row["undefined"] and respell(row["undefined"], arguments)
    return described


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
    read_as = {"event": [estimand.get("target", estimand.get("cause"))]} | {
        role: estimand[role] for role in ("censored", "competing")
    }
    labels = ["; ".join(str(label) for label in some if label is not None) for some in read_as.values()]
    return csv_text(
        [*header, *(f"read_as_{role}" for role in read_as)],
        ([*map(row.get, header), *labels] for row in rows),
    )
