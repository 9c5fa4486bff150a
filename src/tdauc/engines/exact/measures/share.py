import math

from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.weights import weights
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """The weight in one cell of the table of roles against scores, as a share of that in two."""
    right, wrong = map(sum, fit.request.cells(fit.request.cohort.score, k, *weights(fit, k)))
    return right / (right + wrong) if right + wrong != 0 else math.nan
