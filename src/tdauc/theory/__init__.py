"""Populations whose AUC is known, simulators for them, and claims that sympy checks.

The claims are in `tdauc.theory.claims`, which loads sympy and so is imported on first use.

Examples:
    >>> import tdauc
    >>> from tdauc.theory import FollowUp, ProportionalHazards
    >>> population = ProportionalHazards(rate=1, effect=1)
    >>> round(float(population.truth().auc(1)), 3)
    0.824
    >>> sample = population.simulate(100_000, rng=1, follow_up=FollowUp(rate=0.5))
    >>> round(tdauc.auc(*sample, 1).estimate, 2)
    0.82
"""

from importlib import import_module
from typing import Any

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


def __getattr__(name: str) -> Any:
    if name == "claims":
        return import_module("tdauc.theory.claims")
    raise AttributeError(f"module 'tdauc.theory' has no attribute {name!r}")
