"""A request with its censoring model fitted."""

from collections.abc import Sequence
from copy import copy

from tdauc.engines import module
from tdauc.engines.exact.arithmetic import precise
from tdauc.engines.exact.censoring.model import Model
from tdauc.engines.exact.subjects import Subject, subjects_of
from tdauc.errors import InputError
from tdauc.estimand.request import Request
from tdauc.numeric import Number

MOST_WORK = 500_000  # subjects × horizons


def _within_reach(request: Request) -> Request:
    if request.cohort.size * len(request.ends) > MOST_WORK:
        raise InputError(
            "too-much-exact-work", size=request.cohort.size, count=len(request.ends), most=MOST_WORK
        )
    return request


class Fit:
    """`weights` stand in for the cohort's own sampling weights."""

    @precise
    def __init__(self, request: Request, weights: Sequence[Number] | None = None) -> None:
        self.request = _within_reach(request)
        subjects = subjects_of(request.cohort, weights, request.censoring.strata)
        self.model: Model = module(f"exact.censoring.{request.censoring.module}").fit(request, subjects)
        self.subjects = self.model.subjects

    def asked(self, request: Request) -> Fit:
        """The same fitted model, for other roles or for horizons that are no later."""
        fit = copy(self)
        fit.request = _within_reach(request)
        return fit

    def g(self, subject: Subject, k: int) -> Number:
        return self.model.g(self.request, subject, k)

    @property
    def size(self) -> Number:
        """N = Σ w."""
        return sum(subject.weight for subject in self.subjects)
