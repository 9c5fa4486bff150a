"""Opens a file of any format, and finds the table in it by the names of its columns."""

import difflib
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from tdauc.errors import InputError
from tdauc.files import stored
from tdauc.files.sheet import Sheet, is_blank, listed, quoted
from tdauc.files.unpacking import first_bytes, unpacked, whole_text

Source = str | os.PathLike[str]


class Header:
    """The row of a sheet that names its columns."""

    def __init__(self, sheet: Sheet, index: int) -> None:
        self.sheet, self.index, self.names = sheet, index, [name.strip() for name in sheet.top[index]]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            if name:
                places.setdefault(_key(name), []).append(at)
        return places

    def count(self, wanted: Sequence[str]) -> int:
        return sum(_key(name) in self._places for name in wanted)

    def after_comments(self) -> int | None:
        """The index of the first row without a #, if this is among several with one, as in cBioPortal."""
        below = range(self.index, len(self.sheet.top))
        plain = next((i for i in below if not "".join(self.sheet.top[i][:1]).startswith("#")), self.index)
        return plain if plain > self.index + 1 and not is_blank(self.sheet.top[plain]) else None

    def position(self, name: str) -> int:
        """Where a column is. A name spelled exactly so wins over one that differs in case or spacing."""
        found = self._places.get(_key(name), [])
        found = [at for at in found if self.names[at] == name.strip()] or found
        if len(found) > 1:
            places = " and ".join(str(i + 1) for i in found[:9])
            raise InputError(f"columns {places} are each named {quoted(name)}. Rename all but one.")
        if not found:
            nearest = difflib.get_close_matches(_key(name), self._places, n=1, cutoff=0.5)
            guess = f" Did you mean {quoted(self.names[self._places[nearest[0]][0]])}?" if nearest else ""
            there = listed(filter(None, self.names))
            garbled = "" if (there + name).isascii() else " If they look garbled, name the file's `encoding`."
            raise InputError(f"there is no column {quoted(name)}.{guess} The columns are {there}.{garbled}")
        return found[0]


@dataclass(frozen=True)
class TableFile:
    """A file that has been loaded, and whose columns are still to be chosen."""

    name: str
    sheets: dict[str, list[Sheet]]  # the ways to read each

    def has(self, *columns: str) -> bool:
        """Whether one row names all these columns, in any letter case."""
        return any(_likeliest(ways, columns).count(columns) == len(columns) for ways in self.sheets.values())

    def header(self, expecting: Sequence[str]) -> Header:
        """The first row with the most of the expected names. Whatever is above it is a title."""
        headers = {name: _likeliest(ways, expecting) for name, ways in self.sheets.items()}
        rivals = [name for name, header in headers.items() if header.count(expecting) == len(expecting)]
        if len(rivals) > 1:
            raise InputError(f'sheets {listed(rivals)} each hold the table. Choose one with `sheet="NAME"`.')
        header = max(headers.values(), key=lambda header: header.count(expecting))
        if real := header.after_comments():
            word, names = header.sheet.row_word, listed(header.sheet.top[real])
            raise InputError(f"# begins a comment. Use the column names on {word} {real + 1}: {names}.")
        return header


def open_table(source: Source, *, sheet: str | None = None, encoding: str | None = None) -> TableFile:
    """Load a file, or standard input if `source` is "-", for `read_table`."""
    name = "standard input" if source == "-" else os.fspath(source)
    with blaming(name):
        sheets = _sheets(source, encoding)
        chosen = {ours: ways for ours, ways in sheets.items() if ours.lower() == (sheet or ours).lower()}
        if sheet and not chosen:
            there = f"The sheets are {listed(sheets)}" if any(sheets) else "Only a workbook has sheets"
            raise InputError(f"there is no sheet {quoted(sheet)}. {there}.")
        filled = {title: ways for title, ways in chosen.items() if not all(map(is_blank, ways[0].top))}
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


def _sheets(source: Source, encoding: str | None) -> dict[str, list[Sheet]]:
    with stored.reading("cannot be read"), ExitStack() as stack:
        stream = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))
        stream = unpacked(stream if stream.seekable() else io.BytesIO(stream.read()))
        # Going by the content serves standard input, and the many .xls files that are really text.
        if read := stored.reader_for(first_bytes(stream)):
            return read(stream.read(), encoding)
        data = whole_text(stream)
    from tdauc.files.delimited import readings  # loaded late, like every parser

    return {"": readings(data, encoding)} if data else {}


def _likeliest(ways: Sequence[Sheet], expecting: Sequence[str]) -> Header:
    def fit(header: Header) -> tuple[int, bool, int]:
        commented = "".join(header.names[:1]).startswith("#")
        return header.count(expecting), not commented, min(3, sum(map(bool, header.names)))

    best = Header(ways[0], 0)
    for header in (Header(way, i) for way in ways for i in range(way.header_rows or len(way.top))):
        if fit(header)[:2] == (len(expecting), True):
            return header
        best = max(best, header, key=fit)
    return best


def _key(name: str) -> str:
    """Risk_A, risk.a and "risk a" are one name."""
    return re.sub(r"[\s_.]+", " ", name.casefold()).strip()
