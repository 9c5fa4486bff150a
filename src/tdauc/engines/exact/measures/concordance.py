from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import concordant_weight, total
from tdauc.engines.exact.weights import groups
from tdauc.estimand.support import pooled_events
from tdauc.numeric import Number


def value(fit: Fit, k: int) -> Number:
    """Σₜ Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) / Σₜ Σ a · Σ b, with the incident AUC's groups at each event time t ≤ τ."""
    events = fit.asked(pooled_events(fit.request.only([k])))
    pooled = [groups(events, t) for t in range(len(events.request.ends))]
    pairs = sum(total(cases) * total(controls) for cases, controls in pooled)
    return sum(concordant_weight(cases, controls) for cases, controls in pooled) / pairs
