"""What every file format is reduced to: a grid of cells."""

import reprlib
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

TOP_ROWS = 1000  # how far to look for the header, and for the way that numbers are written


# As R, Stata, SAS, pandas, databases and spreadsheets write them. "none" is not here: it is a likely status.
MISSING = frozenset(
    {"", ".", "na", "n/a", "<na>", "nan", "null"}
    | {"#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
)


@dataclass(frozen=True)
class Text:
    """A column of text. Row i holds `spellings[codes[i]]`, so each spelling is looked at only once."""

    spellings: list[str]
    codes: NDArray[np.intp]

    @classmethod
    def of(cls, cells: Iterable[str]) -> Text:
        index = numbering()
        codes = np.fromiter(map(index.__getitem__, cells), dtype=np.intp)
        return cls(list(map(str.strip, index)), codes)

    def __getitem__(self, keep: NDArray[np.bool_]) -> Text:
        used, codes = np.unique(self.codes[keep], return_inverse=True)
        return Text([self.spellings[code] for code in used.tolist()], codes)

    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for spelling, rows in zip(self.spellings, np.bincount(self.codes).tolist(), strict=True):
            counts[spelling] += rows
        return counts

    def first_row(self, spelling: str) -> int:
        return int(np.argmax(self.codes == self.spellings.index(spelling)))


# A column is an array only if the format could give numbers outright: finite, or NaN where missing.
Cells = Text | NDArray[Any]
Body = tuple[dict[int, Cells], NDArray[np.intp]]


class Sheet(ABC):
    """One grid of cells.

    Attributes:
        top: The text of its first rows.
        header_rows: How many of those could be the header; None for any.
        row_word: What the user's own program calls a row.
        usual_mark: The decimal mark to assume when no number shows it; None if either is as likely.
        categories: For each column that the file marks as categorical, the name of each of its codes.
    """

    top: list[list[str]]
    header_rows: int | None = None
    row_word = "row"
    usual_mark: str | None = "."
    categories: Mapping[int, Mapping[str, str]] = MappingProxyType({})

    def sample(self, header: int, position: int) -> list[str]:
        """The first cells of a column that are not missing."""
        cells = (row[position].strip() for row in self.top[header + 1 :] if position < len(row))
        return [cell for cell in cells if cell.lower() not in MISSING]

    @abstractmethod
    def body(self, header: int, wanted: Mapping[int, type], mark: str | None) -> Body:
        """The wanted columns below row `header` of `top`, and each row's number as the user counts it.

        Args:
            header: The header's index in `top`.
            wanted: For each column's position, `object` if its text is needed, or else the type of
                number that it seems to hold.
            mark: The decimal mark of the cells' text, if it is known.
        """


def numbering() -> defaultdict[str, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(count().__next__)


def is_blank(row: Sequence[str]) -> bool:
    return not "".join(row).strip()


def quoted(text: str) -> str:
    """The user's text, fit to stand in a one-line message."""
    short = reprlib.Repr()
    short.maxstring = 50
    return short.repr(text)


def listed(texts: Iterable[str], most: int = 20) -> str:
    shown = [quoted(text) for text in texts]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
