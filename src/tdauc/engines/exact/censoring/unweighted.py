"""G = 1."""

from collections.abc import Sequence
from fractions import Fraction

from tdauc.engines.exact.censoring.model import Model
from tdauc.engines.exact.subjects import Subject
from tdauc.estimand.request import Request
from tdauc.numeric import Number


class NeverCensored(Model):
    def uncensored(self, subject: Subject, t: Number, just_before: bool) -> Number:
        return Fraction(1)


def fit(request: Request, subjects: Sequence[Subject]) -> Model:
    return NeverCensored(subjects)
