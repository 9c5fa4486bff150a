"""The kinds of numerical problem, by the names that the course's files use."""

from collections.abc import Callable

from tdauc.exercises.problems import cohorts, formulas, measures, pairs, transitions
from tdauc.exercises.problems.problem import Question

KINDS: dict[str, Callable[..., Question]] = {
    "pairs": pairs.PairAuc,
    "auc": cohorts.CohortAuc,
    "weight": measures.Weight,
    "incidence": formulas.Incidence,
    "transition": transitions.TransitionAuc,
    "integral": formulas.CurveIntegral,
    "event-weighted": cohorts.EventWeightedIntegral,
    "variance": pairs.DelongVariance,
    "effective-size": measures.EffectiveSize,
    "brier": measures.BrierProblem,
    "concordance": measures.ConcordanceProblem,
    "predictive-value": measures.PredictiveValue,
}

__all__ = ["KINDS", "Question"]
