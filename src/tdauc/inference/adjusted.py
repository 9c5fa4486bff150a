"""Wald's interval for a net benefit, with pseudo-subjects added so that it also covers where few are treated.

It adds z²/2 true positives and as many false ones, as Agresti and Coull's interval does for a proportion.
"""

from typing import NamedTuple

import numpy as np

from tdauc.inference import normal
from tdauc.numeric import Array


class Benefit(NamedTuple):
    estimate: Array
    error: Array
    pseudo_shift: Array  # what one true and one false positive add to the estimate
    pseudo_variance: Array  # and to its variance

    @classmethod
    def of(cls, estimate: Array, error: Array, thresholds: Array, size: Array, *, paired: bool) -> Benefit:
        """In a difference, half of the pseudo-subjects favour each model."""
        odds = thresholds / (1 - thresholds)
        return cls(estimate, error, 0 * odds if paired else (1 - odds) / size, (1 + odds**2) / size**2)

    def limits(self, z: float) -> tuple[Array, Array]:
        centre = self.estimate + z**2 / 2 * self.pseudo_shift
        margin = z * np.sqrt(self.error**2 + z**2 / 2 * self.pseudo_variance)
        return centre - margin, centre + margin

    def pvalues(self) -> Array:
        """One less the level at which the limits of a difference reach 0, from a quadratic in z²."""
        root = np.sqrt(self.error**4 + 2 * self.pseudo_variance * self.estimate**2)
        squares = np.divide(2 * self.estimate**2, self.error**2 + root, out=0 * root, where=root > 0)
        return normal.two_sided_p(np.sqrt(squares))
