"""Reads a file as the flags say."""

import argparse
from collections.abc import Sequence
from typing import Any

from tdauc.files.numerals import MISSING, Notation
from tdauc.files.opening import TableFile, open_table
from tdauc.files.reading import read_table
from tdauc.files.sheet import Text
from tdauc.files.table import Table
from tdauc.files.times import DURATION, in_unit


def open_file(path: str, arguments: argparse.Namespace, *, main: bool = True) -> TableFile:
    return open_table(path, sheet=arguments.sheet if main else None, encoding=arguments.encoding)


def read(file: TableFile, arguments: argparse.Namespace, times: Sequence[str] = (), **roles: Any) -> Table:
    """The columns of `read_table`. With `--start-date`, the `times` are dates, and become times since it."""
    start, mark, exact = arguments.start_date, arguments.decimal, getattr(arguments, "exact", False)
    missing = MISSING | {word.strip().lower() for word in arguments.missing or ()}
    notation = Notation(mark, mark is not None, exact, missing, arguments.unit, arguments.date_format)
    if times:
        roles |= {"dates": [start, *times]} if start else {"times": times}
    table = read_table(file, notation, drop_missing=bool(arguments.drop_missing), **roles)
    if start and times:
        table.columns |= {
            name: in_unit(table.columns[name] - table.columns[start], notation) for name in times
        }
    return table


def dropped(tables: dict[str, Table], losses: str, subjects: int = 0) -> dict[str, str]:
    """What a result must say about `--drop-missing`. `tables` are by the name of their file."""
    counts = " and ".join(
        f"{table.dropped:,} of {table.dropped + len(table.lines):,} rows"
        + (f" of {file}" if len(tables) > 1 else "")
        for file, table in tables.items()
    )
    whole = f": the whole histories of {subjects:,} subject{'s' if subjects > 1 else ''}" if subjects else ""
    return {"Dropped": f"{counts}, for missing values{whole}{f' ({losses})' if losses else ''}"}


def remarks(table: Table) -> dict[str, str]:
    """What a result must say about how its table was read."""
    said = {}
    if table.header.sheet.row_names(table.header.index):
        said["Row names"] = "each row has one cell more than the header, so its first is a name, as in R"
    times = (table.cells[name] for name, role in table.roles.items() if role == "times")
    durations = any(
        isinstance(text, Text) and any(map(DURATION.fullmatch, filter(None, text.spellings)))
        for text in times
    )
    if table.notation.unit is None and (durations or "dates" in table.roles.values()):
        said["Time unit"] = "days"
    coded = (
        f"{', '.join(f'{code} is {label!r}' for code, label in sorted(labels.items())[:12])} in {name!r}"
        for name, labels in table.categories.items()
        if labels and table.roles[name] == "labels"
    )
    return said | ({"Codes": codes} if (codes := "; ".join(coded)) else {})
