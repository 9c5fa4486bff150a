"""Inputs to the function under test, and the values that it gives."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from tdauc.numeric import fraction

Column = tuple[float, ...]
Values = tuple[float | None, ...]  # None where there is no number
type Ask = Callable[[Input], Values]


def close(a: float, b: float, tolerance: float, rows: int = 0) -> bool:
    # Rounding errors build up like a random walk over the rows.
    allowance = max(tolerance, 1e-14) * max(1, math.sqrt(rows / 100))
    return math.isclose(a, b, rel_tol=allowance, abs_tol=allowance)


class Sketch(NamedTuple):
    """Lists of equal length, with status 0 for censored and 1, 2, … for the causes; and horizons to try."""

    time: list[Any]
    status: list[int]
    score: list[Any]
    horizons: list[Any]


@dataclass(frozen=True)
class Input:
    """A cohort and its horizons. For a binary outcome only `status`, `scores` and `weight` are passed on.

    Attributes:
        scores: One column, or one for each horizon.
    """

    time: Column
    status: tuple[int, ...]
    scores: tuple[Column, ...]
    horizons: Column
    weight: Column | None = None
    cause: int = 1
    landmark: float | None = None

    def __len__(self) -> int:
        return len(self.time)

    def take(self, rows: Iterable[int]) -> Input:
        chosen = list(rows)
        return replace(
            self,
            time=tuple(self.time[i] for i in chosen),
            status=tuple(self.status[i] for i in chosen),
            scores=tuple(tuple(column[i] for i in chosen) for column in self.scores),
            weight=self.weight and tuple(self.weight[i] for i in chosen),
        )

    def take_horizons(self, places: Sequence[int]) -> Input:
        scores = self.scores if len(self.scores) == 1 else tuple(self.scores[k] for k in places)
        return replace(self, horizons=tuple(self.horizons[k] for k in places), scores=scores)

    def sorted_by(self, key: Callable[[int], tuple[float, ...]]) -> Input:
        return self.take(sorted(range(len(self)), key=key))

    def rescored(self, level: Callable[[int, int], float]) -> Input:
        """The same order of scores, with the k-th lowest of m distinct values at `level(k, m)`."""

        def relevel(column: Column) -> Column:
            distinct = sorted(set(column))
            new = {score: level(k, len(distinct)) for k, score in enumerate(distinct)}
            return tuple(new[score] for score in column)

        return replace(self, scores=tuple(map(relevel, self.scores)))

    def moments(self) -> list[Fraction]:
        """Every time that matters, in order: those observed, the landmark, and the ends of the windows."""
        origin = fraction(self.landmark or 0)
        ends = {origin + fraction(horizon) for horizon in self.horizons}
        return sorted({*map(fraction, self.time), *ends, *([origin] if origin else [])})

    def retimed(self, clock: Callable[[Fraction], Fraction | int]) -> Input:
        """The same history on another clock. A landmark of 0 stays 0."""
        origin = fraction(self.landmark or 0)
        start = clock(origin) if origin else 0
        return replace(
            self,
            time=tuple(float(clock(fraction(time))) for time in self.time),
            horizons=tuple(float(clock(origin + fraction(h)) - start) for h in self.horizons),
            landmark=None if self.landmark is None else float(start),
        )

    def with_plain_times(self) -> Input:
        """The same order of times, as 1, 2, 3 and so on."""
        return self.retimed({moment: k for k, moment in enumerate(self.moments(), 1)}.__getitem__)
