"""The weighted pair average, of which every AUC is a special case."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress

from tdauc.numeric import Array, Number

type Group = Sequence[tuple[Number, Number]]  # (score, weight) for each member


def phi(case_score: Number, control_score: Number) -> Fraction:
    """A pair's credit: 1 if the case ranks higher, ½ for a tie, and 0 otherwise."""
    if case_score == control_score:
        return Fraction(1, 2)
    return Fraction(1 if case_score > control_score else 0)


def total(group: Group) -> Number:
    return sum((weight for _, weight in group), Fraction(0))


def credits(scores: Iterable[Number], controls: Group) -> dict[Number, Number]:
    """Σⱼ bⱼ φ(r, Rⱼ) for each score r: the controls' weight below r, and half of that at r."""
    at: dict[Number, Number] = defaultdict(Fraction)
    for score, b in controls:
        at[score] += b
    credit, below = {}, Fraction(0)
    for score in sorted({*scores, *at}):
        credit[score] = below + at[score] / 2
        below += at[score]
    return credit


def concordant_weight(cases: Group, controls: Group) -> Number:
    """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ)."""
    credit = credits((score for score, _ in cases), controls)
    return sum(a * credit[score] for score, a in cases)


def weighted_pair_average(cases: Group, controls: Group) -> Number:
    """AUC = Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) / (Σ a · Σ b)."""
    return concordant_weight(cases, controls) / (total(cases) * total(controls))


def pair_average(scores: Array, is_case: Array, weights: Array | None) -> Number:
    members = list(zip(scores, [Fraction(1)] * len(scores) if weights is None else weights, strict=True))
    return weighted_pair_average(list(compress(members, is_case)), list(compress(members, ~is_case)))
