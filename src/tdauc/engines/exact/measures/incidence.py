from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import total
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """Σ a / N, which under Kaplan–Meier weights is the Aalen–Johansen incidence."""
    cases, _ = groups(fit, k)
    return total(cases) / fit.size
