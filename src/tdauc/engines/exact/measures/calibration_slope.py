import math

from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.logistic import regression
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """β in logit P(case) = α + β logit R."""
    beta = regression(fit, k, lambda x: [1, x])
    return math.nan if beta is None else beta[1]
