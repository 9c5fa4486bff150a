"""The time and the status of each row, from `--time`, `--status` and the flags that qualify them."""

import argparse
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from tdauc.cli.analysis import tables
from tdauc.errors import InputError
from tdauc.files.opening import TableFile
from tdauc.files.sheet import Text, quoted
from tdauc.files.table import Table
from tdauc.inputs.labels import means_censoring
from tdauc.messages import Message
from tdauc.numeric import Array

EMPTY = "(empty)"  # the label of an empty status, if `--censored ""` gives it a meaning
# In a column with such a name, 1 may well mean that there was no event.
NAMED_FOR_CENSORING = re.compile(r"cens(?!us|e\b)|cnsr|alive|living|survived|survivor", re.IGNORECASE)


def coding(arguments: argparse.Namespace, table: Table) -> dict[str, Any]:
    """The estimators' `cause`, `censored` and `competing`, as the status column spells them."""
    status, cause = arguments.status, arguments.cause
    return {
        "cause": None if cause is None else table.label(status, cause),
        "censored": table.labels(status, [code or EMPTY for code in arguments.censored or ["0"]]),
        "competing": arguments.competing and table.labels(status, arguments.competing),
    }


def read_outcome(
    file: TableFile,
    arguments: argparse.Namespace,
    times: Sequence[str] = (),
    labels: Sequence[str] = (),
    **roles: Any,
) -> tuple[Table, str]:
    """A table whose `--time` column has everyone's time; and the statuses of any rows that were dropped."""
    time, apart, status, losses = arguments.time, arguments.censored_time, arguments.status, ""
    if apart == time:
        raise InputError("one-column-for-both-times", "censored_time")

    def adjust(table: Table) -> None:
        nonlocal losses
        _name_gaps(table, status, [*(arguments.censored or ()), *(arguments.competing or ())])
        known = ~table.gaps[status]
        if not known.any() or not (apart or any(gaps.any() for gaps in table.gaps.values())):
            return
        labelled = table.without(~known)
        if apart:
            censored = known.copy()
            censored[known] = _is_censored(labelled, arguments)
            if not censored.any():
                raise InputError("nobody-censored")
            table.spare(time, censored | ~known)
            table.spare(apart, ~censored)
        gaps = {name: gaps[known] for name, gaps in table.gaps.items()}
        losses = check_losses(labelled.column(status), gaps, None if apart else time)

    own = [time, apart] if apart else [time]
    table = tables.read(file, arguments, [*own, *times], labels=[status, *labels], adjust=adjust, **roles)
    if arguments.censored is None:
        _check_direction(table, status)
    if apart:
        table.columns[time] = np.where(table.unused[time], table.columns[apart], table.columns[time])
    return table, losses


def _is_censored(table: Table, arguments: argparse.Namespace) -> Array:
    labels, codes = np.unique(table.column(arguments.status), return_inverse=True)
    censored = coding(arguments, table)["censored"]
    return np.asarray(np.array([label in censored for label in labels.tolist()])[codes])


def _name_gaps(table: Table, status: str, named: Sequence[str]) -> None:
    """`--censored NA` makes NA a label. Where no cell is spelled so, it stands for the empty ones."""
    for word in filter(table.notation.is_missing, named):
        if isinstance(text := table.cells[status], Text):
            meant = [cell for cell in text.spellings if cell.lower() == word.lower()] or [""]
            table.cells[status] = text.respelled(dict.fromkeys(meant, word or EMPTY))
            table.gaps[status] = table.gaps[status] & ~text.where(meant.__contains__)


def _check_direction(table: Table, status: str) -> None:
    """Refuse to read 0 as censored where the file itself suggests otherwise."""
    names = table.categories.get(status, {})
    others = [
        code for code, name in names.items() if means_censoring(name) or NAMED_FOR_CENSORING.match(name)
    ]
    if others and "0" not in others:
        raise InputError(
            "other-code-censored", column=quoted(status), other=others[0], name=quoted(names[others[0]])
        )
    if not others and NAMED_FOR_CENSORING.search(status) and table.columns[status].dtype.kind != "U":
        raise InputError("named-for-censoring", column=quoted(status))


def check_losses(status: Any, gaps: dict[str, Array], time: str | None = None) -> str:
    """How many rows of each status have a gap. Refuses if one would lose far more than the others."""
    lost = np.any(list(gaps.values()), axis=0)
    labels, codes = np.unique(status, return_inverse=True)
    totals, losses = np.bincount(codes), np.bincount(codes, lost).astype(int)
    for code in np.flatnonzero(3 * losses > totals).tolist():
        label, total, loss = labels[code].item(), totals[code], losses[code]
        name = max(gaps, key=lambda name: np.count_nonzero(gaps[name][codes == code]))
        others, other_losses = len(codes) - total, lost.sum() - loss
        expected = lost.mean() * total
        variance = expected * (1 - lost.mean()) * others / len(codes)
        beyond_chance = loss >= len(codes) / 20 and loss - expected > 3 * np.sqrt(variance)
        if (
            beyond_chance or (name == time and loss == total > 1)
        ) and loss * others > 2 * other_losses * total:
            counts = {"loss": loss, "total": total, "other_losses": other_losses, "others": others}
            advice = Message("times-apart" if name == time else "fill-or-remove")
            raise InputError("uneven-losses", **counts, label=repr(label), column=quoted(name), advice=advice)
    rows = zip(labels.tolist(), losses.tolist(), totals.tolist(), strict=True)
    return ", ".join(
        [f"{loss:,} of {total:,} with status {label!r}" for label, loss, total in rows if loss][:12]
    )
