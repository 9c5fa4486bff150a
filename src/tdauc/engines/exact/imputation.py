"""The chances that a subject who was censored too early is a case, or a control."""

from fractions import Fraction

from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.subjects import Role, Subject, by_stratum, by_time, is_followed, role
from tdauc.estimand.numbers import Number


def imputed_chances(fit: Fit, k: int) -> dict[int, tuple[Number, Number]]:
    """(chance of being a case, chance of being a control), by the subject's place."""
    case, control = fit.request.cohort.case_chance, fit.request.cohort.control_chance
    if case is not None and control is not None:
        return {i: (case[k, i], control[k, i]) for i in range(len(fit.subjects))}
    strata = by_stratum(fit.subjects).values()
    return {place: p for members in strata for place, p in aalen_johansen(fit, members, k).items()}


def aalen_johansen(fit: Fit, subjects: list[Subject], k: int) -> dict[int, tuple[Number, Number]]:
    """P(role at τ | event-free past u), from τ backwards.

    Those at risk at u either have an event then, which settles their role, or share the chances of
    those who are event-free past u.
    """

    def weight(group: list[Subject], wanted: Role | None = None) -> Number:
        return sum((s.weight for s in group if wanted in (None, role(fit.request, s, k))), Fraction(0))

    followed = [subject for subject in subjects if is_followed(fit.request, subject, k)]
    ended = [subject for subject in subjects if not is_followed(fit.request, subject, k)]
    at_risk = weight(followed)
    case, control = (weight(followed, r) / at_risk if followed else 0 for r in (Role.CASE, Role.CONTROL))
    chances: dict[int, tuple[Number, Number]] = {}
    for _, tied in by_time(ended):
        chances |= {subject.place: (case, control) for subject in tied if subject.censored}
        surviving = at_risk + weight(tied, Role.UNKNOWN)
        at_risk += weight(tied)
        case = (weight(tied, Role.CASE) + surviving * case) / at_risk
        control = (weight(tied, Role.CONTROL) + surviving * control) / at_risk
    return chances
