"""The measures at one horizon: the AUC, the incidence, the Brier score and its relatives."""

from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.pairs import total, weighted_pair_average
from tdauc.engines.exact.weights import groups
from tdauc.estimand.numbers import Array, Number, objects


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


def scaled_brier(fit: Fit, observed: Array) -> Array:
    """1 − Brier / Brier of the observed risk given to everyone. NaN where that is 0."""

    def scaled(k: int, risk: Number) -> Number:
        cases, controls = groups(fit, k)
        reference = (total(cases) * (1 - risk) ** 2 + total(controls) * risk**2) / population(fit)
        return 1 - brier(fit, k) / reference if reference != 0 else float("nan")

    return objects(scaled(k, risk) for k, risk in enumerate(observed))


def observed_expected(fit: Fit, observed: Array) -> Array:
    """The observed risk over the mean predicted risk. NaN where that is 0."""

    def ratio(k: int, risk: Number) -> Number:
        predicted = fit.request.cohort.score_at(k)
        expected = sum(s.weight * predicted[s.place] for s in fit.subjects) / population(fit)
        return risk * (1 / expected) if expected != 0 else float("nan")

    return objects(ratio(k, risk) for k, risk in enumerate(observed))
