"""The kinds of numerical problem, by the names that the course's files use."""

from collections.abc import Callable

from tdauc.exercises.problems.cohorts import CohortAuc, EventWeightedIntegral
from tdauc.exercises.problems.formulas import CurveIntegral, Incidence
from tdauc.exercises.problems.measures import (
    BrierProblem,
    ConcordanceProblem,
    EffectiveSize,
    PredictiveValue,
    Weight,
)
from tdauc.exercises.problems.pairs import DelongVariance, PairAuc
from tdauc.exercises.problems.problem import Question
from tdauc.exercises.problems.transitions import TransitionAuc

KINDS: dict[str, Callable[..., Question]] = {
    "pairs": PairAuc,
    "auc": CohortAuc,
    "weight": Weight,
    "incidence": Incidence,
    "transition": TransitionAuc,
    "integral": CurveIntegral,
    "event-weighted": EventWeightedIntegral,
    "variance": DelongVariance,
    "effective-size": EffectiveSize,
    "brier": BrierProblem,
    "concordance": ConcordanceProblem,
    "predictive-value": PredictiveValue,
}

__all__ = ["KINDS", "Question"]
