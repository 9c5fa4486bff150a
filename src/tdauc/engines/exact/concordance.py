"""Uno's concordance: the incident/dynamic pairs, pooled over event times."""

from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.pairs import concordant_weight, total
from tdauc.engines.exact.weights import groups
from tdauc.estimand.numbers import Array, objects


def concordance(fit: Fit, limits: Array) -> Array:
    """C(τ) = Σ_{t ≤ τ} Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) / Σ_{t ≤ τ} Σ a · Σ b.

    The fit's horizons are the event times t, and `limits` are the τ.
    """
    pooled = []
    for k, t in enumerate(fit.request.ends):
        cases, controls = groups(fit, k)
        pooled.append((t, concordant_weight(cases, controls), total(cases) * total(controls)))
    return objects(
        sum(won for t, won, _ in pooled if t <= tau) / sum(pairs for t, _, pairs in pooled if t <= tau)
        for tau in limits
    )
