from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """(Σ a·I(R > p) − p / (1 − p) · Σ b·I(R > p)) / N, at the threshold p."""
    p = fit.request.points.at[k]
    true, false = (sum(weight for risk, weight in group if risk > p) for group in groups(fit, k))
    return (true - fit.model.number(p / (1 - p)) * false) / fit.size
