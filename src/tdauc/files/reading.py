"""Reads the columns that a command asks for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from tdauc.errors import InputError
from tdauc.files.columns import CODED
from tdauc.files.footers import footer, footer_word
from tdauc.files.numerals import Notation, decimal_mark
from tdauc.files.opening import Header, TableFile, blaming
from tdauc.files.sheet import Text, quoted
from tdauc.files.table import Table
from tdauc.inputs.reader import EXACT_ROW_LIMIT

ROLES = ("dates", "times", "numbers", "states", "ids", "labels", "either")  # of several, the first wins


def read_table(
    file: TableFile,
    notation: Notation,
    *,
    sparse: Collection[str] = (),
    drop_missing: bool = False,
    together: str | None = None,
    adjust: Callable[[Table], None] = lambda table: None,
    **asked: Sequence[str],
) -> Table:
    """The columns that are `asked` for in each of the `ROLES`. Those that are `sparse` may have gaps.

    `adjust` sees the table before its other gaps are refused or dropped. Rows with one id in the column
    `together` are dropped together.
    """
    roles = {name: role for role in reversed(ROLES) for name in asked.get(role, ())}
    with blaming(file.name):
        table = _gather(file.header(list(roles)), dict(reversed(roles.items())), notation)
        for name in sparse:
            table.spare(name, table.gaps[name])
        adjust(table)
        table = _complete(table, drop_missing, together)
        if notation.exact and (size := len(table.lines)) > EXACT_ROW_LIMIT:
            raise InputError("too-long-for-exact", size=size, most=EXACT_ROW_LIMIT)
        table.columns = {name: table.column(name) for name in table.roles}
        if summary := footer(table.columns, asked.get("labels", ())):
            raise InputError("summary-row", place=table.place(summary[0]), what=summary[1])
        return table


def _gather(header: Header, roles: dict[str, str], notation: Notation) -> Table:
    sheet, places = header.sheet, {name: header.position(name) for name in roles}
    if not notation.stated:  # go by these columns, or else by the others
        rows, shift = sheet.top[header.index + 1 :], sheet.row_names(header.index)
        own = [at + shift for name, at in places.items() if roles[name] != "ids"]
        mark = decimal_mark(row[at] for row in rows for at in own if at < len(row))
        mark = mark or decimal_mark({cell for row in rows for cell in row[:100]}) or sheet.usual_mark
        notation = replace(notation, mark=mark)
    textual = {places[name] for name in roles if roles[name] in ("dates", "states", "ids", "labels")}
    numeric = {at: at not in textual and not notation.exact for at in places.values()}
    body, lines = sheet.body(header.index, numeric, notation)
    if not len(lines):
        raise InputError("no-rows")
    table = Table(header, notation, roles, lines, {name: body[at] for name, at in places.items()}, {})
    if word := footer_word(sheet):
        raise InputError("labelled-summary", place=table.place(-1), word=quoted(word))
    table.categories = {name: sheet.categories[at] for name, at in places.items() if at in sheet.categories}
    for name, cells in table.cells.items():
        if not isinstance(cells, Text):
            table.gaps[name] = np.isnan(cells) | np.isin(cells, notation.missing_numbers)
            continue
        table.gaps[name] = cells.where(notation.is_missing)
        if roles[name] == "states":  # each column may number the states in its own way
            table.cells[name] = cells.respelled(table.categories.get(name, {}))
        elif roles[name] == "labels" and (cells.where(CODED.fullmatch) | table.gaps[name]).all():
            coded = {cell: match for cell in cells.spellings if (match := CODED.fullmatch(cell))}
            table.categories[name] = {match[1]: match[2] for match in coded.values()}
            table.cells[name] = cells.respelled({cell: match[1] for cell, match in coded.items()})
    return table


def _complete(table: Table, drop_missing: bool, together: str | None) -> Table:
    if not (incomplete := np.any(list(table.gaps.values()), axis=0)).any():
        return table
    if empty := next((name for name, gaps in table.gaps.items() if gaps.all()), None):
        raise InputError("empty-column", name=quoted(empty))
    if not drop_missing:
        row = int(incomplete.argmax())
        column = table.cells[name := next(name for name, gaps in table.gaps.items() if gaps[row])]
        cell = column.spellings[column.codes[row]] if isinstance(column, Text) else ""
        place, spelling = table.place(row, name), f" ({quoted(cell)})" if cell else ""
        raise InputError("gap", place=place, cell=spelling, count=incomplete.sum(), size=len(incomplete))
    if together is not None:
        if (nameless := table.gaps[together]).any():
            place = table.place(int(nameless.argmax()), together)
            raise InputError("missing-id", place=place)
        incomplete = np.isin(ids := table.column(together), ids[incomplete])
    if incomplete.all():
        raise InputError("gaps-everywhere", unit="subject" if together else "row")
    return table.without(incomplete)
