import math

from tdauc.engines.exact.arithmetic import plain
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import total
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """The observed risk, Σ a / Σ (a + b), over the mean predicted risk. NaN where that is 0."""
    (a, b), risks = map(total, groups(fit, k)), fit.request.cohort.score_at(k)
    expected = sum(subject.weight * risks[subject.place] for subject in fit.subjects) / fit.size
    return a / (a + b) * (1 / expected) if plain(expected) != 0 else math.nan
