"""G as the user gave it."""

from collections.abc import Sequence
from typing import Any

from tdauc.engines.exact.censoring.model import Model
from tdauc.engines.exact.subjects import Subject, is_followed
from tdauc.estimand.request import Request
from tdauc.numeric import Number


class GivenG(Model):
    def g(self, request: Request, subject: Subject, k: int) -> Number:
        given: Any = request.censoring
        followed = is_followed(request, subject, k)
        return given.at_horizon[k, subject.place] if followed else given.before_event[subject.place]


def fit(request: Request, subjects: Sequence[Subject]) -> Model:
    return GivenG(subjects)
