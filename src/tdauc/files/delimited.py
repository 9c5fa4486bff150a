"""CSV and its relatives. No Python value is made an Arrow one here, since pyarrow would then load pandas."""

import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import chardet
import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from tdauc.errors import InputError
from tdauc.files.numerals import Notation
from tdauc.files.sheet import TOP_ROWS, Body, Cells, Sheet, Text, is_blank, quoted
from tdauc.files.unpacking import LONGEST_LINE
from tdauc.numeric import EXACT_INTEGERS, Array

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
_OPENED = rb'"(?:[^"]++|"")*+'  # a quoted cell, up to its closing quote
_QUOTED = rb'(?<![^@\n])%b(?:(" *)(?=[@\n])|"?)' % _OPENED  # @ is the separator; the group, a proper end
MOST_COLUMNS = 100_000
_SLICE = 50_000  # rows converted at a time, so that one odd cell slows only its neighbours
pa.set_memory_pool(pa.system_memory_pool())  # so that numpy can reuse what pyarrow frees


def readings(data: bytes, encoding: str | None) -> list[Sheet]:
    """The text under each separator that it might have. The names of its columns decide among them."""
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError("no-table")
    try:
        text = data.decode(encoding).encode().removeprefix("\ufeff".encode())
    except (UnicodeError, LookupError) as error:
        raise InputError("wrong-encoding", encoding=encoding, error=error) from None
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text += b"" if text.endswith(b"\n") else b"\n"
    head = b"".join(io.BytesIO(text).readlines(LONGEST_LINE)[:TOP_ROWS])
    separators = [by for by in (b"\t", b";", b"|", b",", b" ") if by in head or by == b","]
    return [DelimitedText(text, head, separator) for separator in separators]


class DelimitedText(Sheet):
    row_word = "line"

    def __init__(self, text: bytes, head: bytes, separator: bytes) -> None:
        self._text, self._head, self._by = text, head, separator
        self.usual_mark = None if separator == b";" else "."
        last = text[-10_000:].rstrip(b'\n "' + separator).rpartition(b"\n")[2]
        self.bottom = [cell.decode(errors="replace").strip('" ') for cell in last.split(separator)]

    @cached_property
    def top(self) -> list[list[str]]:  # type: ignore[override]
        if any(line.count(self._by) >= MOST_COLUMNS for line in self._head.split(b"\n")):
            raise InputError("too-many-cells", most=MOST_COLUMNS)
        # pyarrow needs rows of one length, and titles have any. So it gets a line for each cell.
        head = re.sub(b"[\x1e\x1f]", b"?", self._unpadded(self._head))
        stacked = head.replace(b"\n", b"\n\x1e\n").replace(self._by, b"\n")
        rows: list[list[str]] = [[]]
        for cell in _parse(stacked, b"\x1f", 1, [0]).column(0).to_pylist():
            if cell == "\x1e":
                rows.append([])
            else:
                rows[-1].append(cell.replace("\n\x1e\n", "\x1e").translate({10: self._by[0], 30: 10}))
        return rows

    def _below(self, header: int) -> list[list[str]]:
        return [row for row in self.top[header + 1 :] if not is_blank(row)] or [self.top[header]]

    def row_names(self, header: int) -> int:
        """R's write.table gives its row names, which are unique, no heading."""
        width, rows = len(self.top[header]), self._below(header)
        if any(len(row) != width + 1 for row in rows[:2]) or all(is_blank(row[width:]) for row in rows):
            return 0
        firsts = [row[0] for row in rows]
        # Between commas, the extra cell might instead be the decimals of a number.
        from_r = self._head.startswith(b'"') or b"." in self._head or firsts[:3] == ["1", "2", "3"]
        return int(len(set(firsts)) == len(firsts) and (self._by != b"," or from_r))

    def body(self, header: int, numeric: Mapping[int, bool], notation: Notation) -> Body:
        names, rows, shift = self.top[header], self._below(header), self.row_names(header)
        spare = is_blank(rows[0][len(names) :]) and is_blank(names[len(rows[0]) :])  # separators at the end
        width = len(rows[0]) if spare or shift else len(names)
        uneven: list[Any] = []

        def on_uneven(row: Any) -> str:
            uneven.append(row)
            return "skip" if row.number <= header + 1 or self._is_blank(row.text.encode()) else "error"

        text, table = self._unpadded(self._text), None
        with suppress(pa.ArrowInvalid):
            table = _parse(text, self._by, width, [at + shift for at in numeric], on_uneven)
        count = text.count(b"\n") if table is None or b'"' in text else len(table) + len(uneven)
        lines = np.arange(1, count + 1)
        if table is None or len(table) + len(uneven) != count:
            lines = np.delete(lines, self._continued_lines(text))
        if table is None and uneven and (row := uneven[-1]).number > header + 1:
            found = {"line": lines[row.number - 1], "count": row.actual_columns, "text": quoted(row.text)}
            raise InputError("uneven-row", **found, width=width, separator=self._by.decode())
        if table is None:
            raise InputError("endless-quote")
        last_title, lines = lines[header], np.delete(lines, [row.number - 1 for row in uneven])
        titles = int(lines.searchsorted(last_title, "right"))
        lines, columns = lines[titles:], dict(zip(numeric, table.slice(titles).columns, strict=True))
        cells = {at: _cells(column, numeric[at], notation) for at, column in columns.items()}
        unfilled = (x.where("".__eq__) if isinstance(x, Text) else np.isnan(x) for x in cells.values())
        empty = np.all(list(unfilled), axis=0)
        if not empty.any():
            return cells, lines
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        empty[empty] = [self._is_blank(text[ends[n - 2] : ends[n - 1]]) for n in lines[empty].tolist()]
        return {at: column[~empty] for at, column in cells.items()}, lines[~empty]

    def _is_blank(self, line: bytes) -> bool:
        return not line.translate(None, b'"' + self._by).decode().strip()

    def _unpadded(self, text: bytes) -> bytes:
        """Without spaces that would hide a cell's quotes, or that align its columns. No cell is touched."""
        if self._by == b" " and (text[:1] == b" " or any(pad in text for pad in (b"  ", b"\n ", b" \n"))):
            return re.sub(rb'(?m)(?<![^ \n])(%b")|^ +| +(?= |$)' % _OPENED, rb"\1", text)
        if self._by != b" " and b'"' in text and b' "' in text:
            return re.sub(rb'(?<![^%b\n]) *+(%b")' % (self._by, _OPENED), rb"\1", text)
        return text

    def _continued_lines(self, text: bytes) -> list[int]:
        """Those, from 0, that begin inside a quoted cell. pyarrow would let a stray quote swallow rows."""
        continued: list[int] = []
        line = position = 0
        for cell in re.finditer(_QUOTED.replace(b"@", self._by), text):
            if breaks := cell[0].count(b"\n"):
                line, position = line + text.count(b"\n", position, cell.start()), cell.start()
                if not cell[1]:
                    raise InputError("open-quote", line=line + 1)
                continued += range(line + 1, line + 1 + breaks)
        return continued


