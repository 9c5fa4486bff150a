"""The steps of an AUC calculation, each of which a departure may replace.

`Recipe()` is the definition itself. Its steps work in fractions and in floats alike, so that a search can
screen thousands of recipes quickly and still report exact values.
"""

import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple

from tdauc.engines.step_function import StepFunction
from tdauc.estimand.cohort import CENSORED
from tdauc.numeric import Number, fraction


class Row(NamedTuple):
    """A subject, with the status reduced to `CENSORED`, `TARGET` or `COMPETING`."""

    time: Number
    status: int
    score: Number
    position: int


class Group(NamedTuple):
    """The cases, or the controls."""

    scores: Sequence[Number]
    weights: Sequence[Number]


class Tally(NamedTuple):
    """The weight of the pairs that the case wins, of the tied pairs, and of all pairs."""

    wins: Number
    ties: Number
    total: Number


class Uncensored(NamedTuple):
    """One subject's chances of being uncensored: G(Y−), G(Y), G(τ−) and G(τ)."""

    before_event: Number
    at_event: Number
    before_horizon: Number
    at_horizon: Number


def product_limit(leaving: Sequence[Number], at_risk: Callable[[Number], int], one: Number) -> StepFunction:
    """The Kaplan–Meier curve that falls at each of the times in `leaving`."""
    counts = sorted(Counter(leaving).items())
    factors = (one - one * count / at_risk(time) for time, count in counts)
    return StepFunction([time for time, _ in counts], list(accumulate(factors, operator.mul, initial=one)))


def reverse_kaplan_meier(rows: Sequence[Row], one: Number) -> StepFunction:
    """G, with events leaving the risk set before the censorings that they are tied with."""
    times = sorted(row.time for row in rows)
    censored = [row.time for row in rows if row.status == CENSORED]
    tied = Counter(censored)
    return product_limit(censored, lambda time: tied[time] + len(times) - bisect_right(times, time), one)


def kaplan_meier(rows: Sequence[Row], one: Number, ends: Callable[[Row], bool]) -> StepFunction:
    """The ordinary curve of the rows that `ends` picks: everyone observed until t is at risk at t."""
    times = sorted(row.time for row in rows)
    leaving = [row.time for row in rows if ends(row)]
    return product_limit(leaving, lambda time: len(times) - bisect_left(times, time), one)


def weight_below(group: Group) -> StepFunction:
    """The group's total weight up to each score."""
    ranked = sorted(zip(group.scores, group.weights, strict=True), key=operator.itemgetter(0))
    return StepFunction([score for score, _ in ranked], list(accumulate((w for _, w in ranked), initial=0)))


def tally_pairs(cases: Group, controls: Group, tolerance: float = 0) -> Tally:
    """Compare every case with every control; a pair weighs the product of its two weights."""
    below = weight_below(controls)
    wins = sum(weight * below.before(score - tolerance) for score, weight in zip(*cases, strict=True))
    wins_and_ties = sum(weight * below.at(score + tolerance) for score, weight in zip(*cases, strict=True))
    total = sum(weight * below.values[-1] for weight in cases.weights)
    return Tally(wins, wins_and_ties - wins, total)


def trapezoid_weights(horizons: Sequence[Number]) -> list[Number]:
    """Each horizon gets half of the interval on either side of it."""
    gaps = [0 * horizons[0], *(later - earlier for earlier, later in pairwise(horizons)), 0]
    return [(before + after) / 2 for before, after in pairwise(gaps)]


class Grid(NamedTuple):
    """The horizons of an integral, the weights asked for, and the event-free survival if it is known."""

    horizons: Sequence[Number]
    weights: Sequence[Number]
    survival: Sequence[Number] | None


def drops(survival: Sequence[Number]) -> list[Number]:
    """The share of subjects who have an event between each horizon and the one before it."""
    return [earlier - later for earlier, later in pairwise([1, *survival])]


def unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Recipe:
    """How to compute an AUC, step by step. The defaults are the definition."""

    # Reading the input
    read_time: Callable[[Any], Any] = unchanged
    read_scores: Callable[[list[Number]], list[Number]] = unchanged
    read_status: Callable[[int], int | None] = unchanged  # None drops the row
    # The window
    enters: Callable[[Number, Number], bool] = operator.gt  # (time, landmark)
    window_end: Callable[[Any, Any], Any] = lambda landmark, h: fraction(landmark) + fraction(h)
    # Roles; None means "as the problem says"
    happened: Callable[[Number, Number], bool] = operator.le  # (time, τ)
    is_case: Callable[[Row, Number], bool] | None = None
    is_event_free: Callable[[Row, Number], bool] | None = None
    boundary: str | None = None
    controls: str | None = None
    # Censoring weights
    censoring_curve: Callable[[Sequence[Row], Number], StepFunction] = reverse_kaplan_meier
    case_g: Callable[[Uncensored], Number] = operator.attrgetter("before_event")
    competing_g: Callable[[Uncensored], Number] | None = None  # None: as for a case
    event_free_g: Callable[[Uncensored], Number] | None = None
    # A concordance takes the place of the groups
    concordance: Callable[[Sequence[Row], Number, StepFunction], Tally] | None = None
    # The pair average
    case_weight: Callable[[Number], Number] = unchanged
    control_weight: Callable[[Number], Number] = unchanged
    tally: Callable[[Group, Group], Tally] = tally_pairs
    share: Callable[[Tally], Number] = lambda pairs: (pairs.wins + pairs.ties / 2) / pairs.total
    orient: Callable[[Number, Group, Group], Number] = lambda auc, cases, controls: auc
    # Whether there is an answer
    checks_positivity: bool = True
    refuses: Callable[[Sequence[Row], Number, StepFunction], bool] = lambda rows, tau, g: False
    when_undefined: Fraction | None = None
    # Several horizons: from the horizons as given, the (horizon, score column) behind each answer
    pair_columns: Callable[[Sequence[Number]], list[tuple[int, int]]] = lambda horizons: [
        (k, k) for k in range(len(horizons))
    ]
    # Integration
    sorts_grid: bool = True
    skips_undefined: bool = False
    grid_weights: Callable[[Grid], Sequence[Number]] = operator.attrgetter("weights")
    divisor: Callable[[Grid], Number] = lambda grid: sum(grid.weights)
    # The variance
    censoring_term: Literal["kaplan-meier", "nelson-aalen"] | None = "kaplan-meier"
    spread: Callable[[Sequence[Number]], Number] = lambda u: sum(x * x for x in u) / (len(u) * (len(u) - 1))
    report_variance: Callable[[Number], Number] = unchanged
