"""Claims about censoring weights, proved by giving symbols to the exact engine.

An expectation over the censoring time is taken by writing a subject once for each value that it can have,
with that value's probability as the row's sampling weight.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sympy
from sympy import Integer, Rational

from tdauc import exact
from tdauc.estimand.censoring.kaplan_meier import KaplanMeier
from tdauc.estimand.censoring.known import Known
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET
from tdauc.theory.derivation import Derivation, Step

HORIZON = 4


class Outcome(NamedTuple):
    """Someone's true outcome, and the share of the population that they stand for."""

    time: int
    cause: int
    score: int
    share: sympy.Expr = Integer(1)


Censoring = dict[int, sympy.Expr]  # the probability of each censoring time
AFTER_HORIZON: Censoring = {HORIZON + 1: Integer(1)}


def observed(subjects: Sequence[Outcome], censorings: Sequence[Censoring], **options: Any) -> Any:
    """The exact engine's result for these subjects, each under their own distribution of censoring."""
    rows = [
        (min(time, end), cause if time <= end else CENSORED, score, share * chance)
        for (time, cause, score, share), censoring in zip(subjects, censorings, strict=True)
        for end, chance in censoring.items()
    ]
    time, status, score, weight = map(list, zip(*rows, strict=True))
    options = {"controls": "non-case"} | options
    return exact.auc(time, status, score, HORIZON, cause=TARGET, sample_weight=weight, **options)


def expected_weights(
    subjects: Sequence[Outcome], censoring: Censoring, event: sympy.Expr, horizon: sympy.Expr, boundary: str
) -> tuple[list[sympy.Expr], sympy.Expr]:
    """Each subject's expected weight, and the AUC, when G(Y−) is `event` and G at τ is `horizon`."""
    known = Known(before_event=[event] * len(subjects) * len(censoring), at_horizon=horizon)
    result = observed(subjects, [censoring] * len(subjects), censoring=known, boundary=boundary)
    as_case, as_control = result.diagnostics.weights()
    return list((as_case + as_control).reshape(len(subjects), -1).sum(axis=1)), result.estimate


# A case, a competing event that outranks it, and a survivor who does not: the true AUC is 1/2.
TRIO = (Outcome(2, TARGET, 2), Outcome(2, COMPETING, 3), Outcome(6, TARGET, 1))


def inverse_probability_weights() -> Derivation:
    """Every subject's expected weight is 1, under either boundary rule."""
    p = sympy.symbols("p_0:5", positive=True)
    censoring = dict(enumerate(p, start=1))
    (case, competing, strict), _ = expected_weights(TRIO, censoring, sum(p[1:]), p[4], "strict")
    (_, _, inclusive), _ = expected_weights(TRIO, censoring, sum(p[1:]), p[3] + p[4], "inclusive")
    by_event = "p_1 + p_2 + p_3 + p_4"
    seen = [
        ("A case at T is seen if C ≥ T, and then weighs 1/G(T−).", "a", by_event, "T-", case),
        ("So is a competing event at T, as a non-case control.", "b", by_event, "T-", competing),
        ("Under the strict rule, someone event-free at τ is seen if C > τ.", "b", "p_4", r"\tau", strict),
        ("Under the inclusive rule, they are seen if C ≥ τ.", "b", "p_3 + p_4", r"\tau-", inclusive),
    ]
    return Derivation(
        "Inverse-probability weights restore each subject",
        "Count a weight of 0 for a subject whose role is hidden. If censoring is independent of the outcome, "
        "given the censoring model's covariates, then every subject's expected weight is 1.",
        general=True,
        scope="Any distribution of the censoring time C. For T < τ, all that matters is whether C "
        "falls before T, at T, between T and τ, at τ, or after τ. Call those chances p₀ to p₄. "
        "If T = τ, three of the five merge.",
        steps=tuple(
            Step(text, rf"\mathrm{{E}}[{weight}] = \frac{{{chance}}}{{G({time})}}", expected, Integer(1))
            for text, weight, chance, time, expected in seen
        ),
    )


def mixed_boundary_bias() -> Derivation:
    """What happens when the indicator comes from one boundary rule and the probability from the other."""
    atom, beyond = sympy.symbols("alpha gamma", positive=True)
    censoring = {3: 1 - atom - beyond, HORIZON: atom, 5: beyond}
    (*_, too_light), auc = expected_weights(TRIO, censoring, Integer(1), atom + beyond, "strict")
    (*_, too_heavy), _ = expected_weights(TRIO, censoring, Integer(1), beyond, "inclusive")
    return Derivation(
        "Mixing the boundary rules is biased",
        "Let α = P(C = τ) and γ = P(C > τ). A rule's indicator needs that same rule's probability: with the "
        "other one, an event-free subject's expected weight is not 1 unless α = 0.",
        general=True,
        scope="The two expected weights are for any α and γ. The last step is for one small population.",
        steps=(
            Step(
                "Count only Y > τ, but divide by P(C ≥ τ).",
                r"\mathrm{E}[b]",
                too_light,
                beyond / (atom + beyond),
            ),
            Step(
                "For instance, with α = 1/5 and γ = 4/5:",
                r"\mathrm{E}[b]",
                too_light.subs({atom: Rational(1, 5), beyond: Rational(4, 5)}),
                Rational(4, 5),
            ),
            Step(
                "Count those censored at τ too, but divide by P(C > τ).",
                r"\mathrm{E}[b]",
                too_heavy,
                1 + atom / beyond,
            ),
            Step(
                "A factor that all controls share cancels from the AUC, but competing events do not share "
                "it. Take equal numbers of cases, of competing events who outrank them, and of survivors who "
                "do not. The true AUC is 1/2, and the first mixture falls short of it.",
                r"\tfrac{1}{2} - \mathrm{AUC}",
                Rational(1, 2) - auc,
                atom / (2 * (atom + 2 * beyond)),
                sign="positive",
            ),
        ),
    )


