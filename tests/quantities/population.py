"""A small population whose outcomes are all known, and the cohort that censoring leaves of it.

Each person is repeated once for every censoring time, with that time's chance as a sampling weight. The
cohort is then its own expectation: an estimator whose model is right gives the population's value exactly.
"""

from collections import Counter
from dataclasses import dataclass, fields, replace
from itertools import product

import numpy as np

# There are four kinds of people. The last two are group 1.
SCORE = np.array([0.1, 0.3, 0.5, 0.8])
RIVAL = np.array([0.4, 0.2, 0.7, 0.6])
OUTCOMES = [*product([1, 2, 3, 5], [1, 2]), (9, 1)]
PEOPLE_BY_KIND_AND_OUTCOME = [
    [1, 2, 1, 1, 1, 3, 2, 1, 14],
    [1, 1, 2, 3, 1, 1, 3, 2, 8],
    [3, 1, 2, 1, 4, 2, 1, 2, 5],
    [5, 2, 6, 1, 3, 1, 2, 1, 2],
]

# The first two tie with events and with horizons.
CENSORING_TIMES = np.array([1, 2, 3.5, 7])
# Each group's chances of those times, in eighths.
INDEPENDENT = np.array([[1, 2, 1, 4], [1, 2, 1, 4]])
DEPENDENT = np.array([[1, 1, 1, 5], [3, 2, 1, 2]])
UNCENSORED = None

# Spells of an illness that does not end follow-up, as [onset, recovery).
SPELLS = np.array([[np.inf, np.inf], [0.5, 2.5], [1.5, 4.5], [2.5, np.inf]])


@dataclass(frozen=True)
class Cohort:
    kind: np.ndarray
    spell: np.ndarray
    time: np.ndarray
    status: np.ndarray
    weight: np.ndarray

    def __len__(self):
        return len(self.time)

    def __getitem__(self, rows):
        return Cohort(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def group(self):
        return self.kind // 2

    def ill_at(self, time):
        onset, recovery = SPELLS[self.spell].T
        return (onset <= time) & (time < recovery)

    def as_copies(self):
        copies = self[np.repeat(np.arange(len(self)), self.weight.astype(int))]
        return replace(copies, weight=np.ones(len(copies)))


def cohort(eighths, *, with_spells=False):
    """The population under censoring with these chances, with equal rows merged."""
    weights = Counter()
    for kind, spell in product(range(4), range(len(SPELLS) if with_spells else 1)):
        censorings = (
            [(np.inf, 8)]
            if eighths is UNCENSORED
            else list(zip(CENSORING_TIMES, eighths[kind // 2], strict=True))
        )
        for (time, cause), people in zip(OUTCOMES, PEOPLE_BY_KIND_AND_OUTCOME[kind], strict=True):
            for censored_at, chance in censorings:
                seen = (time, cause) if time <= censored_at else (censored_at, 0)
                weights[kind, spell, *seen] += people * chance * (1 + kind * (spell in (1, 2)))
    # Neither the times nor the scores come sorted.
    rows = np.random.default_rng(0).permutation([(*row, weight) for row, weight in weights.items()])
    kind, spell, time, status, weight = rows.T.astype(float)
    return Cohort(kind.astype(int), spell.astype(int), time, status.astype(int), weight)


def chance_uncensored(eighths, group, time, *, just_before=False):
    """P(C > time), or P(C ≥ time) just before it, for each row."""
    time = np.broadcast_to(time, group.shape)[:, None]
    later = time <= CENSORING_TIMES if just_before else time < CENSORING_TIMES
    return (eighths[group] * later).sum(axis=1) / 8
