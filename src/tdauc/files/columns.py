"""Gives a value to each spelling in a column, according to what the column is for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tdauc.files.numerals import TRUTH, BadCell, Notation
from tdauc.files.sheet import Text
from tdauc.numeric import Array

CODED = re.compile(r"(\d+):\s*([^\W\d].*)")  # cBioPortal's 0:LIVING
_NUMERAL = re.compile(r"[+\-−]?[\d.,/]+([eE][+-]?\d+|%)?")


def as_numbers(text: Text, notation: Notation) -> Array:
    try:
        return notation.column(cells := text.spellings)
    except BadCell:
        if len(cells) == 1 or any(map(_NUMERAL.fullmatch, cells)):
            raise
    raise BadCell("column-of-words", cells[0])


def as_labels(text: Text, notation: Notation) -> Array:
    """Booleans or numbers if every cell is one, and otherwise text in which letter case does not count."""
    if all(cell.lower() in TRUTH for cell in text.spellings):
        return np.array([TRUTH[cell.lower()] for cell in text.spellings])
    try:
        return replace(notation, exact=False).column(text.spellings)
    except BadCell:
        return as_states(text, text.counts(), notation)


def as_states(text: Text, everywhere: Counter[str], notation: Notation) -> Array:
    """Text, each label in the commonest of its spellings `everywhere`, so that columns compare."""
    keys = {cell: label_key(cell, notation) for cell in everywhere}
    commonest = {keys[cell]: cell for cell, _ in reversed(everywhere.most_common())}
    return _words([commonest[keys[cell]] for cell in text.spellings])


def as_ids(text: Text) -> Array:
    """Integers where that loses nothing, and otherwise text: 007 is not 7, nor 1.10 1.1, nor a A."""
    whole = all(map(re.compile("0|[1-9][0-9]{0,17}").fullmatch, text.spellings))
    return np.array(text.spellings, dtype=np.int64) if whole else _words(text.spellings)


def as_either(text: Text, notation: Notation) -> Array:
    """Numbers if they look it, so that one mistyped age is an error and does not make age a category."""
    numeric = sum(bool(_NUMERAL.fullmatch(cell)) for cell in text.spellings)
    try:
        return notation.column(text.spellings)
    except BadCell:
        if numeric == len(text.spellings) or numeric > max(5, len(text.spellings) / 2):
            raise
    return as_labels(text, notation)


def label_key(label: str, notation: Notation) -> object:
    """Equal for two spellings of one label, such as Death and DEATH, or 2 and 2.0."""
    try:
        return notation.number(label)
    except BadCell:
        return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _words(cells: Sequence[str]) -> Array:
    # Each entry of a text array is as wide as the widest, so one stray essay could fill the memory.
    if len(longest := max(cells, key=len)) > 200:
        raise BadCell("long-label", longest)
    return np.array(cells)
