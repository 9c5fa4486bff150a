from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import total
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """Σ (a + b) / N, which is near 1 if the censoring model fits and the controls are all non-cases."""
    return sum(map(total, groups(fit, k))) / fit.size
