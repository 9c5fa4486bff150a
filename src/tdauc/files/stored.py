"""Formats that store typed values: workbooks, Parquet, and those of Stata, SPSS and SAS."""

import base64
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from signal import SIG_DFL, SIGINT, default_int_handler, getsignal, signal
from threading import current_thread, main_thread
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.files.numerals import Notation
from tdauc.files.sheet import TOP_ROWS, Body, Cells, Sheet, Text, is_blank

Sheets = dict[str, list[Sheet]]


class Worksheet(Sheet):
    """One sheet of a workbook, whose header may be on any row."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self._rows, self.top = rows, [_spell(row) for row in rows[:TOP_ROWS]]
        self._filled = [i for i, row in enumerate(rows) if not is_blank(list(map(str, row)))]
        self.bottom = _spell(rows[self._filled[-1]]) if self._filled else ()

    def body(self, header: int, numeric: Mapping[int, bool], notation: Notation) -> Body:
        below = [i for i in self._filled if i > header]
        cells = {at: _cells([self._rows[i][at] for i in below], False, notation) for at in numeric}
        return cells, np.array(below, dtype=np.intp) + 1


class NamedColumns(Sheet):
    """A file that keeps its column names apart from its rows, which count from 1."""

    header_rows = 1

    def __init__(self, names: list[str], column: Callable[[int], Any], categories: dict[int, Any]) -> None:
        self.top, self._column, self.categories = [names], column, categories

    def body(self, header: int, numeric: Mapping[int, bool], notation: Notation) -> Body:
        with reading():
            columns = {at: self._column(at) for at in numeric}
        cells = {at: _cells(column, numeric[at], notation) for at, column in columns.items()}
        return cells, np.arange(max(map(len, columns.values()))) + 1


def reader_for(start: bytes) -> Callable[[bytes, str | None], Sheets] | None:
    """The reader for a file that begins so, unless it is text."""
    formats: dict[bytes, Callable[[bytes, str | None], Sheets]] = {
        rb"PK\x03\x04|\xd0\xcf\x11\xe0": _workbook,
        rb"PAR1\x15": _parquet,
        rb"<stata_dta>|[h-s][\x01\x02]\x01": partial(_labelled, "Stata", "read_dta"),
        rb"\$FL[23]@": partial(_labelled, "SPSS", "read_sav"),
        rb"\x00{12}\xc2\xea\x81\x60": partial(_labelled, "SAS", "read_sas7bdat"),
        rb"HEADER RECORD\*{7}": partial(_labelled, "SAS transport", "read_xport"),
    }
    return next((read for mark, read in formats.items() if re.match(mark, start)), None)


@contextmanager
def reading(kind: str = "", extra: str = "") -> Iterator[None]:
    # An extra's reader is one long call, which Python cannot interrupt. So there Ctrl-C ends the process.
    abrupt = extra and current_thread() is main_thread() and getsignal(SIGINT) is default_int_handler
    try:
        if abrupt:
            signal(SIGINT, SIG_DFL)
        yield
    except InputError, MemoryError:
        raise
    except Exception as error:  # each library has many ways to say that a file is damaged
        if extra and isinstance(error, ImportError):
            raise InputError("extra-needed", extra=extra) from None
        why = str(getattr(error, "strerror", None) or error)[:200]
        raise InputError("damaged-file" if kind else "unreadable-file", kind=kind, why=why) from None
    finally:
        if abrupt:
            signal(SIGINT, default_int_handler)


def _workbook(data: bytes, encoding: str | None) -> Sheets:
    with reading("workbook", extra="excel"):
        from python_calamine import CalamineWorkbook

        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        return {sheet.name: [Worksheet(sheet.to_python(skip_empty_area=False))] for sheet in sheets}


def _parquet(data: bytes, encoding: str | None) -> Sheets:
    from pyarrow import BufferReader, ipc, parquet, types

    def column(at: int) -> Any:
        values = file.read([names[at]], use_threads=False).column(0)
        plain = types.is_floating(values.type) or (types.is_integer(values.type) and not values.null_count)
        return values.to_numpy() if plain else values.to_pylist()

    with reading("Parquet file"):
        file = parquet.ParquetFile(BufferReader(data), pre_buffer=False)
        schema, names = file.schema_arrow, file.schema_arrow.names
        # Parquet itself has no categories. Their only trace may be in the writer's metadata.
        written = (file.metadata.metadata or {}).get(b"ARROW:schema")
        fields = ipc.read_schema(BufferReader(base64.b64decode(written))) if written else schema
        described = (schema.pandas_metadata or {}).get("columns", [])
        coded = {field.name for field in fields if types.is_dictionary(field.type)}
        coded |= {entry["name"] for entry in described if entry["pandas_type"] == "categorical"}
        return {"": [NamedColumns(names, column, {at: {} for at, name in enumerate(names) if name in coded})]}


def _labelled(program: str, function: str, data: bytes, encoding: str | None) -> Sheets:
    with reading(f"{program} file", extra="stata"):
        import pyreadstat

        read = getattr(pyreadstat, function)
        columns, about = read(io.BytesIO(data), output_format="dict", encoding=encoding)
        # A few labels among plain numbers, such as 99 for "unknown", do not make a variable categorical.
        categories = {
            list(columns).index(name): dict(zip(_spell(labels), labels.values(), strict=True))
            for name, labels in about.variable_value_labels.items()
            if {value for value in columns[name] if value == value} <= {*labels, None, ""}
        }
        for name, kind in about.readstat_variable_types.items():
            if kind == "float":  # so that a stored 0.1 is 0.1 again, and not 0.10000000149
                columns[name] = np.array(columns[name], dtype=np.float32)
        return {"": [NamedColumns(list(columns), list(columns.values()).__getitem__, categories)]}


def _cells(column: Any, numeric: bool, notation: Notation) -> Cells:
    if isinstance(column, np.ndarray):
        if numeric and (column.dtype == float or column.dtype.kind == "i") and not np.isinf(column).any():
            return column.copy()
        distinct, codes = np.unique(column, return_inverse=True)
        return Text(_spell(distinct, notation.mark), codes)
    index: dict[str, int] = {}
    codes = np.array([index.setdefault(cell, len(index)) for cell in _spell(column, notation.mark)], np.intp)
    return Text(list(map(str.strip, index)), codes)


def _spell(values: Any, mark: str | None = ".") -> list[str]:
    """Stored values as the text that a CSV file would hold."""
    return [
        str(value).removesuffix(".0").replace(".", mark or ".").replace("nan", "")
        if isinstance(value, float | np.floating | Decimal)
        else ("" if value is None else str(value))
        for value in values
    ]
