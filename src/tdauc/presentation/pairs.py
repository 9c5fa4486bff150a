"""The records of an AUC that is worked out pair by pair."""

from typing import NamedTuple

from tdauc.numeric import Number


class ExplainedSubject(NamedTuple):
    row: int  # in the input, counting from 1
    time: Number
    ending: str  # "event", "competing" or "censored"
    score: Number
    role: str  # "case", "control", "neither" or "unknown"
    g_used: str  # such as "G(4−)", or "" if none is
    g: Number  # or None
    case_weight: Number
    control_weight: Number


class Pair(NamedTuple):
    case: ExplainedSubject
    control: ExplainedSubject
    weight: Number  # a · b
    credit: Number  # φ
