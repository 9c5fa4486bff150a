"""Distributions of the score: how to draw from one, and how to average over pairs of draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import mpmath
import numpy as np
from numpy.typing import NDArray

from tdauc.errors import InputError
from tdauc.theory.parameters import Real, precise, require_between

NODES = 16


class Panel(NamedTuple):
    """A stretch of the score's axis, stood in for by a few points. Panels come in rising order.

    Attributes:
        scores: The points.
        masses: The probability that each stands for.
        credit: `credit[i][j]` plays the part of φ for a case at point i and a control at point j.
    """

    scores: Sequence[mpmath.mpf]
    masses: Sequence[mpmath.mpf]
    credit: Sequence[Sequence[mpmath.mpf]]


@dataclass(frozen=True)
class NormalScore:
    """A standard normal score."""

    def draw(self, size: int, rng: np.random.Generator) -> NDArray[np.float64]:
        return rng.standard_normal(size)

    def panels(self, refinement: int) -> Iterator[Panel]:
        """Each refinement is finer and reaches further into the tails."""
        return iter(_normal_panels(refinement, mpmath.mp.dps))


@dataclass(frozen=True)
class DiscreteScore:
    """A score with a few values, so that ties are common.

    Attributes:
        values: The possible scores.
        shares: How common each is, on any scale. They are equally common by default.
    """

    values: Sequence[Real]
    shares: Sequence[Real] | None = None

    def __post_init__(self) -> None:
        for value in self.values:
            require_between("values", value)
        if not 0 < len(set(self.values)) == len(self.values):
            raise InputError("distinct-scores", "values")
        if len(self._shares) != len(self.values):
            raise InputError("share-for-each-score", "shares", count=len(self.values))
        for share in self._shares:
            require_between("shares", share, 0)

    @property
    def _shares(self) -> Sequence[Real]:
        return [1] * len(self.values) if self.shares is None else self.shares

    def draw(self, size: int, rng: np.random.Generator) -> NDArray[np.float64]:
        shares = np.array(self._shares, dtype=float)
        return rng.choice(np.array(self.values, dtype=float), size, p=shares / shares.sum())

    def panels(self, refinement: int) -> Iterator[Panel]:
        """One for each value, which ties with itself. There is nothing to refine."""
        total = sum(map(precise, self._shares))
        for value, share in sorted(zip(self.values, self._shares, strict=True)):
            yield Panel([precise(value)], [precise(share) / total], [[mpmath.mpf(1) / 2]])


Score = NormalScore | DiscreteScore


@cache
def _normal_panels(refinement: int, digits: int) -> list[Panel]:
    nodes, weights, credit = _gauss_rule(digits)
    reach = mpmath.sqrt(2 * digits * mpmath.ln(10)) + 2 * refinement
    count = int(digits * 1.5**refinement / 2)
    radius = reach / count
    panels = []
    for index in range(count):
        scores = [-reach + radius * (2 * index + 1 + node) for node in nodes]
        masses = [radius * weight * mpmath.npdf(x) for x, weight in zip(scores, weights, strict=True)]
        panels.append(Panel(scores, masses, credit))
    return panels


@cache
def _gauss_rule(digits: int) -> tuple[list[mpmath.mpf], list[mpmath.mpf], list[list[mpmath.mpf]]]:
    """Gauss–Legendre nodes and weights on [−1, 1], and the share of each weight that lies below each node.

    That share is the integral, up to node i, of the polynomial that is 1 at node j and 0 at the others.
    With it a double integral over x > y is as accurate as a single one, at no more evaluations.
    """
    with mpmath.workdps(digits):
        nodes, weights = map(list, mpmath.gauss_quadrature(NODES, "legendre"))
        legendre = [[mpmath.legendre(k, node) for k in range(NODES + 1)] for node in nodes]
        credit = [
            [(i[1] + 1 + sum(j[k] * (i[k + 1] - i[k - 1]) for k in range(1, NODES))) / 2 for j in legendre]
            for i in legendre
        ]
    return nodes, weights, credit
