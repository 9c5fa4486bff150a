"""Uno's concordance: the incident/dynamic pairs, pooled over event times."""

from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.measures import pair_sums
from tdauc.engines.fast.pairs import settled
from tdauc.estimand.numbers import Array


def concordance(fit: Fit, limits: Array) -> Array:
    concordant, pairs = pair_sums(fit)
    last = fit.request.ends.searchsorted(limits, "right") - 1
    return settled(concordant.cumsum().take(last) / pairs.cumsum().take(last))
