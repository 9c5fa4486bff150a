"""The columns that a command asked for, from their cells to their values."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.files.columns import CODED, as_either, as_ids, as_labels, as_numbers, as_states, label_key
from tdauc.files.numerals import BadCell, Notation, narrowed
from tdauc.files.opening import Header
from tdauc.files.sheet import Text, quoted
from tdauc.files.times import as_times, read_dates
from tdauc.messages import Message
from tdauc.numeric import EXACT_INTEGERS, Array


@dataclass
class Table:
    """Columns of equal length, under the names by which they were asked for."""

    header: Header
    notation: Notation
    roles: Mapping[str, str]
    lines: Array  # each row's number, as the user's editor or spreadsheet counts it
    cells: dict[str, Any]  # each a `Text`, or an array of numbers
    gaps: dict[str, Array]  # the cells that are needed, and missing
    unused: dict[str, Array] = field(default_factory=dict)  # those that are not needed: NaN or "" stands in
    categories: dict[str, Mapping[str, str]] = field(default_factory=dict)  # the name of each code
    columns: dict[str, Array] = field(default_factory=dict)  # the values, once no gap is left
    dropped: int = 0  # how many rows were left out

    def place(self, row: int, column: str | None = None) -> str:
        """An address for a message, such as "line 7, column 'time'"."""
        line = f"{self.header.sheet.row_word} {self.lines[row]}"
        return f"{line}, column {quoted(column)}" if column else line

    def without(self, rows: Array) -> Table:
        parts = {part: getattr(self, part) for part in ("cells", "gaps", "unused", "columns")}
        kept: Any = {part: {name: x[~rows] for name, x in each.items()} for part, each in parts.items()}
        return replace(self, **kept, lines=self.lines[~rows], dropped=self.dropped + int(rows.sum()))

    def spare(self, column: str, rows: Array) -> None:
        """Say that these rows need no value in a column."""
        self.gaps[column], self.unused[column] = self.gaps[column] & ~rows, rows

    def column(self, name: str) -> Array:
        if name not in self.unused or not (unused := self.unused[name]).any():
            return self._values(name)
        nothing = np.array([], "U" if self.roles[name] == "states" else float)
        present = nothing if unused.all() else self._values(name)
        if present.dtype.kind in "ib":  # integers too large for a float keep their order as Python's own
            present = present.astype(object if abs(present).max() >= EXACT_INTEGERS else float)
        values = np.full(len(unused), "" if present.dtype.kind == "U" else np.nan, present.dtype)
        values[~unused] = present
        return values

    def _used(self, name: str) -> Any:
        return self.cells[name][~self.unused[name]] if name in self.unused else self.cells[name]

    def _sharing(self, role: str) -> list[str]:
        return [name for name in self.roles if self.roles[name] == role]

    @cached_property
    def _dates(self) -> dict[str, float]:
        cells = [cell for name in self._sharing("dates") for cell in self._used(name).spellings]
        return read_dates(cells, self.notation.date_format)

    def _values(self, name: str) -> Array:
        if not isinstance(text := self._used(name), Text):
            return narrowed(text)
        notation, role = self.notation, self.roles[name]
        counts = (self._used(other).counts() for other in self._sharing("states"))
        readers: dict[str, Callable[[], Array]] = {
            "numbers": lambda: as_numbers(text, notation),
            "times": lambda: as_times(text.spellings, notation),
            "dates": lambda: np.array([self._dates[cell] for cell in text.spellings]),
            "states": lambda: as_states(text, sum(counts, Counter[str]()), notation),
            "ids": lambda: as_ids(text),
            "labels": lambda: as_labels(text, notation),
            "either": lambda: as_either(text, notation),
        }
        try:
            return np.asarray(readers[role]()[text.codes])
        except BadCell as bad:
            cell, problem = bad.cell, Message(bad.code, **bad.values)
            if role == "dates":  # which are read together
                name = next(other for other in self._sharing(role) if cell in self._used(other).spellings)
            rows = self.cells[name].where(cell.__eq__) & ~self.unused.get(name, np.False_)
            place = self.place(int(rows.argmax()), name)
            raise InputError("bad-cell", place=place, cell=quoted(cell), problem=problem) from None

    def label(self, column: str, typed: str) -> Any:
        """What someone means by "death", "0" or "TRUE". An unknown label comes back, for the estimator."""
        typed, notation, states = typed.strip(), Notation("."), self._sharing("states")
        if column in self.categories and column not in states:
            codes = {label_key(name, notation): code for code, name in self.categories[column].items()}
            typed = codes.get(label_key(typed, notation), CODED.sub(r"\1", typed) if codes else typed)
        key, kind = label_key(typed, notation), self.column(column).dtype.kind
        for name in states if column in states else [column] if kind == "U" else []:
            if (rows := self.cells[name].where(lambda cell: label_key(cell, notation) == key)).any():
                return str(self.column(name)[rows.argmax()])
        if kind == "U" or isinstance(key, str):
            return typed
        return bool(key) if kind == "b" and key in (0, 1) else notation.column([typed]).item()

    def labels(self, column: str, typed: Sequence[str]) -> list[Any]:
        """Each `label`. "none" stands for no label, unless it is the column's own word."""
        found = {text: self.label(column, text) for text in typed}
        return [own for text, own in found.items() if text.lower() != "none" or own in self.column(column)]
