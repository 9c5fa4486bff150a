"""Dates and durations."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import numpy as np

from tdauc.errors import InputError
from tdauc.files.numerals import BadCell, Notation
from tdauc.numeric import Array

SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86_400, "week": 604_800}
SECONDS |= {"month": 2_629_800, "year": 31_557_600}  # of 365¼ days
_UNIT = rf"({'|'.join(SECONDS)})(?:ond|ute)?s?"
_HOURS = r"(\d{1,9}):(\d\d):(\d\d(?:\.\d{1,9})?)"
# 12 days, as R writes it; 12 days 06:00:00, as pandas does; or a spreadsheet's 294:00:00.
DURATION = re.compile(rf"(?ia)(?:(-?[\d.,]{{1,30}}) ?{_UNIT},? ?)?(?:\+?{_HOURS})?")
_DATE = re.compile(r"(?i)\d+([-/.]) ?\d\d?\1 ?\d+|\d\d?\W?[a-z]{3,9}\W?\d\d|[a-z]{3,9} \d\d?,? \d{4}")
_DAYS = ["%Y %m %d", "%d %b %Y", "%d%b%Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"]
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]


def in_unit(microseconds: Array, notation: Notation) -> Array:
    """With one division, so that each time is the float nearest to its true value."""
    if not (unit := re.fullmatch(_UNIT, (notation.unit or "days").lower())):
        raise InputError("unknown-unit")
    if notation.exact:
        microseconds = np.array([Fraction(x) if x == x else x for x in microseconds.tolist()], dtype=object)
    return np.asarray(microseconds / (SECONDS[unit[1]] * 10**6))


def as_times(cells: list[str], notation: Notation) -> Array:
    """Numbers as they are, or durations in the notation's unit."""
    if _DATE.match(cells[0]):
        raise BadCell("date-for-a-time", cells[0])
    if not any(map(DURATION.fullmatch, cells)):
        return notation.column(cells)
    seconds = []
    for cell in cells:
        if not (parts := DURATION.fullmatch(cell)):
            raise BadCell("not-a-duration", cell)
        if (own := (parts[2] or "day").lower()) != "day" and notation.unit is None:
            raise BadCell("unit-needed", cell, own=own)
        hours, minutes, rest = map(Fraction, parts.groups("0")[2:])
        amount = Fraction(notation.number(parts[1] or "0", cell))
        seconds.append(amount * SECONDS[own] + hours * 3600 + minutes * 60 + rest)
    return in_unit(np.array([float(x * 10**6) for x in seconds]), notation)


def read_dates(cells: list[str], form: str | None) -> dict[str, float]:
    """Each date in microseconds from 1970. One that can be read in only one order settles the others."""
    read: dict[str, dict[str, float]] = {form: {}} if form else {"%d %m %Y": {}, "%m %d %Y": {}}
    for cell in cells:
        for order in list(read):
            if (date := _date(cell, order, stated=bool(form))) is None:
                del read[order]
            else:
                read[order][cell] = date
        if not read:
            raise BadCell("date-not-in-format" if form else "date-unlike-others", cell)
    first, *other = read.values()
    if other and (unsure := next((cell for cell in cells if first[cell] != other[0][cell]), None)):
        raise BadCell("day-or-month", unsure, by=unsure.lstrip("0123456789")[0])
    return first


def _date(cell: str, form: str, *, stated: bool) -> float | None:
    text = cell if stated else re.sub(r"[-/.,\s]+", " ", cell)
    usual = ["", *(day + clock for clock in _CLOCKS for day in (form, *_DAYS))]
    for each in [*(form + clock for clock in _CLOCKS), ""] if stated else usual:
        with suppress(ValueError, re.PatternError):
            date = datetime.strptime(text, each) if each else datetime.fromisoformat(cell)
            since = date.replace(tzinfo=date.tzinfo or UTC) - datetime(1970, 1, 1, tzinfo=UTC)
            return since / timedelta(microseconds=1)
    return None
