from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import total, weighted_pair_average
from tdauc.engines.exact.weights import groups
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """Σₜ A(t) AUC(t) / Σₜ A(t), over the event times t in the window, where A(t) = Σ a at t."""
    events = fit.asked(pooled_events(fit.request.only([k])))
    pooled = [groups(events, t) for t in range(len(events.request.ends))]
    weighted = sum(total(cases) * weighted_pair_average(cases, controls) for cases, controls in pooled)
    return weighted / sum(total(cases) for cases, _ in pooled)
