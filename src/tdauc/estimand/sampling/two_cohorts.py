from dataclasses import dataclass

import numpy as np

from tdauc.estimand.cohort import Cohort
from tdauc.estimand.sampling.subjects import Subjects
from tdauc.numeric import Array


@dataclass(frozen=True)
class TwoCohorts(Subjects):
    """The cohort and the other sample that G is fitted on. Its subjects are numbered after the cohort's."""

    others: int

    def samples(self, cohort: Cohort, derivative: Array) -> list[Array]:
        return [part for part in np.split(derivative, [cohort.size]) if len(part) > 1]

    def draw(self, cohort: Cohort, rng: np.random.Generator) -> Array:
        return np.append(super().draw(cohort, rng), cohort.size + rng.integers(self.others, size=self.others))
