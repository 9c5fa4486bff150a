"""`tdauc transition`: the AUC for a move between states, from a table of histories."""

import argparse
from functools import partial
from typing import Any

import numpy as np

from tdauc.cli.analysis import Estimator, analyse, flags
from tdauc.cli.analysis.flags import add, number
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.outcome import check_losses
from tdauc.cli.analysis.scores import Score
from tdauc.errors import InputError
from tdauc.estimand.histories import Histories
from tdauc.estimand.measures.table import MEASURES
from tdauc.estimand.transitions import RULES, read_transition
from tdauc.files.table import Table

PARTS = {
    "start": "when the row begins",
    "stop": "when it ends",
    "from": "the state during the row",
    "to": "the state entered at its end; empty if there was no move",
}
# The columns for those parts. msdata also has a status, which says whether the row's move was made.
LAYOUTS = {
    "msdata": ("Tstart", "Tstop", "from", "to", "status"),
    "survival": ("tstart", "tstop", "istate", "event"),
    "plain": tuple(PARTS),
}
MEANINGS = {
    "msdata": "mstate's msdata, with a row for each possible move",
    "survival": "the long format of R's survival package",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = flags.begin(
        parser,
        "--source STATE --target STATE --rule RULE --score COL --horizons H [H …]",
        "histories.csv --source well --target ill --rule next --score risk --horizons 5 --controls non-case",
    )
    add(group, "--source STATE", "where subjects are at the origin", required=True)
    add(group, "--target STATE …", "the state that makes a case, or several", required=True)
    add(
        group,
        "--rule",
        "a case moves to the target next, reaches it by any path, or occupies it at the horizon",
        required=True,
        choices=RULES,
    )
    add(
        group,
        "--origin S",
        "a time (default: 0), or entry to start each clock on first entering the source",
        type=lambda text: text if text == "entry" else number(text),
        default=0,
    )
    add(group, "--absorbing STATE …", "those that end follow-up (default: those no row starts in)", nargs="*")
    flags.add_horizons(group)
    flags.add_measure(group)
    columns = parser.add_argument_group("the histories' columns")
    layouts = "; ".join(f"{name} has {', '.join(names)}" for name, names in reversed(LAYOUTS.items()))
    add(columns, "--layout", f"{layouts} (default: the one that the file has)", choices=LAYOUTS)
    add(columns, "--id COL", "the subject (default: id)", default="id")
    for part, meaning in PARTS.items():
        add(columns, f"--{part} COL", meaning)
    flags.add_labels(columns, "a label that also means no move (survival: censor), or none if nobody is")
    flags.add_shared(parser, group)


def run(arguments: argparse.Namespace) -> int:
    return analyse(arguments, _prepare)


def _prepare(inputs: Inputs) -> Estimator:
    arguments = inputs.arguments
    inputs.as_risks = MEASURES[arguments.measure].takes_risks
    layout, names = _layout(inputs)
    start, stop, before, after, *made = names
    scores = inputs.score_columns(inputs.file)
    # A score is needed only in the row that covers the origin.
    table = inputs.read(
        scores, made, optional=[*scores, after], times=[start, stop], states=[before, after],
        ids=[arguments.id], together=arguments.id, adjust=partial(_before_dropping, inputs, after),
    )  # fmt: skip
    question = {
        "horizons": arguments.horizons,
        "source": table.label(before, arguments.source),
        "target": [table.label(before, state) for state in arguments.target],
        "rule": arguments.rule,
        "origin": arguments.origin,
        "absorbing": arguments.absorbing and [table.label(before, state) for state in arguments.absorbing],
        "competing": arguments.competing and table.labels(after, arguments.competing),
    }
    histories = _histories(inputs, layout, names)
    if arguments.drop_missing:
        ids = table.columns[arguments.id]
        anything = np.zeros(len(ids))
        rows = read_transition(histories, anything, exact=False, controls="non-case", **question).cohort.rows
        gaps = np.any([table.columns[score] != table.columns[score] for score in scores], axis=0)
        leaving = ids[rows][gaps[rows]]
        check_losses(table.columns[after], {" or ".join(scores): np.isin(ids, leaving)})
        inputs.leave_out(arguments.id, leaving)
        histories = _histories(inputs, layout, names)
    options = {"measure": arguments.measure, "boundary": arguments.boundary, "undefined": arguments.undefined}

    def estimate(engine: Any, score: Score, **shared: Any) -> Any:
        data = inputs.with_score(score, inputs.table, inputs.file.name)
        return engine.transition_auc(histories, score.argument, data=data, **question, **options, **shared)

    return estimate


def _before_dropping(inputs: Inputs, after: str, table: Table) -> None:
    if any(gaps.any() for gaps in table.gaps.values()):
        check_losses(table.column(after), table.gaps)
    if inputs.arguments.drop_missing:
        inputs.subjects = len(np.unique(table.column(inputs.arguments.id)))


def _layout(inputs: Inputs) -> tuple[str, list[str]]:
    """The file's layout, and its columns after any renaming by the flags."""

    def columns(layout: str) -> list[str]:
        given = [getattr(inputs.arguments, part) for part in PARTS]
        return [
            *(own or usual for own, usual in zip(given, LAYOUTS[layout], strict=False)),
            *LAYOUTS[layout][4:],
        ]

    # A layout of R's is recognised only by its own names, so that naming the columns means plain.
    unrenamed = [name for name, usual in LAYOUTS.items() if columns(name) == list(usual)]
    # Failing a whole layout, its first two columns are enough to say which column is missing.
    fitting = (
        name
        for size in (None, 2)
        for name in unrenamed[:: -1 if size else 1]
        if inputs.file.has(*LAYOUTS[name][:size])
    )
    layout = inputs.arguments.layout or next(fitting, "plain")
    if layout in MEANINGS:
        inputs.remarks["Layout"] = MEANINGS[layout]
    return layout, columns(layout)


def _histories(inputs: Inputs, layout: str, names: list[str]) -> Histories:
    id, censored, table = inputs.arguments.id, inputs.arguments.censored, inputs.table
    for argument, name in zip(("start", "stop", "from_state", "to_state", "status"), names, strict=False):
        inputs.blame([name], argument)
    inputs.blame([id], "id", "histories")
    inputs.blame([names[3]], "event")
    renamed = {usual: table.columns[name] for usual, name in zip(LAYOUTS[layout], names, strict=True)}
    renamed["id"] = table.columns[id]
    if layout == "msdata":
        if censored is not None:
            raise InputError("censored-in-msdata", "censored")
        return Histories.from_msdata(renamed)
    no_move = table.labels(
        names[3], ["" if table.notation.is_missing(code) else code for code in censored or ()]
    )
    if absent := [label for label in no_move if label not in table.columns[names[3]]]:
        raise InputError("absent-no-move", "censored", label=repr(absent[0]), column=repr(names[3]))
    if censored is None:
        usual = table.label(names[3], "censor")
        no_move = [usual if layout == "survival" and usual in table.columns[names[3]] else ""]
    if layout == "survival":
        return Histories.from_survival(renamed, censored=no_move)
    return Histories(id, *names, data=table.columns, censored=no_move)
