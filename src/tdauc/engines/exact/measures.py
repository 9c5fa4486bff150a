"""The measures at one horizon: the AUC, the incidence, the Brier score and its relatives."""

import math

import numpy as np

from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.pairs import total, weighted_pair_average
from tdauc.engines.exact.weights import groups
from tdauc.estimand.numbers import Number
from tdauc.estimand.windows import window_events


def population(fit: Fit) -> Number:
    """N = Σ w."""
    return sum(subject.weight for subject in fit.subjects)


def auc(fit: Fit, k: int) -> Number:
    """The weighted pair average of the cases and the controls at horizon k."""
    return weighted_pair_average(*groups(fit, k))


def incidence(fit: Fit, k: int) -> Number:
    """Σ a / N, which under Kaplan–Meier weights is the Aalen–Johansen incidence."""
    cases, _ = groups(fit, k)
    return total(cases) / population(fit)


def brier(fit: Fit, k: int) -> Number:
    """(Σ a (1 − R)² + Σ b R²) / N."""
    cases, controls = groups(fit, k)
    squares = [a * (1 - risk) ** 2 for risk, a in cases] + [b * risk**2 for risk, b in controls]
    return sum(squares) / population(fit)


def total_weight(fit: Fit, k: int) -> Number:
    """Σ (a + b) / N, which is near 1 if the censoring model fits and the controls are all non-cases."""
    cases, controls = groups(fit, k)
    return (total(cases) + total(controls)) / population(fit)


def observed_risk(fit: Fit, k: int) -> Number:
    """Σ a / Σ (a + b)."""
    cases, controls = groups(fit, k)
    return total(cases) / (total(cases) + total(controls))


def scaled_brier(fit: Fit, k: int) -> Number:
    """1 − Brier / Brier of the observed risk given to everyone. NaN where that is 0."""
    (cases, controls), risk = groups(fit, k), observed_risk(fit, k)
    reference = (total(cases) * (1 - risk) ** 2 + total(controls) * risk**2) / population(fit)
    return 1 - brier(fit, k) / reference if reference != 0 else math.nan


def observed_expected(fit: Fit, k: int) -> Number:
    """The observed risk over the mean predicted risk. NaN where that is 0."""
    predicted = fit.request.cohort.score_at(k)
    expected = sum(s.weight * predicted[s.place] for s in fit.subjects) / population(fit)
    return observed_risk(fit, k) * (1 / expected) if expected != 0 else math.nan


def incident_window(fit: Fit, k: int) -> Number:
    """Σₜ A(t) AUC(t) / Σₜ A(t), over the event times t in the window, where A(t) = Σ a at t."""
    events = fit.asked(window_events(fit.request.only(np.array([k]))))
    at_each = [(incidence(events, t), auc(events, t)) for t in range(len(events.request.ends))]
    return sum(weight * value for weight, value in at_each) / sum(weight for weight, _ in at_each)
