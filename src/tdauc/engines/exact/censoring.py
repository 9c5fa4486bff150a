"""Fits the censoring model, and gives each subject's chance of being seen in their role."""

from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction

from tdauc.engines.exact.arithmetic import real
from tdauc.engines.exact.cox import CoxModel
from tdauc.engines.exact.kaplan_meier import kaplan_meier
from tdauc.engines.exact.subjects import Subject, by_stratum, is_followed, subjects_of
from tdauc.estimand.cohort import Request
from tdauc.estimand.covariates import needs_fit
from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Number, is_symbolic

MOST_WORK = 500_000  # subjects × horizons


def _within_reach(request: Request) -> Request:
    if request.cohort.size * len(request.ends) > MOST_WORK:
        raise InputError(
            f"{request.cohort.size:,} subjects at {len(request.ends):,} horizons is too much for the exact "
            f"engine, which stops at a product of {MOST_WORK:,}. Use the fast engine."
        )
    return request


class Fit:
    """A request with its censoring model fitted, optionally with other sampling weights than its own."""

    def __init__(self, request: Request, weights: Sequence[Number] | None = None) -> None:
        cohort, model = request.cohort, request.estimand.censoring
        self.request = _within_reach(request)
        self.subjects = subjects_of(cohort, weights)
        self.cap = request.estimand.truncate_at
        self.uncensored: Callable[[Subject, Number, bool], Number] = self._always
        if model == "kaplan-meier":
            sample = request.censoring_sample
            strata = by_stratum(self.subjects if sample is None else subjects_of(sample))
            self.curves = {stratum: kaplan_meier(members) for stratum, members in strata.items()}
            self.uncensored = self._from_curves
        elif model == "cox" and cohort.covariates is not None and needs_fit(request):
            if cohort.weight is not None and any(map(is_symbolic, cohort.weight)):
                raise InputError("must be numbers, not symbols, for a Cox model.", "sample_weight")
            self.subjects = [subject._replace(weight=real(subject.weight)) for subject in self.subjects]
            self.cap = real(self.cap)
            self.uncensored = CoxModel(self.subjects, cohort.covariates).uncensored

    def asked(self, request: Request) -> Fit:
        """The same fitted model, for other roles or for horizons that are no later."""
        fit = copy(self)
        fit.request = _within_reach(request)
        return fit

    def _always(self, subject: Subject, t: Number, just_before: bool) -> Number:
        return Fraction(1)

    def _from_curves(self, subject: Subject, t: Number, just_before: bool) -> Number:
        return self.curves[subject.stratum](t, just_before=just_before)

    def chance_seen(self, subject: Subject, k: int) -> Number:
        """G(Y−) for a subject with an event by τ. For one still followed, G(τ), or G(τ−) if inclusive."""
        request, cohort = self.request, self.request.cohort
        followed = is_followed(request, subject, k)
        if cohort.g_at_horizon is not None and cohort.g_before_event is not None:
            return cohort.g_at_horizon[k, subject.place] if followed else cohort.g_before_event[subject.place]
        if followed:
            return self.uncensored(subject, request.ends[k], request.estimand.inclusive)
        return self.uncensored(subject, subject.time, True)
