"""CSV and its relatives."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import EXACT_INTEGERS
from tdauc.files.sheet import MISSING, TOP_ROWS, Body, Cells, Sheet, Text, is_blank, numbering, quoted

_Converters = dict[int | str, Callable[[str], float]]
_GAPS = MISSING | {spelling.upper() for spelling in MISSING}


class DelimitedText(Sheet):
    """Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

    row_word = "line"

    def __init__(self, data: bytes) -> None:
        text = _decode(data)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        # As UTF-8, the lines can be walked again and again without a copy.
        self._utf8 = text.rstrip("\n").encode()
        self._separator = _separator("".join(islice(self._lines(), 100)))
        if self._separator == ";":
            self.usual_mark = None
        self._unpad_quotes()
        top = list(islice(self._rows(), TOP_ROWS))
        self.top = [row for _, row in top]
        self._last_lines = [line for line, _ in top]

    def body(self, header: int, wanted: Mapping[int, type], mark: str | None) -> Body:
        width, shift = self._layout(header)
        shifted = {position + shift: kind for position, kind in wanted.items()}
        columns, lines = (
            self._tidy_body(header, width, shifted, mark, gaps=False)
            or self._tidy_body(header, width, shifted, mark, gaps=True)
            or self._any_body(header, width, shifted)
        )
        return {position: columns[position + shift] for position in wanted}, lines

    def sample(self, header: int, position: int) -> list[str]:
        _, shift = self._layout(header)
        return super().sample(header, position + shift)

    def _layout(self, header: int) -> tuple[int, int]:
        """How many cells each row must have, and how many of them come before the first named one."""
        names = self.top[header]
        index = next((i for i in range(header + 1, len(self.top)) if not is_blank(self.top[i])), header)
        first = self.top[index]
        if is_blank(first[len(names) :]) and is_blank(names[len(first) :]):
            return len(first), 0  # the header or the rows may end in a spare separator
        line = next(islice(self._lines(), self._last_lines[index - 1], None))
        if len(first) == len(names) + 1 and line.startswith('"') and self._separator != ",":
            return len(first), 1  # R's write.table gives its quoted row names no heading
        return len(names), 0

    def _tidy_body(
        self, header: int, width: int, wanted: Mapping[int, type], mark: str | None, *, gaps: bool
    ) -> Body | None:
        """Read at the speed of C, if each line is one row and the numbers are plain; otherwise None.

        Allowing for `gaps`, that is missing values, takes about twice as long.
        """
        indexes = {position: numbering() for position, kind in wanted.items() if kind is object}
        numeric = [position for position in wanted if position not in indexes]
        if not numeric or (gaps and mark is None):
            return None
        floats = [position for position in numeric if gaps or wanted[position] is float]
        kinds = dict.fromkeys(wanted, "i8") | dict.fromkeys(floats, "f8")
        converters: _Converters = dict.fromkeys(floats if gaps else (), _number_or_gap)
        converters |= {position: index.__getitem__ for position, index in indexes.items()}
        skipped = self._last_lines[header]
        try:
            rows = self._loadtxt([kinds.get(i, "U1") for i in range(width)], converters, skipped, mark)
        except ValueError, Warning:
            return None

        arrays = {position: rows[f"f{position}"].copy() for position in wanted}
        lines = np.arange(skipped + 1, self._utf8.count(b"\n") + 2)
        maybe_blank = np.logical_and.reduce([np.isnan(arrays[position]) for position in numeric]).any()
        maybe_rounded = any((abs(arrays[position]) >= EXACT_INTEGERS).any() for position in floats)
        if len(rows) != len(lines) or maybe_blank or maybe_rounded:
            return None
        columns: dict[int, Cells] = dict(arrays)
        for position, index in indexes.items():
            cells = [_swap_marks(cell.encode(), mark).decode() for cell in index] if mark == "," else index
            columns[position] = Text(list(map(str.strip, cells)), arrays[position])
        return columns, lines

    def _loadtxt(
        self, kinds: list[str], converters: _Converters, skip: int, mark: str | None
    ) -> NDArray[Any]:
        with warnings.catch_warnings(action="error"):  # before 2.3, numpy reads 1.5 as 1 with a warning
            return np.loadtxt(
                io.BytesIO(_swap_marks(self._utf8, mark)),
                dtype=[("", kind) for kind in kinds],
                converters=converters,
                delimiter=_swap_marks(self._separator.encode(), mark).decode(),
                skiprows=skip,
                comments=None,
                quotechar='"',
                encoding="utf-8",
                ndmin=1,
            )

    def _any_body(self, header: int, width: int, wanted: Mapping[int, type]) -> Body:
        columns: dict[int, list[str]] = {position: [] for position in wanted}
        lines = []
        for line, row in islice(self._rows(), header + 1, None):
            if is_blank(row):
                continue
            if len(row) != width:
                raise InputError(
                    f"line {line} has {len(row)} cell(s) where the table has {width}: "
                    f"{quoted(self._separator.join(row))}. Remove it if it is a note; otherwise add the "
                    f"missing cells, or put quotes around any cell that contains {self._separator!r}."
                )
            lines.append(line)
            for position, column in columns.items():
                column.append(row[position])
        texts: dict[int, Cells] = {position: Text.of(column) for position, column in columns.items()}
        return texts, np.array(lines, dtype=np.intp)

    def _lines(self) -> Iterator[str]:
        return map(bytes.decode, io.BytesIO(self._utf8))

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row, after the number of its last line."""
        # Unless strict, a quote that is never closed would swallow the rest of the file.
        reader = csv.reader(self._lines(), delimiter=self._separator, skipinitialspace=True, strict=True)
        line = 0
        try:
            for row in reader:
                line = reader.line_num
                yield line, row
        except csv.Error as error:
            raise InputError(f"line {line + 1} cannot be read ({error}). Check its quotes.") from None

    def _unpad_quotes(self) -> None:
        """Remove spaces between a separator and a quoted cell, which would hide the quotes."""
        separator = re.escape(self._separator).encode()
        if self._separator != " " and b'"' in self._utf8 and re.search(rb'"(?: |(?<= "))', self._utf8):
            self._utf8 = re.sub(rb'(%b|\n) +"' % separator, rb'\1"', self._utf8)
            self._utf8 = re.sub(rb'" +(?=%b|\n|\Z)' % separator, b'"', self._utf8)


def _swap_marks(text: bytes, mark: str | None) -> bytes:
    """numpy knows only the decimal point, so under a decimal comma the two change places."""
    return text.translate(bytes.maketrans(b",.", b".,")) if mark == "," else text


def _number_or_gap(cell: str) -> float:
    return np.nan if cell in _GAPS else float(cell.replace("_", "?"))  # Python alone reads 1_0 as 10


def _decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data))
    if found["encoding"] is None:
        raise InputError("this is not a table. Give a CSV, Excel, Parquet or Stata file, not compressed.")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise InputError(f"this text is damaged ({error}). Save it again as UTF-8.") from None


def _separator(sample: str) -> str:
    import clevercsv

    dialect = clevercsv.Detector().detect(sample[:20_000].replace("\0", ""), delimiters=",;\t|")
    return str(dialect.delimiter) if dialect and dialect.delimiter else " "
