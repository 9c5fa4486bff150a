"""Markdown that is as easy to read in a terminal as on a page."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tdauc.exercises.rounding import decimal


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part)


def table(columns: Mapping[str, Iterable[object]]) -> str:
    """A table whose columns line up even when it is not rendered. Empty columns are left out."""
    cells = [[heading, *map(str, values)] for heading, values in columns.items() if values]
    widths = [max(3, *map(len, column)) for column in cells]
    rows = [list(row) for row in zip(*cells, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths, strict=True)) + " |" for row in rows)


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def added(terms: Iterable[object]) -> str:
    return " + ".join(map(str, terms))


def result(value: Fraction) -> str:
    """A fraction with its decimal, or the decimal alone where the fraction is too long to tell anything."""
    rounded = decimal(value)
    if value.denominator == 1:
        return str(value)
    if value.denominator > 10**7:
        return f"{rounded} (rounded)"
    return f"{value} {'=' if Fraction(rounded) == value else '≈'} {rounded}"
