"""The chances that a subject who was censored too early is a case, or a control."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tdauc.engines.exact.censoring.model import Chances, Model
from tdauc.engines.exact.censoring.unweighted import NeverCensored
from tdauc.engines.exact.subjects import Role, Subject, by_stratum, by_time, is_followed, role
from tdauc.estimand.request import Request
from tdauc.numeric import Number


def aalen_johansen(request: Request, subjects: list[Subject], k: int) -> Chances:
    """P(role at τ | event-free past u), from τ backwards.

    Those at risk at u either have an event then, which settles their role, or share the chances of
    those who are event-free past u.
    """

    def weight(group: list[Subject], wanted: Role | None = None) -> Number:
        return sum((s.weight for s in group if wanted in (None, role(request, s, k))), Fraction(0))

    followed = [subject for subject in subjects if is_followed(request, subject, k)]
    ended = [subject for subject in subjects if not is_followed(request, subject, k)]
    at_risk = weight(followed)
    case, control = (weight(followed, r) / at_risk if followed else 0 for r in (Role.CASE, Role.CONTROL))
    chances: Chances = {}
    for _, tied in by_time(ended):
        chances |= {subject.place: (case, control) for subject in tied if subject.censored}
        surviving = at_risk + weight(tied, Role.UNKNOWN)
        at_risk += weight(tied)
        case = (weight(tied, Role.CASE) + surviving * case) / at_risk
        control = (weight(tied, Role.CONTROL) + surviving * control) / at_risk
    return chances


class Imputation(NeverCensored):
    def chances(self, request: Request, k: int) -> Chances:
        given: Any = request.censoring
        if given.strata is None:
            return dict(enumerate(zip(given.case[k], given.control[k], strict=True)))
        strata = by_stratum(self.subjects).values()
        return {place: p for members in strata for place, p in aalen_johansen(request, members, k).items()}


def fit(request: Request, subjects: Sequence[Subject]) -> Model:
    return Imputation(subjects)
