"""Numbers as people write them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.estimand.numbers import EXACT_INTEGERS

TRUTH = {"true": True, "false": False}

_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234
_DECIMAL = re.compile(r"[+\-−]?[\d\s'’]*(?:[.,]\d{3})*([.,])(?<!\1...\1)\d+(?:[eE][+-]?\d+)?\s*%?")
_NUMBER = re.compile(
    r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?"
)  # a longer exponent could fill the memory
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<by>[\s'’.,])\d{3}(?:(?P=by)\d{3})*(?![\deE])")
_RATIO = re.compile(r"[+-]?\d+/0*[1-9]\d*")
_TO_ASCII = {ord("−"): ord("-")} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # and full-width forms
_LONGEST = 400  # characters; the largest float has 309 digits


class BadCell(Exception):
    """A cell is not what its column should hold."""

    def __init__(self, text: str, problem: str) -> None:
        self.text = text
        self.problem = problem


@dataclass(frozen=True)
class Notation:
    """How one file writes its numbers.

    Attributes:
        mark: The decimal mark, or None if nothing shows it.
        stated: Whether the user gave the mark. Only then is 1,234 read as a thousand and more.
        exact: Whether to give fractions, and to accept 5/6.
    """

    mark: str | None
    stated: bool = False
    exact: bool = False

    def likely_type(self, sample: Sequence[str]) -> type:
        """The type with which numpy could read a column that begins so; `object` to keep its text."""
        if not self.exact and self._plain(sample) is not None:
            if not re.search("[.,eE]", "".join(sample)):
                return int
            if self.mark:
                return float
        return object

    def column(self, cells: Sequence[str]) -> NDArray[Any]:
        """The cells as fractions if exact; else as integers if all are whole, and floats if not."""
        if self.exact:
            return np.array([self.number(cell) for cell in cells], dtype=object)
        values = self._plain(cells)
        if values is None:
            numbers = [self.number(cell) for cell in cells]
            whole = all(number.denominator == 1 and abs(number) < 2**63 for number in numbers)
            values = np.array(numbers, dtype=np.int64 if whole else float)
        return narrowed(values)

    def number(self, cell: str) -> Fraction:
        text = cell.translate(_TO_ASCII)
        if text.lower() in TRUTH:
            return Fraction(TRUTH[text.lower()])
        if len(text) > _LONGEST:
            raise BadCell(cell, "is too long to be a number.")
        if _RATIO.fullmatch(text):
            if not self.exact:
                raise BadCell(cell, "is a fraction. Write it as a decimal, or use `exact=True`.")
            return Fraction(text)
        digits = self._with_decimal_point(text.removesuffix("%").rstrip())
        if digits is None or not _NUMBER.fullmatch(digits):
            raise BadCell(cell, _why_not_a_number(text))
        value = Decimal(digits)
        if np.isinf(float(value)):
            raise BadCell(cell, "is beyond the range of a float. Rescale the column.")
        return Fraction(value) / (100 if text.endswith("%") else 1)

    def _with_decimal_point(self, text: str) -> str | None:
        groups = _GROUPED.match(text)
        if groups and groups["by"] != self.mark and (self.stated or not _EITHER_WAY.fullmatch(text)):
            text = groups[0].replace(groups["by"], "") + text[groups.end() :]
        return None if ({".", ","} - {self.mark}) & set(text) else text.replace(",", ".")

    def _plain(self, cells: Sequence[str]) -> NDArray[Any] | None:
        """The whole column at once, if it holds nothing but numbers in their simplest spelling."""
        if not cells or re.search(rf"[^0-9eE+\-{self.mark or ''}]", "".join(cells)):
            return None
        if self.mark == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        for kind in (np.int64, np.float64):
            with suppress(ValueError, OverflowError):
                values = np.array(cells, dtype=kind)
                return values if kind is np.int64 or np.abs(values).max() < EXACT_INTEGERS else None
        return None


def decimal_mark(cells: Iterable[str], usual: str | None) -> str | None:
    """The mark of most cells that can be read in only one way, as 0,5 can and 1,234 cannot."""
    clear = (
        _DECIMAL.fullmatch(cell) for cell in cells if len(cell) < _LONGEST and not _EITHER_WAY.fullmatch(cell)
    )
    marks = [match[1] for match in clear if match]
    return max(".,", key=marks.count) if marks else usual


def narrowed(values: NDArray[Any]) -> NDArray[Any]:
    """int64 if every value is whole and certainly was so in the file, and otherwise unchanged."""
    whole = values.dtype.kind == "i" or ((values == np.trunc(values)) & (abs(values) < EXACT_INTEGERS)).all()
    return values.astype(np.int64, copy=False) if whole else values


def _why_not_a_number(text: str) -> str:
    choice = 'Say which mark is the decimal one, with `decimal="."` or `decimal=","`.'
    if _EITHER_WAY.fullmatch(text):
        return f"is ambiguous: it could be {re.sub('[.,]', '', text)} or {text.replace(',', '.')}. {choice}"
    if re.fullmatch(r"[+-]?\d*([.,]\d{3})*[.,]\d+", text):
        return f"does not fit the decimal mark of the other numbers. Write them all alike. {choice}"
    return "is not a finite number. Correct the cell, or remove the row if it is a note or holds units."
