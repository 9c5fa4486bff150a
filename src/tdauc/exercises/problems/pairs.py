"""Problems in which the cases and the controls are already known."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction
from statistics import mean, pvariance, variance
from typing import Any, NamedTuple

from tdauc import departures, exact
from tdauc.exercises.markdown import added, listed, paragraphs, result, table
from tdauc.exercises.marking import Mistake
from tdauc.exercises.problems.problem import Question, fractions, letters
from tdauc.numeric import Number, show


class Member(NamedTuple):
    """A case or a control."""

    name: str
    score: Fraction
    weight: Fraction

    def __str__(self) -> str:
        return f"{self.name} ({show(self.score)})"


def credits(cases: Iterable[Number], controls: Sequence[Number]) -> list[list[Fraction]]:
    """What each pair earns, with a row for each case."""
    return [[exact.pairwise_auc([case], [control]) for control in controls] for case in cases]


def pair_working(cases: Sequence[Member], controls: Sequence[Member], answer: Fraction) -> str:
    """The grid of pairs, and its weighted mean."""
    grid = credits([case.score for case in cases], [control.score for control in controls])
    weighted = any(member.weight != 1 for member in [*cases, *controls])
    columns: dict[str, Iterable[object]] = {"case": [str(case) for case in cases]}
    for control, column in zip(controls, zip(*grid, strict=True), strict=True):
        columns[str(control)] = column
    beaten = [sum(c.weight * credit for c, credit in zip(controls, row, strict=True)) for row in grid]
    columns["weight beaten" if weighted else "total"] = beaten
    introduction = "Each cell is the credit that a case earns against a control. Scores are in brackets."
    if not weighted:
        total = f"AUC = ({added(beaten)}) / ({len(cases)} × {len(controls)}) = {result(answer)}"
        return paragraphs(introduction, table(columns), total)
    case_total, control_total = (sum(member.weight for member in group) for group in (cases, controls))
    products = added(f"{case.weight} × {row}" for case, row in zip(cases, beaten, strict=True))
    return paragraphs(
        f"{introduction} The last column adds up credit × the control's weight.",
        table(columns),
        f"The cases weigh {case_total} in all, and the controls {control_total}.",
        f"AUC = ({products}) / ({case_total} × {control_total}) = {result(answer)}",
    )


@dataclass(frozen=True)
class PairAuc(Question):
    """The AUC of given cases and controls, with weights for both groups or for neither."""

    cases: Sequence[float]
    controls: Sequence[float]
    case_weights: Sequence[float] | None = None
    control_weights: Sequence[float] | None = None

    def _members(self) -> list[Member]:
        scores = [*self.cases, *self.controls]
        weights = [*(self.case_weights or ()), *(self.control_weights or ())] or [1] * len(scores)
        return list(map(Member, letters(scores), fractions(scores), fractions(weights), strict=True))

    def statement(self) -> str:
        names, scores, weights = zip(*self._members(), strict=True)
        columns = {"subject": names, "role": _roles(self.cases, self.controls), "score": map(show, scores)}
        return paragraphs(table(columns | {"weight": weights if self.case_weights else ()}), "Find the AUC.")

    def solve(self) -> Fraction:
        return Fraction(exact.pairwise_auc(*astuple(self)))

    def working(self) -> str:
        members = self._members()
        return pair_working(members[: len(self.cases)], members[len(self.cases) :], self.answer)

    def catalogued(self) -> departures.Pairs:
        return departures.Pairs(*astuple(self))


@dataclass(frozen=True)
class DelongVariance(Question):
    """The variance of an AUC, or of its difference from that of a second score."""

    cases: Sequence[float]
    controls: Sequence[float]
    second_cases: Sequence[float] = ()
    second_controls: Sequence[float] = ()

    def _scores(self) -> dict[str, list[float]]:
        first, second = [*self.cases, *self.controls], [*self.second_cases, *self.second_controls]
        return {"first score": first, "second score": second} if second else {"score": first}

    def _results(self) -> list[Any]:
        outcome = [1] * len(self.cases) + [0] * len(self.controls)
        return [exact.binary_auc(outcome, score) for score in self._scores().values()]

    def _placements(self) -> tuple[list[Fraction], list[Fraction]]:
        """The means of each pair's credit, less its credit under the second score if there is one."""
        grid = credits(self.cases, self.controls)
        if second := credits(self.second_cases, self.second_controls):
            grid = [[a - b for a, b in zip(*rows, strict=True)] for rows in zip(grid, second, strict=True)]
        return list(map(mean, grid)), list(map(mean, zip(*grid, strict=True)))

    def statement(self) -> str:
        roles = _roles(self.cases, self.controls)
        quantity = "the difference between the two AUCs" if self.second_cases else "the AUC"
        return paragraphs(
            table({"subject": letters(roles), "role": roles, **self._scores()}),
            f"Find DeLong's variance of {quantity}.",
        )

    def solve(self) -> Fraction:
        results = self._results()
        return Fraction((exact.compare(*results) if self.second_cases else results[0]).variance)

    def working(self) -> str:
        cases, controls = self._placements()
        what = "differences in placement, first score minus second," if self.second_cases else "placements"
        return paragraphs(
            f"The cases' {what} are {listed(cases)}. Their sample variance is {variance(cases)}.",
            f"The controls' are {listed(controls)}. Their sample variance is {variance(controls)}.",
            f"variance = ({variance(cases)}) / {len(cases)} + ({variance(controls)}) / {len(controls)} "
            f"= {result(self.answer)}",
        )

    def other_mistakes(self) -> Iterable[Mistake]:
        groups = self._placements()
        if self.second_cases:
            separate = Fraction(sum(one.variance for one in self._results()))
            yield Mistake("unpaired", separate, "the two variances are added, as if the subjects differed")
        else:
            auc, pairs = mean(groups[0]), len(self.cases) * len(self.controls)
            binomial = auc * (1 - auc) / pairs
            yield Mistake("independent-pairs", binomial, "the pairs are taken for independent trials")
        by_count = sum((pvariance(group) / len(group) for group in groups), Fraction(0))
        yield Mistake("divisor-n", by_count, "a sample variance is divided by the count, not by one less")
        root = Fraction(math.sqrt(self.answer))
        yield Mistake("standard-error", root, "the square root is taken, which gives the standard error")


def _roles(cases: Sequence[float], controls: Sequence[float]) -> list[str]:
    return ["case"] * len(cases) + ["control"] * len(controls)
