"""Gives a value to each spelling in a column, according to what the column is for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.estimand.numbers import EXACT_INTEGERS
from tdauc.files.numerals import TRUTH, BadCell, Notation
from tdauc.files.sheet import MISSING, Text


def missing(cells: Sequence[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(MISSING.__contains__, map(str.lower, cells)), dtype=bool, count=len(cells))


def as_numbers(text: Text, notation: Notation) -> NDArray[Any]:
    """Numbers, with NaN for any missing cell."""
    gaps = missing(text.spellings)
    if not gaps.any():
        return notation.column(text.spellings)
    present = notation.column(list(compress(text.spellings, ~gaps)))
    # Integers too large for a float keep their order as Python's own.
    wide = notation.exact or (present.dtype.kind == "i" and np.any(abs(present) >= EXACT_INTEGERS))
    values = np.full(len(gaps), np.nan, dtype=object if wide else float)
    values[~gaps] = present
    return values


def as_labels(text: Text, notation: Notation) -> NDArray[Any]:
    """Booleans or numbers if every cell is one, and otherwise text in which letter case does not count."""
    if all(cell.lower() in TRUTH for cell in text.spellings):
        return np.array([TRUTH[cell.lower()] for cell in text.spellings])
    try:
        return replace(notation, exact=False).column(text.spellings)
    except BadCell:
        return _one_spelling_each(text.spellings, text.counts(), notation)


def as_states(text: Text, everywhere: Counter[str], notation: Notation) -> NDArray[Any]:
    """Text, in the commonest spelling of all the state columns, so that they compare. Missing is ""."""
    values = _one_spelling_each(text.spellings, everywhere, notation)
    values[missing(text.spellings)] = ""
    return values


def as_ids(text: Text) -> NDArray[Any]:
    """Integers where that loses nothing, and otherwise text: 007 is not 7, nor 1.10 1.1, nor a A."""
    if all(map(re.compile("0|[1-9][0-9]{0,17}").fullmatch, text.spellings)):
        return np.array(text.spellings, dtype=np.int64)
    _refuse_essays(text.spellings)
    return np.array(text.spellings)


def as_either(text: Text, notation: Notation) -> NDArray[Any]:
    """Numbers if they look it, so that one mistyped age is an error and does not make age a category."""
    try:
        return notation.column(text.spellings)
    except BadCell:
        numeric = sum(bool(re.fullmatch(r"[+\-−]?[\d.,]+([eE][+-]?\d+)?", cell)) for cell in text.spellings)
        if numeric == len(text.spellings) or numeric > max(5, len(text.spellings) / 2):
            raise
    return as_labels(text, notation)


def label_key(label: str, notation: Notation) -> object:
    """Equal for two spellings of one label, such as Death and DEATH, or 2 and 2.0."""
    try:
        return notation.number(label)
    except BadCell:
        return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _one_spelling_each(distinct: Sequence[str], counts: Counter[str], notation: Notation) -> NDArray[Any]:
    keys = {cell: label_key(cell, notation) for cell in counts}
    commonest = {keys[cell]: cell for cell, _ in reversed(counts.most_common())}
    _refuse_essays(distinct)
    return np.array([commonest[keys[cell]] for cell in distinct])


def _refuse_essays(cells: Sequence[str]) -> None:
    # Each entry of a text array is as wide as the widest, so one stray essay could fill the memory.
    longest = max(cells, key=len)
    if len(longest) > 200:
        raise BadCell(longest, "is too long to be a label. Is this the right column?")
