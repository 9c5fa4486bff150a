"""Reads the status column: which code is censoring, which the target cause, and which compete."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET
from tdauc.estimand.request import CONTROLS
from tdauc.inputs.arrays import listing
from tdauc.inputs.labels import check_spellings, doubt_about
from tdauc.inputs.reader import Reader, read_choice
from tdauc.messages import Message
from tdauc.numeric import Array, show


class Coding(NamedTuple):
    """What the caller said that the labels mean."""

    cause: Any = None
    censored: tuple[Any, ...] = (0,)
    competing: tuple[Any, ...] | None = None  # None leaves every other label to compete


class Status(NamedTuple):
    ending: Array
    competing: tuple[Any, ...]  # the competing causes that occur
    coding: Coding


def is_flag(values: Array) -> bool:
    """Whether these are booleans, or whole numbers that are all 0 or 1."""
    kind = values.dtype.kind
    return kind == "b" or (kind in "iu" and 0 <= np.bitwise_or.reduce(values) <= 1)


def read_coding(cause: Any, censored: Any, competing: Any) -> Coding:
    if cause is None and competing is None and type(censored) is int:
        return Coding(None, (censored,))
    check_single_code(cause, "cause")
    listed = None if competing is None else read_codes(competing, "competing")
    coding = Coding(cause, read_codes(censored, "censored"), listed)
    if cause in coding.censored:
        raise InputError("cause-is-censoring", "cause", label=cause)
    for code in listed or ():
        if code == cause or code in coding.censored:
            raise InputError(
                "competing-is-target" if code == cause else "competing-is-censoring", "competing", label=code
            )
    return coding


def read_codes(codes: Any, argument: str) -> tuple[Any, ...]:
    """No code, one or several, as a tuple."""
    if codes is None:
        return ()
    several = list(codes) if _is_several(codes) else [codes]
    if isinstance(codes, Mapping) or any(map(_is_several, several)):
        raise InputError("not-codes", argument)
    plain = (code.item() if isinstance(code, np.generic | np.ndarray) else code for code in several)
    return tuple(sorted(dict.fromkeys(plain), key=show))


def _is_several(codes: Any) -> bool:
    return (
        isinstance(codes, Iterable) and not isinstance(codes, str | bytes) and getattr(codes, "ndim", 1) > 0
    )


def check_single_code(code: Any, argument: str) -> None:
    if _is_several(code):
        raise InputError("one-code-needed", argument)


def read_status(reader: Reader, status: Any, coding: Coding) -> Status:
    values = reader.column(status, "status")
    if coding == Coding() and is_flag(values):
        flag = Coding(True, (False,)) if values.dtype == bool else Coding(1)
        return Status(values.astype(np.int8), (), flag)
    labels, codes = reader.checked_labels(values, "status")
    causes = unlisted_causes(labels, codes, coding, "status")
    if coding.cause is None and len(causes) > 1:
        censored = " or ".join(map(show, coding.censored)) or "none"
        raise InputError("cause-needed", "status", labels=listing(labels, codes), censored=censored)
    if coding.cause is not None and coding.cause not in causes:
        raise InputError("absent-cause", "cause", label=coding.cause, labels=listing(labels, codes))
    target = causes[0 if coding.cause is None else causes.index(coding.cause)] if causes else None
    if coding.cause is None:
        check_spellings([*coding.censored, *causes], "status")
    coding = coding._replace(cause=target)
    check_competing(causes, coding, "status")
    endings = [TARGET if x == target else CENSORED if x in coding.censored else COMPETING for x in labels]
    competing = sorted((x for x in labels if x != target and x not in coding.censored), key=show)
    return Status(np.array(endings, dtype=np.int8).take(codes), tuple(competing), coding)


def unlisted_causes(labels: list[Any], codes: Array, coding: Coding, argument: str) -> list[Any]:
    """The labels that are neither censored nor listed as competing, once it is sure that they are events."""
    causes = [label for label in labels if label not in (*coding.censored, *(coding.competing or ()))]
    check_spellings(causes, argument)
    if absent := [code for code in coding.censored if code not in labels]:
        worded = any(isinstance(label, str) and label != coding.cause for label in causes)
        if len(causes) > 1 or (worded and not any(isinstance(code, str) for code in coding.censored)):
            raise InputError("absent-censored-code", argument, label=absent[0], labels=listing(labels, codes))
    return causes


def check_competing(labels: list[Any], coding: Coding, argument: str, *, source: Any = None) -> None:
    """Refuse a label that would compete with the target, unless it is listed or plainly an event."""
    named = [code for code in (coding.cause, source, *coding.censored) if code is not None]
    for label in labels:
        if label in named or label in (coding.competing or ()):
            continue
        doubt = doubt_about(label, named, anyone_censored=bool(coding.censored))
        if doubt or coding.competing is not None:
            raise InputError(
                "doubtful-label", argument, label=label, doubt=doubt or Message("unlisted-label")
            )


def read_controls(controls: Any, competing: tuple[Any, ...]) -> str:
    if controls is None and competing:
        raise InputError("controls-needed", "controls", labels=", ".join(map(show, competing[:8])))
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
    other = np.array([label not in (0, 1) for label in labels], dtype=bool).take(codes)
    reader.refuse(other, values, argument, "not-binary", labels=listing(labels, codes))
    return np.asarray(np.array([label == 1 for label in labels], dtype=bool).take(codes))