def _population() -> list[Outcome]:
    """Two kinds of case, a competing event and two kinds of survivor, with a win, a loss and a tie."""
    outcomes = [(2, TARGET, 3), (HORIZON, TARGET, 2), (3, COMPETING, 4), (6, TARGET, 2), (7, COMPETING, 1)]
    shares = sympy.symbols("w_1:6", positive=True)
    return [Outcome(*outcome, share) for outcome, share in zip(outcomes, shares, strict=True)]


POPULATION = (
    "Five kinds of subject in any proportions w₁ to w₅: two cases scoring 3 and 2, a competing event scoring "
    "4, and two survivors scoring 2 and 1."
)


def complete_data_recovered() -> Derivation:
    """The weighted pair average of what is seen equals the plain one of what is true."""
    subjects = _population()
    w = [subject.share for subject in subjects]
    complete = observed(subjects, [AFTER_HORIZON] * 5).estimate
    seen = sympy.symbols("g_1:6", positive=True)
    by_row = [g for g in seen for _ in range(2)]
    known = Known(before_event=by_row, at_horizon=by_row)
    dependent = observed(subjects, [{1: 1 - g, HORIZON + 1: g} for g in seen], censoring=known).estimate
    shared = dict(zip((2, HORIZON, 5), sympy.symbols("p_1:4", positive=True), strict=True))
    estimated = observed(subjects, [shared] * 5, censoring=KaplanMeier()).estimate
    return Derivation(
        "Weighting recovers the complete-data AUC",
        "In a whole population, the weighted average over the pairs that are seen equals the plain average "
        "over all pairs.",
        general=False,
        scope=f"{POPULATION} The controls are the non-cases.",
        steps=(
            Step(
                "With nobody censored by τ, the AUC is this.",
                r"\mathrm{AUC}",
                complete,
                (w[0] * (w[3] + w[4]) + w[1] * (w[3] / 2 + w[4])) / ((w[0] + w[1]) * (w[2] + w[3] + w[4])),
            ),
            Step(
                "Let each kind be seen with its own chance g, so that censoring depends on the score, and "
                "weigh by the true 1/g.",
                r"\mathrm{AUC}_{\text{known}} - \mathrm{AUC}",
                dependent - complete,
                Integer(0),
            ),
            Step(
                "Instead, censor everyone alike, with any chances of doing so at the first case's time, at τ "
                "and later. Let the engine estimate G by Kaplan–Meier.",
                r"\mathrm{AUC}_{\text{KM}} - \mathrm{AUC}",
                sympy.factor(estimated) - complete,
                Integer(0),
            ),
        ),
    )


def non_case_mixture() -> Derivation:
    """The non-case AUC is a mixture of the AUCs against its two kinds of control."""
    # A second competing event, so that the AUC against competing events is not simply 0.
    subjects = [*_population(), Outcome(1, COMPETING, 2, sympy.Symbol("w_6", positive=True))]
    w = [subject.share for subject in subjects]
    non_case, event_free = (
        observed(subjects, [AFTER_HORIZON] * 6, controls=controls).estimate
        for controls in ("non-case", "event-free")
    )
    competing = exact.pairwise_auc([3, 2], [4, 2], case_weights=w[:2], control_weights=[w[2], w[5]])
    share, cases = (w[3] + w[4]) / sum(w[2:]), w[0] + w[1]
    return Derivation(
        "The non-case AUC is a mixture",
        "Let π be the event-free subjects' share of the controls' weight. The non-case AUC is π times the "
        "event-free AUC, plus 1 − π times the AUC against competing events alone.",
        general=False,
        scope=f"{POPULATION} A sixth, w₆, is a competing event scoring 2. Each w may include a factor 1/G.",
        steps=(
            Step(
                "Against the event-free:",
                r"\mathrm{AUC}_{\text{free}}",
                event_free,
                1 - w[1] * w[3] / (2 * cases * (w[3] + w[4])),
            ),
            Step(
                "Against the competing events:",
                r"\mathrm{AUC}_{\text{comp}}",
                competing,
                w[5] * (w[0] + w[1] / 2) / (cases * (w[2] + w[5])),
            ),
            Step(
                "With π = (w₄ + w₅) / (w₃ + w₄ + w₅ + w₆), nothing is left over.",
                r"\mathrm{AUC}_{\text{non-case}} - \pi\,\mathrm{AUC}_{\text{free}}"
                r" - (1 - \pi)\,\mathrm{AUC}_{\text{comp}}",
                non_case - share * event_free - (1 - share) * competing,
                Integer(0),
            ),
        ),
    )
