"""The Cox model for censoring, with Efron's handling of ties, at 50 digits."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple, cast

import mpmath
import numpy as np

from tdauc.engines.exact.arithmetic import exp, plain, real
from tdauc.engines.exact.censoring.model import Model
from tdauc.engines.exact.censoring.unweighted import NeverCensored
from tdauc.engines.exact.subjects import Subject, by_time
from tdauc.engines.step_function import StepFunction
from tdauc.errors import InputError
from tdauc.estimand.censoring.cox import (
    LONGEST_STEP,
    NEWTON_STEPS,
    ProportionalHazards,
    needs_fit,
    not_converged,
)
from tdauc.estimand.request import Request
from tdauc.numeric import Array, Number, is_symbolic, objects

CONVERGED = 1e-25  # Newton's next step then squares it


class EfronTerm(NamedTuple):
    """One censoring's view of the risk set. With r = w e^{βx}, `sums` holds Σ r, Σ r x and Σ r x xᵀ."""

    time: Number
    weight: Number
    sums: Array


def efron_terms(subjects: Sequence[Subject], x: Array, beta: Array, moments: int) -> Iterator[EfronTerm]:
    """Of d tied censorings, the j-th sees the risk set with j/d of all d removed, at their mean weight."""

    def sums(group: Sequence[Subject]) -> Array:
        totals = objects([0] * moments)
        for subject in group:
            r = subject.weight * exp(x[subject.place] @ beta)
            totals = totals + objects(islice(_moments(r, x[subject.place]), moments))
        return totals

    later = sums([])
    for time, tied in by_time(subjects):
        # An event at this time happens first, so it joins the risk set only for earlier times.
        censored = [subject for subject in tied if subject.censored]
        among_censored = sums(censored)
        for j in range(d := len(censored)):
            risk_set = later + among_censored * (mpmath.mpf(d - j) / d)
            yield EfronTerm(time, sum(subject.weight for subject in censored) / d, risk_set)
        later = later + among_censored + sums([subject for subject in tied if not subject.censored])


def _moments(r: Number, x: Array) -> Iterator[Number]:
    yield r
    yield x * r
    yield np.outer(x, x * r)


def _censored_sum(subjects: Sequence[Subject], x: Array) -> Number:
    return sum(x[subject.place] * subject.weight for subject in subjects if subject.censored)


def log_likelihood(subjects: Sequence[Subject], x: Array, beta: Array) -> Number:
    terms = efron_terms(subjects, x, beta, moments=1)
    return _censored_sum(subjects, x) @ beta - sum(w * mpmath.log(s0) for _, w, (s0,) in terms)


def likelihood_slope(subjects: Sequence[Subject], x: Array, beta: Array) -> Number:
    terms = efron_terms(subjects, x, beta, moments=2)
    return _censored_sum(subjects, x) - sum(s1 * (w / s0) for _, w, (s0, s1) in terms)


def inverse_information(subjects: Sequence[Subject], x: Array, beta: Array) -> Array:
    terms = efron_terms(subjects, x, beta, moments=3)
    information = sum((s2 - np.outer(s1, s1) / s0) * (w / s0) for _, w, (s0, s1, s2) in terms)
    try:
        return np.array(mpmath.inverse(np.asarray(information).tolist()).tolist(), dtype=object)
    except ZeroDivisionError, TypeError:  # mpmath's two ways to report a singular matrix
        raise not_converged() from None


def coefficients(subjects: Sequence[Subject], x: Array) -> Array:
    """The β that maximises the partial likelihood, by Newton's method."""
    fixed = [subject._replace(weight=plain(subject.weight)) for subject in subjects]
    beta = objects([mpmath.mpf(0)] * x.shape[1])
    for _ in range(NEWTON_STEPS):
        inverse = inverse_information(fixed, x, beta)
        step = inverse @ likelihood_slope(fixed, x, beta)
        if (length := np.ptp(x @ step)) < CONVERGED:
            # The last step is taken with the weights as given, so that β's derivatives are tracked too.
            return np.asarray(beta + inverse @ likelihood_slope(subjects, x, beta))
        step = step * min(1, LONGEST_STEP / length)
        current = log_likelihood(fixed, x, beta)
        while np.ptp(x @ step) > 1e-3 and log_likelihood(fixed, x, beta + step) < current:
            step = step / 2
        beta = beta + step
    raise not_converged()


class CoxModel(Model):
    """G(t | x) = exp(−Λ₀(t) e^{βx})."""

    def __init__(self, subjects: Sequence[Subject], covariates: Array) -> None:
        self.subjects = subjects = [subject._replace(weight=real(subject.weight)) for subject in subjects]
        # Centring and scaling change β, but not G.
        standard = (covariates - covariates[:, :1]) / np.ptp(covariates, axis=1, keepdims=True)
        x = objects(map(real, standard.flat)).reshape(standard.shape).T
        beta = coefficients(subjects, x)
        self.relative_hazard = [exp(row @ beta) for row in x]
        terms = list(efron_terms(subjects, x, beta, moments=1))[::-1]
        steps = (term.weight / term.sums[0] for term in terms)
        self.baseline = StepFunction([term.time for term in terms], list(accumulate(steps, initial=0)))

    def uncensored(self, subject: Subject, t: Number, just_before: bool) -> Number:
        return exp(-self.relative_hazard[subject.place] * self.baseline(t, just_before=just_before))

    def number(self, value: Number) -> Number:
        return real(value)


def fit(request: Request, subjects: Sequence[Subject]) -> Model:
    cohort, model = request.cohort, cast(ProportionalHazards, request.censoring)
    if not needs_fit(cohort, request.ends, request.estimand.inclusive):
        return NeverCensored(subjects)
    if cohort.weight is not None and any(map(is_symbolic, cohort.weight)):
        raise InputError("symbols-in-cox", "sample_weight")
    return CoxModel(subjects, model.covariates)
