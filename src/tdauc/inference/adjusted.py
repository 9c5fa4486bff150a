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
    odds: Array  # of each threshold, which is what a false positive costs
    size: Array  # the cohort's effective size
    paired: bool

    def _adding(self, true: float, false: float, z: float) -> tuple[Array, Array]:
        """Wald's limits with so many further true and false positives."""
        shift = 0 if self.paired else (true - false * self.odds) / self.size  # half of them favour each model
        margin = z * np.sqrt(self.error**2 + (true + false * self.odds**2) / self.size**2)
        return self.estimate + shift - margin, self.estimate + shift + margin

    def limits(self, z: float) -> tuple[Array, Array]:
        low, high = self._adding(z**2 / 2, z**2 / 2, z)
        if self.paired:
            return low, high
        # A true positive cannot make things worse, nor a false one better.
        return np.maximum(low, self._adding(0, z**2 / 2, z)[0]), np.minimum(
            high, self._adding(z**2 / 2, 0, z)[1]
        )

    def pvalues(self) -> Array:
        """One less the level at which the limits of a difference reach 0, from a quadratic in z²."""
        root = np.sqrt(self.error**4 + 2 * (1 + self.odds**2) * (self.estimate / self.size) ** 2)
        squares = np.divide(2 * self.estimate**2, self.error**2 + root, out=0 * root, where=root > 0)
        return normal.two_sided_p(np.sqrt(squares))
