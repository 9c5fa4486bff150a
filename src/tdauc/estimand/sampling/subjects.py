import numpy as np

from tdauc.estimand.cohort import Cohort
from tdauc.messages import Message
from tdauc.numeric import Array


class Subjects:
    """One sample of independent subjects."""

    others = 0  # how many subjects of another sample vary too
    method = "influence values"
    allows_for_group_sizes = False  # whether the variance divides by one less than each group's size

    def samples(self, cohort: Cohort, derivative: Array) -> list[Array]:
        """For each independent sample, the derivative by the weight of each of its units."""
        return [derivative]

    def lacks(self, cohort: Cohort) -> Message | None:
        """Why there is no variance, if there is none."""
        return Message("one-subject") if cohort.size < 2 else None

    def draw(self, cohort: Cohort, rng: np.random.Generator) -> Array:
        """The subjects of one bootstrap replicate."""
        return rng.integers(cohort.size, size=cohort.size)
