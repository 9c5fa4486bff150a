"""Reads the columns that a command asks for."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.estimand.errors import InputError
from tdauc.files.columns import as_either, as_ids, as_labels, as_numbers, as_states, label_key, missing
from tdauc.files.footers import footer
from tdauc.files.numerals import BadCell, Notation, decimal_mark, narrowed
from tdauc.files.opening import Header, Source, TableFile, blaming, open_table
from tdauc.files.sheet import Cells, Text, quoted


@dataclass(frozen=True)
class Table:
    """Columns of equal length, and where in the file each row came from.

    Attributes:
        columns: The values, under the names by which they were asked for.
        lines: Each row's number, as the user's editor or spreadsheet counts it.
        dropped: The numbers of the rows that `drop_missing` left out.
        row_word: "line" for a text file, and "row" for the others.
        states: The columns that share one set of labels.
        levels: For a column that was read from text, the value of each spelling.
        subjects_dropped: How many whole subjects the dropped rows make up, if rows belong `together`.
        categories: For each column that the file marks as categorical, the name of each of its codes.
    """

    columns: dict[str, NDArray[Any]]
    lines: NDArray[np.intp]
    dropped: list[int]
    row_word: str
    states: tuple[str, ...]
    levels: dict[str, NDArray[Any]] = field(default_factory=dict)
    subjects_dropped: int = 0
    categories: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def line(self, row: int) -> int:
        """The file's number for a row of `columns`."""
        return int(self.lines[row])

    @property
    def dropped_in_words(self) -> str:
        return f"{len(self.dropped):,} of {len(self.dropped) + len(self.lines):,} rows"

    def place(self, row: int, column: str) -> str:
        """A cell's address for a message, such as "line 7, column 'time'"."""
        return f"{self.row_word} {self.line(row)}, column {quoted(column)}"

    def without(self, column: str, subjects: NDArray[Any]) -> Table:
        """The table with every row of these subjects dropped. `column` holds the ids."""
        leaving = np.isin(self.columns[column], subjects)
        return replace(
            self,
            columns={name: values[~leaving] for name, values in self.columns.items()},
            lines=self.lines[~leaving],
            dropped=sorted(self.dropped + self.lines[leaving].tolist()),
            subjects_dropped=self.subjects_dropped + len(np.unique(subjects)),
        )

    def label(self, column: str, typed: str) -> Any:
        """The value of `column` that someone means by typing "death", "0" or "TRUE".

        A label that does not occur comes back too, so that the estimator can list those that do.
        """
        typed, notation = typed.strip(), Notation(".")
        for code, name in self.categories.get(column, {}).items():
            if column not in self.states and label_key(name, notation) == label_key(typed, notation):
                typed = code
                break
        key = label_key(typed, notation)
        kind = self.columns[column].dtype.kind
        if kind == "U":
            names = self.states if column in self.states else [column]
            known = (str(value) for name in names for value in self.levels[name])
            return next((value for value in known if label_key(value, notation) == key), typed)
        if isinstance(key, str):
            return typed
        return bool(key) if kind == "b" and key in (0, 1) else notation.column([typed]).item()

    def labels(self, column: str, typed: Sequence[str]) -> list[Any]:
        """Each `label`. "none" stands for no label, unless it is the column's own word."""
        found = {text: self.label(column, text) for text in typed}
        known = self.levels.get(column, np.array([])).tolist()
        named = self.categories.get(column, {}).values()
        return [v for text, v in found.items() if text.lower() != "none" or v in known or text in named]


def read_table(
    source: Source | TableFile,
    numbers: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    either: Sequence[str] = (),
    ids: Sequence[str] = (),
    states: Sequence[str] = (),
    may_be_empty: Sequence[str] = (),
    sparse: Sequence[str] = (),
    together: str | None = None,
    exact: bool = False,
    drop_missing: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read named columns from a CSV, Excel, Parquet or Stata file.

    Titles above the header, empty rows, padding and the letter case of names are ignored. A column that
    is asked for in several ways is read as numbers if that is one of them.

    Args:
        source: A path, "-" for standard input, or the result of `open_table`.
        numbers: Columns to give as int64 if all are whole, and otherwise as float64.
        labels: Statuses and strata: booleans or numbers if every cell is one, and otherwise text.
            Spellings that differ only in letter case become the commonest of them.
        either: Covariates: numbers if they look numeric, and otherwise labels.
        ids: Integers if all are plainly so, and otherwise text. Different spellings are never merged.
        states: Columns that share one set of labels, such as `from` and `to`. Always text.
        may_be_empty: More `states`, in which a missing cell is "" and no error.
        sparse: More `numbers`, in which a missing cell is NaN and no error, unless the column is also
            asked for in another way.
        together: One of the `ids`. `drop_missing` then leaves out all of a subject's rows, or none.
        exact: Give `numbers` and numeric `either` columns as fractions, and accept cells such as 5/6.
        drop_missing: Leave out rows with a missing value, and list them in `dropped`.
        decimal: "." or ",". It settles cells such as 1,234. By default the numbers must show it.
        sheet: The sheet of a workbook, if several hold these columns. For a `source` not yet opened.

    Raises:
        InputError: With the file, and the row and column at fault.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'must be "." or ",", not {decimal!r}.', "decimal")
    file = source if isinstance(source, TableFile) else open_table(source, sheet=sheet)
    roles: dict[str, str] = {}
    asked = {
        "numbers": [*numbers, *sparse],
        "states": [*states, *may_be_empty],
        "ids": ids,
        "labels": labels,
        "either": either,
    }
    for role, names in asked.items():
        roles |= {name: role for name in names if name not in roles}
    with blaming(file.name):
        header = file.header(list(roles))
        cells, lines, notation = _gather(header, roles, decimal, exact)
        row_word, marked = header.sheet.row_word, header.sheet.categories
        categories = {name: marked[at] for name in roles if (at := header.position(name)) in marked}
        shared = tuple(name for name, role in roles.items() if role == "states")
        for name in set(shared) & set(categories):  # each column may number the states in its own way
            if isinstance(text := cells[name], Text):
                cells[name] = Text([categories[name].get(code, code) for code in text.spellings], text.codes)
        table = Table({}, lines, [], row_word, shared)
        required = {*numbers, *states, *ids, *labels, *either}
        incomplete, subjects = _incomplete_rows(table, cells, required, drop_missing), 0
        if incomplete.any():
            if together is not None:
                incomplete, subjects = _whole_subjects(table, cells[together], together, incomplete)
            if incomplete.all():
                raise InputError(f"every {'subject' if together else 'row'} has a missing value.")
            cells = {name: column[~incomplete] for name, column in cells.items()}
            table = Table({}, lines[~incomplete], lines[incomplete].tolist(), row_word, shared, {}, subjects)
        _fill(table, cells, roles, notation)
        if summary := footer(table.columns, labels):
            raise InputError(
                f"{row_word} {table.line(-1)} holds {summary}. Remove it or, if it is a subject, move it up."
            )
        return replace(table, categories=categories)


