"""Opens a file of any format, and finds the table in it by the names of its columns."""

import difflib
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tdauc.estimand.errors import InputError
from tdauc.files import stored
from tdauc.files.delimited import DelimitedText
from tdauc.files.sheet import Sheet, is_blank, listed, quoted

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Header:
    """The row of a sheet that names its columns."""

    sheet: Sheet
    index: int

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in self.sheet.top[self.index]]

    def count(self, wanted: Sequence[str]) -> int:
        """How many of these columns it has."""
        keys = set(map(_key, self.names))
        return sum(_key(name) in keys for name in wanted)

    def position(self, name: str) -> int:
        """Where a column is. A name spelled exactly so wins over one that differs in case or spacing."""
        found = [i for i, ours in enumerate(self.names) if ours and ours == name.strip()]
        found = found or [i for i, ours in enumerate(self.names) if ours and _key(ours) == _key(name)]
        if len(found) > 1:
            places = " and ".join(str(i + 1) for i in found)
            raise InputError(f"columns {places} are each named {quoted(name)}. Rename all but one.")
        if not found:
            by_key = {_key(ours): ours for ours in self.names if ours}
            nearest = difflib.get_close_matches(_key(name), by_key, n=1, cutoff=0.5)
            advice = f" Did you mean {quoted(by_key[nearest[0]])}?" if nearest else ""
            there = listed(filter(None, self.names))
            raise InputError(f"there is no column {quoted(name)}.{advice} The columns are {there}.")
        return found[0]


@dataclass(frozen=True)
class TableFile:
    """A file that has been loaded, and whose columns are still to be chosen."""

    name: str
    sheets: dict[str, Sheet]

    def has(self, *columns: str) -> bool:
        """Whether one row names all these columns, in any letter case."""
        headers = (_likeliest_header(sheet, columns) for sheet in self.sheets.values())
        return any(header.count(columns) == len(columns) for header in headers)

    def header(self, expecting: Sequence[str] = ()) -> Header:
        """The first row with the most of the expected names. Whatever is above it is a title."""
        headers = {name: _likeliest_header(sheet, expecting) for name, sheet in self.sheets.items()}
        best = max(header.count(expecting) for header in headers.values())
        rivals = [name for name, header in headers.items() if header.count(expecting) == best]
        if len(rivals) > 1 and best == len(expecting):
            raise InputError(
                f'sheets {listed(rivals)} each hold such a table. Choose one with `sheet="NAME"`.'
            )
        return headers[rivals[0]]


def open_table(source: Source, *, sheet: str | None = None) -> TableFile:
    """Load a CSV, Excel, Parquet or Stata file, or standard input if `source` is "-".

    Pass the result to `read_table`, after asking which columns it `has`.
    """
    name = "standard input" if source == "-" else os.fspath(source)
    with blaming(name):
        try:
            data = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
        except OSError as error:
            problem = "this is a folder, not a file" if os.path.isdir(source) else error.strerror
            raise InputError(f"cannot be read: {problem}.") from None
        sheets = _sheets(data, name) if data else {}
        if sheet is not None:
            sheets = _chosen(sheets, sheet)
        filled = {title: grid for title, grid in sheets.items() if not all(map(is_blank, grid.top))}
        if not filled:
            raise InputError("it is empty.")
        return TableFile(name, filled)


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Begin any error's message with the file's name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _sheets(data: bytes, name: str) -> dict[str, Sheet]:
    # Going by the content serves standard input, and the many .xls files that are really text.
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return stored.workbook(data)
    if data.startswith(b"PAR1\x15"):
        return {"": stored.parquet(data)}
    if data.startswith(b"<stata_dta>") or name.lower().endswith(".dta"):
        return {"": stored.stata(data)}
    return {"": DelimitedText(data)}


def _chosen(sheets: dict[str, Sheet], title: str) -> dict[str, Sheet]:
    chosen = {ours: sheet for ours, sheet in sheets.items() if ours.casefold() == title.casefold()}
    if not chosen:
        there = f"The sheets are {listed(sheets)}" if any(sheets) else "Only a workbook has sheets"
        raise InputError(f"there is no sheet {quoted(title)}. {there}.")
    return chosen


def _likeliest_header(sheet: Sheet, expecting: Sequence[str]) -> Header:
    headers = [Header(sheet, index) for index in range(sheet.header_rows or len(sheet.top))]
    best = headers[0]
    for header in headers:
        if expecting and header.count(expecting) == len(expecting):
            return header
        best = max(best, header, key=lambda row: (row.count(expecting), min(3, sum(map(bool, row.names)))))
    return best


def _key(name: str) -> str:
    """Risk_A, risk.a and "risk a" are one name."""
    return re.sub(r"[\s_.]+", " ", name.casefold()).strip()
