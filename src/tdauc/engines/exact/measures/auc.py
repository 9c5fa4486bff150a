from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import weighted_pair_average
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """The weighted pair average of the cases and the controls at horizon k."""
    return weighted_pair_average(*groups(fit, k))
