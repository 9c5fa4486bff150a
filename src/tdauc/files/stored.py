"""Formats that store typed values: workbooks, Parquet and Stata. Each needs an extra."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import numpy as np

from tdauc.estimand.errors import InputError
from tdauc.files.sheet import TOP_ROWS, Body, Cells, Sheet, Text, is_blank


class Worksheet(Sheet):
    """One sheet of a workbook, whose header may be on any row."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self._rows = rows
        self.top = [_spell(row) for row in rows[:TOP_ROWS]]

    def body(self, header: int, wanted: Mapping[int, type], mark: str | None) -> Body:
        below = range(header + 1, len(self._rows))
        filled = [i for i in below if not is_blank(list(map(str, self._rows[i])))]
        columns = {position: [self._rows[i][position] for i in filled] for position in wanted}
        return _cells(columns, wanted, mark), np.array(filled, dtype=np.intp) + 1


class NamedColumns(Sheet):
    """A file that keeps its column names apart from its rows, which count from 1."""

    header_rows = 1

    def __init__(
        self, names: Sequence[str], columns: Sequence[Any], categories: Mapping[int, Mapping[str, str]]
    ) -> None:
        self._columns, self.categories = columns, categories
        first_cells = (_spell(column[:TOP_ROWS]) for column in columns)
        self.top = [list(names), *map(list, zip(*first_cells, strict=True))]

    def body(self, header: int, wanted: Mapping[int, type], mark: str | None) -> Body:
        columns = {position: self._columns[position] for position in wanted}
        return _cells(columns, wanted, mark), np.arange(len(self._columns[0])) + 1


def workbook(data: bytes) -> dict[str, Sheet]:
    with _reading("an Excel workbook", extra="excel"):
        from python_calamine import CalamineWorkbook

        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        return {sheet.name: Worksheet(sheet.to_python(skip_empty_area=False)) for sheet in sheets}


def parquet(data: bytes) -> Sheet:
    with _reading("a Parquet file", extra="parquet"):
        import pyarrow
        import pyarrow.parquet

        table = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data)).read()
        columns = [
            column.to_numpy()
            if pyarrow.types.is_floating(column.type)
            or (pyarrow.types.is_integer(column.type) and not column.null_count)
            else column.to_pylist()
            for column in table.columns
        ]
        coded = (at for at, column in enumerate(table.columns) if pyarrow.types.is_dictionary(column.type))
        return NamedColumns(table.column_names, columns, {at: {} for at in coded})


def stata(data: bytes) -> Sheet:
    with _reading("a Stata file", extra="stata"):
        import pyreadstat

        columns, about = pyreadstat.read_dta(io.BytesIO(data), output_format="dict")
        for name, kind in about.readstat_variable_types.items():
            if kind == "float":  # so that a stored 0.1 is 0.1 again, and not 0.10000000149
                columns[name] = np.array(columns[name], dtype=np.float32)
        # A few labels among plain numbers, such as 99 for "unknown", do not make a variable categorical.
        categories = {
            list(columns).index(name): dict(zip(_spell(labels), labels.values(), strict=True))
            for name, labels in about.variable_value_labels.items()
            if set(columns[name]) <= {*labels, None}
        }
        return NamedColumns(list(columns), list(columns.values()), categories)


@contextmanager
def _reading(kind: str, extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError(
            f'to read {kind}, run pip install ".[{extra}]" in tdauc\'s folder, or save the table as CSV.'
        ) from None
    except Exception as error:  # each library has many ways to say that a file is damaged
        raise InputError(f"this looks like {kind}, but cannot be read as one ({error}).") from None


def _cells(columns: Mapping[int, Any], wanted: Mapping[int, type], mark: str | None) -> dict[int, Cells]:
    def is_ready(column: Any) -> bool:
        ready_type = isinstance(column, np.ndarray) and (column.dtype == float or column.dtype.kind == "i")
        return ready_type and not np.isinf(column).any()

    return {
        position: column.copy()
        if wanted[position] is not object and is_ready(column)
        else Text.of(_spell(column, mark or "."))
        for position, column in columns.items()
    }


def _spell(values: Any, mark: str = ".") -> list[str]:
    """Stored values as the text that a CSV file would hold."""
    return [
        str(value).removesuffix(".0").replace(".", mark)
        if isinstance(value, float | np.floating | Decimal)
        else ("" if value is None else str(value))
        for value in values
    ]
