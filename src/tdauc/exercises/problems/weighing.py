"""The working that leads from follow-up times to roles and weights."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from tdauc.exercises.markdown import table
from tdauc.exercises.problems.pairs import Member
from tdauc.exercises.problems.problem import NAMES, Question
from tdauc.presentation.pairs import ExplainedSubject
from tdauc.results.auc import AUCResult


def _name(subject: ExplainedSubject) -> str:
    return NAMES[subject.row - 1]


def _weight(subject: ExplainedSubject) -> Fraction:
    return Fraction(subject.case_weight + subject.control_weight)


class Weighed(Question):
    """A problem that rests on one AUC from the exact engine, which by default is its answer."""

    @cached_property
    @abstractmethod
    def estimate(self) -> AUCResult: ...

    @cached_property
    def subjects(self) -> Sequence[ExplainedSubject]:
        return self.estimate.explain().subjects

    @cached_property
    def groups(self) -> tuple[list[Member], list[Member]]:
        """The cases and the controls."""
        cases, controls = (
            [Member(_name(s), s.score, _weight(s)) for s in self.subjects if s.role == role]
            for role in ("case", "control")
        )
        return cases, controls

    def solve(self) -> Fraction:
        return Fraction(self.estimate.estimate)


def role_table(subjects: Sequence[ExplainedSubject]) -> str:
    """Each subject's role, with G and the weight unless every weight is 1."""
    roles = {
        "subject": [_name(subject) for subject in subjects],
        "follow-up": [f"{subject.ending} at {subject.time}" for subject in subjects],
        "role": [subject.role for subject in subjects],
    }
    weights = {
        "G": [f"{subject.g_used} = {subject.g}" if subject.g_used else "" for subject in subjects],
        "weight": [str(_weight(subject) or "") for subject in subjects],
    }
    return table(roles if all(subject.g in (None, 1) for subject in subjects) else roles | weights)


def censoring_working(subjects: Sequence[ExplainedSubject], tau: int) -> str:
    """The factors of the reverse Kaplan–Meier curve, up to τ."""
    censored = [subject.time for subject in subjects if subject.ending == "censored" and subject.time <= tau]
    sentences = []
    for time in sorted(set(censored)):
        lost, later = censored.count(time), sum(subject.time > time for subject in subjects)
        sentences.append(
            f"At time {time}, with {lost} censored and {later} followed for longer, "
            f"G is multiplied by {later}/{lost + later}."
        )
    return " ".join(sentences) or f"Nobody is censored by time {tau}, so every weight is 1."
