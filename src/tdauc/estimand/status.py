"""Reads the status column: which code is censoring, which the target cause, and which compete."""

from typing import Any, NamedTuple

import numpy as np

from tdauc.estimand.arrays import listing
from tdauc.estimand.cohort import CENSORED, COMPETING, CONTROLS, TARGET
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array, show
from tdauc.estimand.reader import Reader, read_choice


class Status(NamedTuple):
    ending: Array
    cause: Any
    competing: tuple[Any, ...]


def is_flag(values: Array) -> bool:
    """Whether these are booleans, or whole numbers that are all 0 or 1."""
    kind = values.dtype.kind
    return kind == "b" or (kind in "iu" and 0 <= np.bitwise_or.reduce(values) <= 1)


def read_status(reader: Reader, status: Any, cause: Any, censored: Any) -> Status:
    values = reader.column(status, "status")
    if cause is None and type(censored) is int and censored == 0 and is_flag(values):
        return Status(values.astype(np.int8), True if values.dtype == bool else 1, ())
    labels, codes = reader.checked_labels(values, "status")
    causes = read_causes(labels, codes, censored, "status")
    check_single_code(cause, "cause")
    if cause is None and len(causes) > 1:
        raise InputError(
            f"there are several causes, so name the target with `cause`. The codes are "
            f"{listing(labels, codes)}, and {'none' if censored is None else show(censored)} is read as "
            "censored.",
            "status",
        )
    if cause is not None and cause not in causes:
        problem = "is the code for censoring" if cause == censored else "does not occur in the status"
        raise InputError(f"{show(cause)} {problem}. The codes are {listing(labels, codes)}.", "cause")
    target = causes[0 if cause is None else causes.index(cause)] if causes else None
    endings = [TARGET if x == target else CENSORED if x == censored else COMPETING for x in labels]
    competing = tuple(sorted((label for label in causes if label != target), key=show))
    return Status(np.array(endings, dtype=np.int8).take(codes), target, competing)


def read_causes(labels: list[Any], codes: Array, censored: Any, argument: str) -> list[Any]:
    """The labels that are events, once it is sure that censoring is not among them."""
    check_single_code(censored, "censored")
    check_spellings(labels, argument)
    if censored is not None and censored not in labels:
        worded = any(isinstance(label, str) for label in labels) and not isinstance(censored, str)
        if worded or len(labels) > 1:
            raise InputError(
                f"no row has the censored code, {show(censored)}. The codes are {listing(labels, codes)}. "
                "Name the one that means censoring with `censored`, or pass `censored=None` if nobody was "
                "censored.",
                argument,
            )
    return [label for label in labels if label != censored]


def check_single_code(code: Any, argument: str) -> None:
    if not isinstance(code, str | bytes) and np.ndim(code) + isinstance(code, set | dict):
        raise InputError("must be a single code. To merge several, recode the column first.", argument)


def check_spellings(labels: list[Any], argument: str) -> None:
    """Refuse "Death" beside "death", which would otherwise compete with each other."""
    seen: dict[str, Any] = {}
    for label in labels:
        other = seen.setdefault(str(label).strip().casefold(), label)
        if other is not label:
            raise InputError(
                f"{show(other)} and {show(label)} look like one label written in two ways. Use one.", argument
            )


def read_controls(controls: Any, competing: tuple[Any, ...]) -> str:
    if controls is None and competing:
        raise InputError(
            f"there are competing events ({', '.join(map(show, competing[:8]))}), so say who the controls "
            'are: `controls="event-free"` for those with no event by the horizon, or `controls="non-case"` '
            "to add those with a competing event.",
            "controls",
        )
    if controls is not None:
        read_choice(controls, "controls", CONTROLS)
    # Without competing events the two definitions are one estimand.
    return controls if competing else "event-free"


def read_outcome(reader: Reader, outcome: Any, argument: str = "outcome") -> Array:
    """Who is a case, from a binary outcome."""
    values = reader.column(outcome, argument)
    if is_flag(values):
        return values.astype(bool)
    labels, codes = reader.checked_labels(values, argument)
    reader.refuse(
        np.array([label not in (0, 1) for label in labels], dtype=bool).take(codes),
        values,
        argument,
        f"is not 0, 1, False or True. The values are {listing(labels, codes)}. "
        "Pass a comparison, such as outcome == the value for a case",
    )
    return np.asarray(np.array([label == 1 for label in labels], dtype=bool).take(codes))
