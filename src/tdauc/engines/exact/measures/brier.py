from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """(Σ a (1 − R)² + Σ b R²) / N."""
    cases, controls = groups(fit, k)
    squares = [a * (1 - risk) ** 2 for risk, a in cases] + [b * risk**2 for risk, b in controls]
    return sum(squares) / fit.size
