"""Numbers, and their absence, as people write them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from tdauc.numeric import EXACT_INTEGERS, Array

TRUTH = {"true": True, "false": False}
# As programs and registries write them. "none", "unknown" and "-" are not here: each may be a real label.
MISSING = frozenset(
    {"", ".", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "--", "'--", "---", "—"}
    | {"#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!", "not available", "not reported"}
    | {f"[{word}]" for word in ("not available", "not applicable", "not evaluated", "unknown", "discrepancy")}
)

_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234
_DECIMAL = re.compile(r"[+\-−]?[\d\s'’]*(?:[.,]\d{3})*([.,])(?<!\1...\1)\d+(?:[eE][+-]?\d+)?\s*%?")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?")  # more could fill the memory
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<by>[\s'’.,])\d{3}(?:(?P=by)\d{3})*(?![\deE])")
_TO_ASCII = {ord("−"): ord("-")} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # and full-width forms
_LONGEST = 400  # characters; the largest float has 309 digits


class BadCell(Exception):
    """A cell is not what its column should hold. It is often caught, so its message is not made here."""

    def __init__(self, code: str, cell: str, /, **values: Any) -> None:
        self.code, self.cell, self.values = code, cell, values


@dataclass(frozen=True)
class Notation:
    """How one file writes its numbers."""

    mark: str | None = None  # the decimal mark, or None if nothing shows it
    stated: bool = False  # whether the user gave it; only then is 1,234 read as a thousand and more
    exact: bool = False  # whether to give fractions, and to accept 5/6
    missing: frozenset[str] = MISSING  # in lower case
    unit: str | None = None  # in which to give durations
    date_format: str | None = None

    @cached_property
    def missing_numbers(self) -> list[float]:
        return [float(word) for word in self.missing if _NUMBER.fullmatch(word)]

    def is_missing(self, cell: str) -> bool:
        number = self.missing_numbers and _NUMBER.fullmatch(cell.replace(self.mark or ".", "."))
        return cell.lower() in self.missing or bool(number and float(number[0]) in self.missing_numbers)

    def column(self, cells: Sequence[str]) -> Array:
        """The cells as fractions if exact; else as integers if all are whole, and floats if not."""
        numbers: list[Any] = [self.number(cell) for cell in cells]
        kinds = {cell[-1] in "%％": cell for cell, value in zip(cells, numbers, strict=True) if value}
        if len(kinds) > 1:
            raise BadCell("some-percentages", kinds[True], other=repr(kinds[False]))
        if self.exact:
            return np.array(list(map(Fraction, numbers)), dtype=object)
        whole = all(abs(number) < 2**63 and number == int(number) for number in numbers)
        return np.array(list(map(int if whole else float, numbers)))

    def number(self, text: str, within: str | None = None) -> Fraction | Decimal:
        cell, text = within or text, text if text.isascii() else text.translate(_TO_ASCII)
        if text.lower() in TRUTH:
            return Decimal(TRUTH[text.lower()])
        if len(text) > _LONGEST:
            raise BadCell("long-number", cell)
        if "/" in text and re.fullmatch(r"[+-]?\d+/0*[1-9]\d*", text):
            if not self.exact:
                raise BadCell("inexact-fraction", cell)
            return Fraction(text)
        digits = text.removesuffix("%").rstrip()
        groups = _GROUPED.match(digits)
        if groups and groups["by"] != self.mark and (self.stated or not _EITHER_WAY.fullmatch(digits)):
            digits = groups[0].replace(groups["by"], "") + digits[groups.end() :]
        other_mark = any(mark in digits for mark in ".," if mark != self.mark)
        if other_mark or not _NUMBER.fullmatch(digits := digits.replace(",", ".")):
            raise _not_a_number(text, cell)
        if math.isinf(float(digits)):
            raise BadCell("beyond-floats", cell)
        return Fraction(Decimal(digits)) / 100 if text.endswith("%") else Decimal(digits)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark of most cells that can be read in only one way, as 0,5 can and 1,234 cannot."""
    clear = (cell for cell in map(str.strip, cells) if not _EITHER_WAY.fullmatch(cell))
    marks = [match[1] for cell in clear if len(cell) < _LONGEST and (match := _DECIMAL.fullmatch(cell))]
    return max(".,", key=marks.count) if marks else None


def narrowed(values: Array) -> Array:
    """int64 if every value is whole and certainly was so in the file, and otherwise unchanged."""
    whole = not any(values[:9] % 1) and not (values % 1).any() and abs(values).max() < EXACT_INTEGERS
    return values.astype(np.int64, copy=False) if whole else values


def _not_a_number(text: str, cell: str) -> BadCell:
    if _EITHER_WAY.fullmatch(text):
        return BadCell("ambiguous-mark", cell, whole=re.sub("[.,]", "", text), part=text.replace(",", "."))
    if re.fullmatch(r"[+-]?\d*([.,]\d{3})*[.,]\d+", text):
        return BadCell("other-mark", cell)
    return BadCell("cell-is-no-number", cell, word=text if len(text) < 50 and "`" not in text else "WORD")
