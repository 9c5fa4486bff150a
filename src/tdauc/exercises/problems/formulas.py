"""Problems with no subjects: a curve to integrate, or hazards to turn into a risk."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from tdauc import departures, exact
from tdauc.exercises.markdown import added, paragraphs, result, table
from tdauc.exercises.marking import Mistake
from tdauc.exercises.problems.problem import Question, fractions
from tdauc.exercises.rounding import decimal


@dataclass(frozen=True)
class CurveIntegral(Question):
    """The integrated AUC of a curve: uniform, with a number for each horizon, or with a function's values."""

    horizons: Sequence[int]
    values: Sequence[float]
    counts: Sequence[int] = ()
    density: Sequence[int] = ()

    def _weighting(self) -> str | Sequence[int] | Callable[[float], int]:
        if self.density:
            return lambda horizon: self.density[self.horizons.index(horizon)]
        return self.counts or "uniform"

    def statement(self) -> str:
        columns = {"horizon": self.horizons, "AUC": self.values, "q": self.counts, "w": self.density}
        weighting = (
            f"{'the weight function w' if self.density else 'uniform weighting'} and the trapezoid rule"
        )
        return paragraphs(
            table(columns),
            f"Find the integrated AUC, with {'the numbers q as weights' if self.counts else weighting}.",
        )

    def solve(self) -> Fraction:
        return Fraction(exact.integrated_auc(self.horizons, self.values, self._weighting()))

    def working(self) -> str:
        if self.counts:
            products = added(f"{q} × {value}" for q, value in zip(self.counts, self.values, strict=True))
            return f"iAUC = ({products}) / ({added(self.counts)}) = {result(self.answer)}"
        if not self.density:
            return paragraphs(
                "Each interval adds its width times the mean of its two ends.",
                f"iAUC = ({self._area(fractions(self.values))}) / ({self.horizons[-1]} − {self.horizons[0]}) "
                f"= {result(self.answer)}",
            )
        heights = [w * value for w, value in zip(self.density, fractions(self.values), strict=True)]
        return paragraphs(
            f"The area under w × AUC is {self._area(heights)}.",
            f"The area under w is {self._area(fractions(self.density))}.",
            f"Their ratio is iAUC = {result(self.answer)}.",
        )

    def _area(self, heights: Sequence[Fraction]) -> str:
        return added(
            f"{right - left} × ({decimal(low, 6)} + {decimal(high, 6)})/2"
            for (left, right), (low, high) in zip(pairwise(self.horizons), pairwise(heights), strict=True)
        )

    def catalogued(self) -> departures.Curve:
        return departures.Curve(self.horizons, self.values, self._weighting())

    def other_mistakes(self) -> Iterable[Mistake]:
        if self.density:
            discrete = CurveIntegral(self.horizons, self.values, counts=self.density).answer
            yield Mistake(
                "spacing-ignored", discrete, "w is used as one weight a horizon, whatever the spacing"
            )
        if self.counts:
            spread = CurveIntegral(self.horizons, self.values, density=self.counts).answer
            yield Mistake("counts-as-density", spread, "q is integrated over time, as if it were a function")


@dataclass(frozen=True)
class Incidence(Question):
    """The cumulative incidence of cause 1 under two constant hazards."""

    hazards: Sequence[float]
    time: float

    def statement(self) -> str:
        return paragraphs(
            table({"cause": [1, 2], "constant hazard": self.hazards}),
            f"Find the cumulative incidence of cause 1 at time {self.time}.",
        )

    def solve(self) -> Fraction:
        from tdauc.theory.parameters import precise, precision
        from tdauc.theory.populations import first_event

        with precision(30):
            _, (risk, _) = first_event([precise(hazard) for hazard in self.hazards], precise(self.time))
            return Fraction(str(risk))

    def working(self) -> str:
        target, total = self.hazards[0], decimal(sum(fractions(self.hazards), Fraction(0)), 6)
        return paragraphs(
            f"The total hazard is {added(self.hazards)} = {total}, of which {target} belongs to cause 1.",
            f"F₁ = {target}/{total} × (1 − exp(−{total} × {self.time})) = {result(self.answer)}",
        )

    def other_mistakes(self) -> Iterable[Mistake]:
        target, total = self.hazards[0], sum(self.hazards)
        for name, value, cause in [
            ("competing-hazard-ignored", -math.expm1(-target * self.time), "cause 2 is treated as censoring"),
            ("any-cause", -math.expm1(-total * self.time), "an event of either cause is counted"),
            ("lifetime-risk", target / total, "time is allowed to run for ever"),
            ("hazard-as-risk", target * self.time, "the hazard is taken for a risk"),
        ]:
            yield Mistake(name, Fraction(value), cause)
