"""The reverse Kaplan–Meier curve: the chance of being uncensored."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from operator import mul

from tdauc.engines.exact.censoring.model import Model
from tdauc.engines.exact.subjects import Subject, by_stratum, by_time, subjects_of
from tdauc.engines.step_function import StepFunction
from tdauc.estimand.request import Request
from tdauc.numeric import Number


def kaplan_meier(subjects: Sequence[Subject]) -> StepFunction:
    """G(t) = Π_{u ≤ t} (1 − c(u) / (c(u) + #{Y > u})), with c(u) the number censored at u."""
    factors, later = {}, Fraction(0)
    for u, tied in by_time(subjects):
        # An event at u happens first, so it is not at risk of being censored at u.
        if censored := [subject.weight for subject in tied if subject.censored]:
            c = sum(censored)
            factors[u] = 1 - c / (c + later)
        later += sum(subject.weight for subject in tied)
    jumps = sorted(factors)
    return StepFunction(jumps, list(accumulate((factors[u] for u in jumps), mul, initial=Fraction(1))))


class Curves(Model):
    def __init__(self, request: Request, subjects: Sequence[Subject]) -> None:
        self.subjects, sample = subjects, request.censoring.sample
        strata = by_stratum(subjects if sample is None else subjects_of(sample))
        self.curves = {stratum: kaplan_meier(members) for stratum, members in strata.items()}

    def uncensored(self, subject: Subject, t: Number, just_before: bool) -> Number:
        return self.curves[subject.stratum](t, just_before=just_before)


fit = Curves
