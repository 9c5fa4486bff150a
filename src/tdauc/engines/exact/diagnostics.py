"""How uneven the weights are, and whether censoring depends on the score."""

from fractions import Fraction

from tdauc.engines import HEAVIEST, WeightSummary
from tdauc.engines.exact.arithmetic import precise
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import credits
from tdauc.engines.exact.subjects import Role, by_stratum, by_time, role, subjects_of
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Array, Number, objects


def effective_size(weights: list[Number]) -> Number:
    """(Σ w)² / Σ w²."""
    return sum(weights) ** 2 / sum(w**2 for w in weights) if weights else Fraction(0)


@precise
def weight_summary(fit: Fit, k: int) -> WeightSummary:
    cases, controls = (sorted((w for _, w in group), reverse=True) for group in groups(fit, k))
    weighted = [s for s in fit.subjects if role(fit.request, s, k) in (Role.CASE, Role.CONTROL)]
    return WeightSummary(
        smallest_g=min((fit.g(subject, k) for subject in weighted), default=Fraction(1)),
        largest_weight=max(cases + controls),
        heaviest_share=max(sum(group[:HEAVIEST]) / sum(group) for group in (cases, controls) if group),
        effective_cases=effective_size(cases),
        effective_controls=effective_size(controls),
    )


def chi_square(fit: Fit, k: int) -> Number:
    """A log-rank test for trend, U²/V, of the censoring before τ against the score's rank z.

    Each censoring adds w (z − z̄) to U and w² (z − z̄)² (1 − hazard) to V, where z̄ is the mean among those
    at risk of censoring in the same stratum.
    """
    subjects, scores = (
        subjects_of(fit.request.cohort, None, fit.request.censoring.strata),
        fit.request.cohort.score_at(k),
    )
    rank = credits(scores, [(scores[subject.place], subject.weight) for subject in subjects])
    u = v = Fraction(0)
    for members in by_stratum(subjects).values():
        at_risk = ranks_at_risk = Fraction(0)
        for _, tied in by_time(members):
            censored = [(rank[scores[s.place]], s.weight) for s in tied if s.censored]
            lost = sum(w for _, w in censored)
            if any(role(fit.request, subject, k) is Role.UNKNOWN for subject in tied):
                mean = (ranks_at_risk + sum(z * w for z, w in censored)) / (at_risk + lost)
                u += sum(w * (z - mean) for z, w in censored)
                v += sum((w * (z - mean)) ** 2 for z, w in censored) * at_risk / (at_risk + lost)
            at_risk += sum(s.weight for s in tied)
            ranks_at_risk += sum(s.weight * rank[scores[s.place]] for s in tied)
    return u**2 / v if v else Fraction(0)


@precise
def censoring_chi_square(fit: Fit) -> Array:
    return objects(chi_square(fit, k) for k in range(len(fit.request.ends)))
