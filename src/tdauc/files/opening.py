"""Opens a file of any format, and finds the table in it by the names of its columns."""

import difflib
import io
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
from tdauc.messages import Message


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
            raise InputError("column-twice", places=places, name=quoted(name))
        if not found:
            nearest = difflib.get_close_matches(_key(name), self._places, n=1, cutoff=0.5)
            guesses = (quoted(self.names[self._places[key][0]]) for key in nearest)
            there = listed(filter(None, self.names))
            advice = [*(Message("did-you-mean", name=x) for x in guesses), Message("columns", names=there)]
            advice += [] if (there + name).isascii() else [Message("garbled-names")]
            raise InputError("no-such-column", name=quoted(name), advice=advice)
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
            raise InputError("rival-sheets", names=listed(rivals))
        header = max(headers.values(), key=lambda header: header.count(expecting))
        if real := header.after_comments():
            word, names = header.sheet.row_word, listed(header.sheet.top[real])
            raise InputError("header-in-comment", word=word, number=real + 1, names=names)
        return header


def open_table(source: str, *, sheet: str | None = None, encoding: str | None = None) -> TableFile:
    """Load a file, or standard input if `source` is "-", for `read_table`."""
    name = "standard input" if source == "-" else str(source)
    with blaming(name):
        sheets = _sheets(source, encoding)
        chosen = {ours: ways for ours, ways in sheets.items() if ours.lower() == (sheet or ours).lower()}
        if sheet and not chosen:
            code = "no-such-sheet" if any(sheets) else "no-sheets"
            raise InputError(code, name=quoted(sheet), names=listed(sheets))
        filled = {title: ways for title, ways in chosen.items() if not all(map(is_blank, ways[0].top))}
        if not filled:
            raise InputError("empty-file")
        return TableFile(name, filled)


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Begin any error's message with the file's name."""
    try:
        yield
    except InputError as error:
        raise InputError("in-file", file=file, problem=error.problem) from None


def _sheets(source: str, encoding: str | None) -> dict[str, list[Sheet]]:
    with stored.reading(), ExitStack() as stack:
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
