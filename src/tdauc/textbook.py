"""The IPCW AUC with Kaplan–Meier weights, written as it is defined. It checks nothing and is slow."""

from fractions import Fraction
from math import prod


def phi(case_score: float, control_score: float) -> Fraction:
    return Fraction(1, 2) if case_score == control_score else Fraction(1 if case_score > control_score else 0)


def auc(
    subjects: list[tuple[float, int, float]], tau: float, *, non_case: bool = False, inclusive: bool = False
) -> Fraction | None:
    """A subject is (time, status, score). Status 1 is the event, 2 a competing one, and 0 censoring."""
    censorings = [y for y, status, _ in subjects if status == 0]

    def g(t: float, just_before: bool) -> Fraction:
        lost = {u: censorings.count(u) for u in censorings if (u < t if just_before else u <= t)}
        factors = (1 - Fraction(c, c + sum(y > u for y, _, _ in subjects)) for u, c in lost.items())
        return prod(factors, start=Fraction(1))

    cases, controls = [], []  # each as (weight, score)
    for y, status, score in subjects:
        if y > tau or (inclusive and y == tau and status == 0):
            controls.append((1 / g(tau, just_before=inclusive), score))
        elif status == 1:
            cases.append((1 / g(y, just_before=True), score))
        elif status != 0 and non_case:
            controls.append((1 / g(y, just_before=True), score))

    past_follow_up = censorings and all(y < tau for y, _, _ in subjects)
    if not cases or not controls or past_follow_up or g(tau, just_before=inclusive) == 0:
        return None  # the AUC is undefined
    concordant = sum(a * b * phi(r, s) for a, r in cases for b, s in controls)
    return Fraction(concordant, sum(a for a, _ in cases) * sum(b for b, _ in controls))
