"""Each subject's case weight a and control weight b at a horizon."""

from fractions import Fraction

from tdauc.engines.exact.arithmetic import plain, precise
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import Group
from tdauc.engines.exact.subjects import Role, Subject, role
from tdauc.numeric import Array, Number, objects

ZERO = Fraction(0)


def inverse_weight(fit: Fit, subject: Subject, k: int) -> Number:
    """1/G, capped if the estimator is truncated."""
    inverse, cap = 1 / fit.g(subject, k), fit.model.number(fit.request.estimand.truncate_at)
    return cap if cap is not None and plain(inverse) >= cap else inverse


@precise
def weights(fit: Fit, k: int) -> tuple[Array, Array]:
    """a = w/G for a case, and b = w/G for a control."""
    imputed = fit.model.chances(fit.request, k)
    a, b = [ZERO] * len(fit.subjects), [ZERO] * len(fit.subjects)
    for i, subject in enumerate(fit.subjects):
        match role(fit.request, subject, k):
            case Role.CASE:
                a[i] = subject.weight * inverse_weight(fit, subject, k)
            case Role.CONTROL:
                b[i] = subject.weight * inverse_weight(fit, subject, k)
            case Role.UNKNOWN if i in imputed:
                a[i], b[i] = (subject.weight * chance for chance in imputed[i])
    return objects(a), objects(b)


def groups(fit: Fit, k: int) -> tuple[Group, Group]:
    """The cases and the controls, each as (score, weight)."""
    scores = fit.request.score_at(k)
    cases, controls = ([m for m in zip(scores, w, strict=True) if plain(m[1]) != 0] for w in weights(fit, k))
    return cases, controls
