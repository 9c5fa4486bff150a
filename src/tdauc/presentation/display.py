"""Lays out a result as text or as HTML."""

import math
import textwrap
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from operator import call
from typing import Any, NamedTuple

import numpy as np

from tdauc.numeric import ROUNDING, Array, Number, is_nan, is_symbolic

LONGEST_FRACTION = 10**12  # real cohorts give thousands of digits
WIDTH = 100
BLANK = "–"

type Columns = dict[str, list[Any]]  # ready for JSON
type Cells = dict[str, Sequence[str]]  # by their heading


def _leading_place(value: float) -> int:
    """The decimal place of the first digit that is not 0, or 0 if there is none but for rounding."""
    return -math.floor(math.log10(abs(value))) if ROUNDING < abs(value) < math.inf else 0


def decimals(value: Number, places: int = 4) -> str:
    """At least that many places, and more if a number would otherwise read as 0."""
    if value is None or is_nan(value):
        return BLANK
    if is_symbolic(value) and value.free_symbols:
        return str(value)
    number = float(value)
    return f"{number:z.{places if round(number, places) else max(places, _leading_place(number))}f}"


def with_uncertainty(estimate: Number, error: Number, low: float, high: float) -> list[str]:
    """An estimate, its standard error and its interval, in enough places for two digits of the error."""
    places = max(4, _leading_place(float(error)) + 1)
    interval = BLANK if is_nan(low) else f"{decimals(low, places - 1)} to {decimals(high, places - 1)}"
    return [decimals(estimate, places), decimals(error, places), interval]


def exactly(value: Number) -> str:
    """A fraction in full if it is short, and otherwise its decimals."""
    if isinstance(value, Fraction | int) and value.denominator < LONGEST_FRACTION:
        return str(value)
    return str(value) if is_symbolic(value) else BLANK if is_nan(value) else f"{float(value):.12g}…"


def in_full(value: Number) -> str:
    """Every digit. Decimal has no limit on their number, as int's str has."""
    if isinstance(value, Fraction):
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    if is_symbolic(value) or is_nan(value):
        return str(value)
    import mpmath

    return str(mpmath.nstr(value, 45))


def p_value(value: float) -> str:
    return "<0.0001" if value < 0.0001 else decimals(value)


def jsonable(value: Any) -> Any:
    """A number or a label as JSON holds it, with null for NaN."""
    if isinstance(value, tuple):
        return list(map(jsonable, value))
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    value = value.item() if hasattr(value, "item") else value
    if value is None or isinstance(value, str | int):
        return value
    try:
        number = float(value)
    except TypeError:
        return str(value)
    return number if math.isfinite(number) else None


def jsonable_column(values: Array) -> list[Any]:
    if values.dtype == object:
        return list(map(jsonable, values))
    if values.dtype.kind == "f":
        values = np.where(np.isfinite(values), values, np.array(None))
    column: list[Any] = values.tolist()
    return column


def as_rows(columns: Columns) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    labels: int = 0  # how many of the first columns are words, which go to the left

    @classmethod
    def of(cls, cells: Cells) -> Table:
        return cls(list(cells), list(map(list, zip(*cells.values(), strict=True))))

    def text(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.ljust if column < self.labels else str.rjust for column in range(len(widths))]
        laid_out = ("  ".join(map(call, pads, line, widths, strict=True)).rstrip() for line in lines)
        return "\n".join([self.caption, *laid_out] if self.caption else laid_out)

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        caption = f"<caption>{escape(self.caption)}</caption>" if self.caption else ""
        body = "".join(row(cells, "td") for cells in self.rows)
        return f"<table>{caption}<thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"


class Summary(NamedTuple):
    title: str
    facts: Sequence[tuple[str, str]]
    tables: Sequence[Table]
    notes: Sequence[str] = ()

    def text(self) -> str:
        margin = max((len(label) for label, _ in self.facts), default=0) + 4
        facts = [
            textwrap.fill(
                fact, WIDTH, initial_indent=f"  {label}:".ljust(margin), subsequent_indent=" " * margin
            )
            for label, fact in self.facts
        ]
        blocks = [
            "\n".join([self.title, *facts]),
            *(table.text() for table in self.tables),
            "\n".join(self.notes),
        ]
        return "\n\n".join(filter(None, blocks))

    def html(self) -> str:
        facts = "".join(f"<li><b>{escape(label)}:</b> {escape(fact)}</li>" for label, fact in self.facts)
        tables = "".join(table.html() for table in self.tables)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return f"<div><p><strong>{escape(self.title)}</strong></p><ul>{facts}</ul>{tables}{notes}</div>"


class Displayed:
    """An immutable object that prints as its summary, and shows as tables in a notebook."""

    def summary(self) -> Summary:
        """The title, facts, tables and notes that printing shows."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.summary().text()

    def _repr_html_(self) -> str:
        return self.summary().html()

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"a result is immutable, so {name} cannot be set")
        self.__dict__[name] = value
