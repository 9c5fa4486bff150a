import math

from tdauc.engines.exact.arithmetic import plain
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.measures import brier
from tdauc.engines.exact.pairs import total
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """1 − Brier / Brier of the observed risk given to everyone. NaN where that is 0."""
    a, b = map(total, groups(fit, k))
    if plain(a) == 0 or plain(b) == 0:
        return math.nan
    risk = a / (a + b)
    return 1 - brier.value(fit, k) / ((a * (1 - risk) ** 2 + b * risk**2) / fit.size)
