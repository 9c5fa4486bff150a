"""The cohort as a list of subjects, and each one's role at a horizon."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from tdauc.estimand.cohort import CENSORED, TARGET, Cohort
from tdauc.estimand.request import Request
from tdauc.numeric import Array, Number


class Subject(NamedTuple):
    place: int
    time: Number
    ending: int
    weight: Number
    stratum: int

    @property
    def censored(self) -> bool:
        return self.ending == CENSORED


def subjects_of(
    cohort: Cohort, weights: Sequence[Number] | None = None, strata: Array | None = None
) -> list[Subject]:
    if weights is None:
        weights = [Fraction(1)] * cohort.size if cohort.weight is None else list(cohort.weight)
    codes = [0] * cohort.size if strata is None else strata.tolist()
    columns = zip(cohort.time, cohort.ending.tolist(), weights, codes, strict=True)
    return [Subject(place, *values) for place, values in enumerate(columns)]


class Role(Enum):
    CASE = "case"
    CONTROL = "control"
    NEITHER = "neither"
    UNKNOWN = "unknown"


def is_followed(request: Request, subject: Subject, k: int) -> bool:
    """Whether the subject is known to be event-free at τ."""
    tau = request.ends[k]
    return bool(
        subject.time > tau or (subject.time == tau and subject.censored and request.estimand.inclusive)
    )


def role(request: Request, subject: Subject, k: int) -> Role:
    estimand, occupies = request.estimand, request.cohort.occupies
    if is_followed(request, subject, k):
        return Role.CASE if occupies is not None and occupies[k, subject.place] else Role.CONTROL
    if subject.censored:
        return Role.UNKNOWN
    if subject.ending == TARGET:
        return Role.NEITHER if request.starts is not None and subject.time < request.starts[k] else Role.CASE
    return Role.CONTROL if estimand.competing_are_controls else Role.NEITHER


def by_time(subjects: Sequence[Subject]) -> list[tuple[Number, list[Subject]]]:
    """Each distinct time with the subjects who end at it, the latest first."""
    tied: dict[Number, list[Subject]] = {}
    for subject in subjects:
        tied.setdefault(subject.time, []).append(subject)
    return sorted(tied.items(), reverse=True)


def by_stratum(subjects: Sequence[Subject]) -> dict[int, list[Subject]]:
    strata: dict[int, list[Subject]] = {}
    for subject in subjects:
        strata.setdefault(subject.stratum, []).append(subject)
    return strata