def _parse(text: bytes, by: bytes, width: int, wanted: Sequence[int], on_uneven: Any = None) -> Any:
    kinds, names = dict.fromkeys(map(str, wanted), pa.string()), list(map(str, range(width)))
    # With threads, an uneven row would come without its number.
    reading = csv.ReadOptions(use_threads=False, block_size=2 * LONGEST_LINE, column_names=names)
    parsing = csv.ParseOptions(delimiter=by.decode(), newlines_in_values=True, ignore_empty_lines=False)
    parsing.invalid_row_handler = on_uneven
    typing = csv.ConvertOptions(check_utf8=False, column_types=kinds, include_columns=list(kinds))
    return csv.read_csv(pa.BufferReader(text), reading, parsing, typing)


def _cells(column: Any, numeric: bool, notation: Notation) -> Cells:
    if numeric and len(column):
        with suppress(pa.ArrowInvalid):
            slices = (column.slice(at, _SLICE).combine_chunks() for at in range(0, len(column), _SLICE))
            values = np.concatenate([_floats(cells, notation) for cells in slices])
            if not ((values >= EXACT_INTEGERS) | (values <= -EXACT_INTEGERS)).any():
                return values
    coded = column.combine_chunks().dictionary_encode()
    return Text(list(map(str.strip, coded.dictionary.to_pylist())), np.from_dlpack(coded.indices))


def _floats(cells: Any, notation: Notation) -> Array:
    if notation.mark == ".":
        with suppress(pa.ArrowInvalid):
            return np.from_dlpack(cells.cast(pa.float64()))
    gap = f"(?i)^(?:{'|'.join(map(re.escape, notation.missing))})$"
    cells = compute.replace_substring_regex(compute.utf8_trim_whitespace(cells), gap, "nan")
    for old, new in {".": {}, ",": {".": "?", ",": "."}, None: {".": "?"}}[notation.mark].items():
        cells = compute.replace_substring(cells, old, new)
    return np.from_dlpack(cells.cast(pa.float64()))