def _gather(
    header: Header, roles: Mapping[str, str], decimal: str | None, exact: bool
) -> tuple[dict[str, Cells], NDArray[np.intp], Notation]:
    """Each column's cells, their row numbers, and how the file writes numbers."""
    sheet = header.sheet
    positions = {name: header.position(name) for name in roles}
    textual = {positions[name] for name, role in roles.items() if role in ("ids", "states")}
    samples = {at: sheet.sample(header.index, at) for at in positions.values() if at not in textual}
    mark = decimal or decimal_mark((cell for sample in samples.values() for cell in sample), sheet.usual_mark)
    notation = Notation(mark, stated=decimal is not None, exact=exact)
    wanted = {at: notation.likely_type(samples.get(at, [])) for at in positions.values()}
    columns, lines = sheet.body(header.index, wanted, mark)
    if not len(lines):
        raise InputError("there are no rows below the column names.")
    return {name: columns[at] for name, at in positions.items()}, lines, notation


def _incomplete_rows(
    table: Table, cells: Mapping[str, Cells], required: set[str], drop_missing: bool
) -> NDArray[np.bool_]:
    gaps = {name: _gaps(column) for name, column in cells.items() if name in required}
    incomplete = np.zeros(len(table.lines), dtype=bool)
    for name, gap in gaps.items():
        if gap.all():
            raise InputError(f"column {quoted(name)} has no values.")
        incomplete |= gap
    if incomplete.any() and not drop_missing:
        row = int(incomplete.argmax())
        name = next(name for name, gap in gaps.items() if gap[row])
        column = cells[name]
        cell = column.spellings[column.codes[row]] if isinstance(column, Text) else ""
        found = f" ({quoted(cell)})" if cell else ""
        raise InputError(
            f"{table.place(row, name)}: the value is missing{found}. Fill it in, or leave out the "
            f"{incomplete.sum()} incomplete row(s) of {len(incomplete)} with `drop_missing=True`."
        )
    return incomplete


def _whole_subjects(
    table: Table, cells: Cells, name: str, incomplete: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], int]:
    """All the rows of the subjects who have an incomplete one, and how many such subjects there are."""
    if (nameless := _gaps(cells)).any():
        place = table.place(int(nameless.argmax()), name)
        raise InputError(
            f"{place}: the id is missing, so nobody knows whose history lacks this row. Fill it in."
        )
    # Padding makes two spellings of one id.
    ids = (
        np.unique(cells.spellings, return_inverse=True)[1][cells.codes] if isinstance(cells, Text) else cells
    )
    leaving = np.unique(ids[incomplete])
    return np.isin(ids, leaving), len(leaving)


def _gaps(column: Cells) -> NDArray[np.bool_]:
    return missing(column.spellings)[column.codes] if isinstance(column, Text) else np.isnan(column)


def _fill(table: Table, cells: Mapping[str, Cells], roles: Mapping[str, str], notation: Notation) -> None:
    text = {name: column for name, column in cells.items() if isinstance(column, Text)}
    state_counts = sum((text[name].counts() for name in table.states), Counter[str]())
    readers: dict[str, Callable[[Text], NDArray[Any]]] = {
        "numbers": lambda column: as_numbers(column, notation),
        "states": lambda column: as_states(column, state_counts, notation),
        "ids": as_ids,
        "labels": lambda column: as_labels(column, notation),
        "either": lambda column: as_either(column, notation),
    }
    for name, column in cells.items():
        try:
            if isinstance(column, Text):
                table.levels[name] = readers[roles[name]](column)
                table.columns[name] = table.levels[name][column.codes]
            else:
                table.columns[name] = narrowed(column)
        except BadCell as bad:
            place = table.place(text[name].first_row(bad.text), name)
            raise InputError(f"{place}: {quoted(bad.text)} {bad.problem}") from None
