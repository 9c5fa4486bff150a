"""What every file format is reduced to: a grid of cells."""

import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from tdauc.files.numerals import Notation
from tdauc.numeric import Array

TOP_ROWS = 1000  # how far to look for the header, and for the way that numbers are written


@dataclass(frozen=True)
class Text:
    """A column of text. Row i holds `spellings[codes[i]]`, so each spelling is looked at only once."""

    spellings: list[str]
    codes: Array

    def __getitem__(self, keep: Array) -> Text:
        codes = self.codes[keep]
        used = np.bincount(codes, minlength=len(self.spellings)) > 0
        return Text([self.spellings[i] for i in np.flatnonzero(used).tolist()], (used.cumsum() - 1)[codes])

    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for spelling, rows in zip(self.spellings, np.bincount(self.codes).tolist(), strict=True):
            counts[spelling] += rows
        return counts

    def where(self, test: Callable[[str], object]) -> Array:
        return np.asarray(np.fromiter(map(bool, map(test, self.spellings)), dtype=bool)[self.codes])

    def respelled(self, others: Mapping[str, str]) -> Text:
        return Text([others.get(cell, cell) for cell in self.spellings], self.codes)


# A column is an array only if the format could give numbers outright: finite, or NaN where missing.
Cells = Text | Array
Body = tuple[dict[int, Cells], Array]


class Sheet(ABC):
    """One grid of cells."""

    top: list[list[str]]  # the text of its first rows
    bottom: Sequence[str] = ()  # and of its last, if that could be a footer
    header_rows: int | None = None  # how many rows could be the header; None for any
    row_word = "row"  # what the user's own program calls a row
    usual_mark: str | None = "."  # the decimal mark when no number shows it; None if either is as likely
    categories: Mapping[int, Mapping[str, str]] = MappingProxyType({})  # for such columns, each code's name

    def row_names(self, header: int) -> int:
        """How many cells of a row come before the first that row `header` of `top` names."""
        return 0

    @abstractmethod
    def body(self, header: int, numeric: Mapping[int, bool], notation: Notation) -> Body:
        """The columns at these positions, as text unless `numeric`; and each row's number for the user."""


def is_blank(row: Sequence[str]) -> bool:
    return not "".join(row).strip()


def quoted(text: str) -> str:
    """The user's text, fit to stand in a one-line message."""
    return reprlib.Repr(maxstring=50).repr(text)


def listed(texts: Iterable[str], most: int = 20) -> str:
    every = list(texts)
    more = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more
