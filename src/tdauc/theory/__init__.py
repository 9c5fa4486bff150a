"""Populations whose AUC is known, simulators for them, and claims that sympy checks."""

from tdauc.theory.populations import (
    Binormal,
    BivariateNormal,
    CompetingRisks,
    Hazard,
    IllnessDeath,
    ProportionalHazards,
)
from tdauc.theory.samples import FollowUp
from tdauc.theory.scores import DiscreteScore, NormalScore
from tdauc.theory.truth import Truth

__all__ = [
    "Binormal",
    "BivariateNormal",
    "CompetingRisks",
    "DiscreteScore",
    "FollowUp",
    "Hazard",
    "IllnessDeath",
    "NormalScore",
    "ProportionalHazards",
    "Truth",
]
