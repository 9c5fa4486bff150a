import numpy as np

from tdauc.engines.fast.arithmetic import ratio
from tdauc.engines.fast.fit import Fit
from tdauc.engines.fast.influence import from_sensitivity
from tdauc.engines.fast.weights import weighted_sample
from tdauc.numeric import Array


def _cells(fit: Fit, k: int) -> list[Array]:
    scores, a, b = weighted_sample(fit)
    return fit.request.cells(scores, k, a, b)


def values(fit: Fit) -> Array:
    right, wrong = fit.by_horizon(lambda k: [cell.sum() for cell in _cells(fit, k)]).T
    return ratio(right, right + wrong, otherwise=np.nan)


def derivative(fit: Fit, k: int) -> Array:
    right, wrong = _cells(fit, k)
    return from_sensitivity(
        fit, k, (right * wrong.sum() - wrong * right.sum()) / (right.sum() + wrong.sum()) ** 2
    )
