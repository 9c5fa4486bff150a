"""Seeded cohorts with continuous times, about a third of them censored."""

import numpy as np

from tdauc.theory import CompetingRisks, FollowUp, IllnessDeath, ProportionalHazards

FOLLOW_UP = FollowUp(rate=0.45)
COMPETING = {"cause": 1, "controls": "non-case"}


def one_cause(size, seed=1):
    return tuple(ProportionalHazards().simulate(size, rng=seed, follow_up=FOLLOW_UP))


def two_causes(size):
    return tuple(CompetingRisks().simulate(size, rng=1, follow_up=FOLLOW_UP))


def illness_death(size):
    """The arguments of Histories, and a score a row."""
    *columns, score = IllnessDeath().simulate(size, rng=1, follow_up=FollowUp(rate=0.2))
    return columns, score


def horizons(time, count):
    return np.quantile(time, np.linspace(0.1, 0.8, count) if count > 1 else [0.5])


def noise(*shape):
    return np.random.default_rng(2).normal(size=shape)


def as_risk(score):
    return 1 / (1 + np.exp(-score))
