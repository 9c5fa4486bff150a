"""Tells an ordinary label from one that should not become a competing event unasked."""

import re
from collections.abc import Iterable
from typing import Any

from tdauc.errors import InputError
from tdauc.messages import Message

_PLACEHOLDER = re.compile(
    r"[\W_]*(unk(nown)?|missing|n/?a|n\.a|nan|null|tb[cd]|pending|not.?(known|recorded|available)|)[\W_]*",
    re.IGNORECASE,
)
_CENSORING = re.compile(
    r"\W*(cens(or(ed|ing)?)?|0(\.0)?|false|s0|none|no.?event|alive|end(ed|.?of.*)?|lost\b.*|l?tfu|lfu"
    r"|withdr.*|drop.*out)\W*",
    re.IGNORECASE,
)
_NUMERAL = re.compile(r"\s*[+-]?\d+(\.\d*)?\s*")
_DEATH = {"dead", "death", "died", "deceased"}


def means_censoring(label: Any) -> bool:
    return bool(_CENSORING.fullmatch(str(label)))


def doubt_about(label: Any, named: Iterable[Any], *, anyone_censored: bool) -> Message | None:
    """Why a label may be no event of its own, beside those `named`."""
    for other in named:
        if nearly_equal(label, other):
            return Message("near-another-label", other=other)
    if isinstance(label, str) and _PLACEHOLDER.fullmatch(label):
        return Message("like-a-placeholder")
    if isinstance(label, str) and anyone_censored and means_censoring(label):
        return Message("like-censoring")
    return None


def nearly_equal(label: Any, other: Any) -> bool:
    """Whether two labels differ only in how they are written, or by one slip in one word."""
    if _NUMERAL.fullmatch(str(label)) and _NUMERAL.fullmatch(str(other)):
        return (isinstance(label, str) or isinstance(other, str)) and float(label) == float(other)
    words, others = _words(label), _words(other)
    if words and "".join(words).casefold() == "".join(others).casefold():
        return isinstance(label, str) or isinstance(other, str)
    if len(words) != len(others):
        return False
    differing = [(a, b) for a, b in zip(words, others, strict=True) if a != b]
    return len(differing) == 1 and (set(differing[0]) <= _DEATH or _one_slip_apart(*differing[0]))


def _words(label: Any) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(label))
    return re.findall(r"\d+|[^\W\d_]+|[+<>]", spaced.casefold())


def _one_slip_apart(word: str, other: str) -> bool:
    # Numbers, Roman ones too, and short codes are meant to differ by one character.
    if not (word + other).isalpha() or set(word + other) <= set("ivx"):
        return False
    length = max(len(word), len(other))
    for _end in "front", "back":
        shared = next((at for at in range(length) if word[at : at + 1] != other[at : at + 1]), length)
        word, other = word[shared:][::-1], other[shared:][::-1]
    swapped = len(word) == 2 and word == other[::-1]
    return length >= 3 if swapped else length >= 4 and max(len(word), len(other)) == 1


def check_spellings(labels: list[Any], argument: str) -> None:
    """Refuse "Death" beside "death", which would otherwise compete with each other."""
    seen: dict[str, Any] = {}
    for label in labels:
        other = seen.setdefault(str(label).strip().casefold(), label)
        if other is not label:
            raise InputError("two-spellings", argument, other=other, label=label)
