"""Follows a recipe on a problem. An undefined value shows itself as a division by zero."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from tdauc.departures.problems import AtHorizon, Curve, Horizons, Integral, Pairs, Problem, Variance
from tdauc.departures.steps import (
    Grid,
    Group,
    Recipe,
    Row,
    Tally,
    Uncensored,
    drops,
    kaplan_meier,
    trapezoid_weights,
    weight_below,
)
from tdauc.engines.step_function import StepFunction
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET
from tdauc.numeric import Number


class Observed(NamedTuple):
    """A cohort as the recipe reads it."""

    rows: list[Row]
    tau: Number
    inclusive: bool
    g: StepFunction


Members = list[tuple[Row, Number]]
"""The subjects in a group, each with a weight."""


def as_group(members: Members) -> Group:
    return Group([row.score for row, _ in members], [weight for _, weight in members])


@dataclass(frozen=True)
class Calculation:
    """A recipe, and the function that turns each input into the kind of number to work in."""

    recipe: Recipe
    number: Callable[[Any], Number]

    def answer(self, problem: Problem) -> Any:
        """A number, None if it is undefined, or a tuple of those for several horizons."""
        try:
            match problem:
                case Pairs():
                    return self.pairs(problem)
                case AtHorizon():
                    return self.cohort(problem)
                case Horizons():
                    return self.horizons(problem)
                case Curve():
                    return self.curve(problem)
                case Integral():
                    return self.integral(problem)
                case Variance():
                    return self.variance(problem.cohort)
        except ZeroDivisionError:
            return self.recipe.when_undefined

    def numbers(self, values: Sequence[Any]) -> list[Number]:
        return [self.number(value) for value in values]

    def pairs(self, problem: Pairs) -> Number:
        scores = self.recipe.read_scores(self.numbers([*problem.cases, *problem.controls]))
        split = len(problem.cases)
        groups = (scores[:split], problem.case_weights), (scores[split:], problem.control_weights)
        cases, controls = (Group(r, self.numbers([1.0] * len(r) if w is None else w)) for r, w in groups)
        return self.pair_average(cases, controls)

    def pair_average(self, cases: Group, controls: Group) -> Number:
        recipe = self.recipe
        if not (cases.scores and controls.scores):
            raise ZeroDivisionError
        cases = cases._replace(weights=[recipe.case_weight(weight) for weight in cases.weights])
        controls = controls._replace(weights=[recipe.control_weight(weight) for weight in controls.weights])
        return recipe.orient(recipe.share(recipe.tally(cases, controls)), cases, controls)

    def observed(self, cohort: AtHorizon) -> Observed:
        recipe, number = self.recipe, self.number
        scores = recipe.read_scores(self.numbers(cohort.score))
        codes = {0: CENSORED, cohort.cause: TARGET}
        rows = [
            Row(number(recipe.read_time(time)), status, scores[position], position)
            for position, (time, code) in enumerate(zip(cohort.time, cohort.status, strict=True))
            if (status := recipe.read_status(codes.get(code, COMPETING))) is not None
        ]
        tau = number(cohort.horizon)
        if cohort.landmark is not None:
            landmark = number(cohort.landmark)
            rows = [row for row in rows if recipe.enters(row.time, landmark)]
            tau = number(recipe.window_end(cohort.landmark, cohort.horizon))
        inclusive = (recipe.boundary or cohort.boundary) == "inclusive"
        g = recipe.censoring_curve(rows, number(1.0))
        unobservable = recipe.checks_positivity and not observable(rows, tau, inclusive)
        if unobservable or recipe.refuses(rows, tau, g):
            raise ZeroDivisionError
        return Observed(rows, tau, inclusive, g)

    def given_g(self, cohort: AtHorizon, before_event: Sequence[Any], row: Row) -> Uncensored:
        at_horizon = cohort.g_at_horizon
        if isinstance(at_horizon, list | tuple):
            at_horizon = at_horizon[row.position]
        # A recipe that needs a value which was not given has no answer.
        event, horizon = self.numbers([before_event[row.position] or 0, at_horizon or 0])
        return Uncensored(event, event, horizon, horizon)

    def groups(self, cohort: AtHorizon, observed: Observed) -> tuple[Members, Members]:
        recipe, one = self.recipe, self.number(1.0)
        rows, tau, inclusive, g = observed
        at_horizon = g.before(tau), g.at(tau)
        non_case = (recipe.controls or cohort.controls) == "non-case"
        is_case = recipe.is_case or (lambda row, tau: row.status == TARGET and recipe.happened(row.time, tau))
        is_event_free = recipe.is_event_free or (
            lambda row, tau: row.time > tau or (inclusive and row.time == tau and row.status == CENSORED)
        )
        event_free_g = recipe.event_free_g or (lambda g: g.before_horizon if inclusive else g.at_horizon)

        def weigh(members: list[Row], chance: Callable[[Uncensored], Number]) -> Members:
            if (given := cohort.g_before_event) is not None:
                return [(row, one / chance(self.given_g(cohort, given, row))) for row in members]
            times = {row.time for row in members}
            weight = {t: one / chance(Uncensored(g.before(t), g.at(t), *at_horizon)) for t in times}
            return [(row, weight[row.time]) for row in members]

        competing = [
            row for row in rows if non_case and row.status == COMPETING and recipe.happened(row.time, tau)
        ]
        cases = weigh([row for row in rows if is_case(row, tau)], recipe.case_g)
        event_free = weigh([row for row in rows if is_event_free(row, tau)], event_free_g)
        return cases, event_free + weigh(competing, recipe.competing_g or recipe.case_g)

    def cohort(self, cohort: AtHorizon) -> Number:
        observed = self.observed(cohort)
        if self.recipe.concordance:
            return self.recipe.share(self.recipe.concordance(observed.rows, observed.tau, observed.g))
        return self.pair_average(*map(as_group, self.groups(cohort, observed)))

    def horizons(self, problem: Horizons) -> tuple[Number | None, ...]:
        cohorts = problem.cohorts
        pairing = self.recipe.pair_columns(self.numbers([cohort.horizon for cohort in cohorts]))
        return tuple(self.answer(replace(cohorts[h], score=cohorts[column].score)) for h, column in pairing)

    def curve(self, problem: Curve, survival: StepFunction | None = None) -> Number:
        recipe, weighting = self.recipe, problem.weighting
        kept = [k for k, value in enumerate(problem.values) if value is not None]
        if not kept or (len(kept) < len(problem.values) and not recipe.skips_undefined):
            raise ZeroDivisionError
        if recipe.sorts_grid:
            kept.sort(key=lambda k: self.number(problem.horizons[k]))
        horizons = [self.number(problem.horizons[k]) * self.number(1.0) for k in kept]
        surviving = None if survival is None else [survival.at(h) for h in horizons]
        if callable(weighting):
            widths = trapezoid_weights(horizons)
            weights = [width * self.number(weighting(h)) for width, h in zip(widths, horizons, strict=True)]
        elif not isinstance(weighting, str):
            weights = self.numbers([weighting[k] for k in kept])
        else:
            weights = drops(surviving) if weighting == "events" and surviving else trapezoid_weights(horizons)
        grid = Grid(horizons, weights, surviving)
        grid = grid._replace(weights=recipe.grid_weights(grid))
        area = sum(q * self.number(problem.values[k]) for q, k in zip(grid.weights, kept, strict=True))
        return area / recipe.divisor(grid)

    def integral(self, problem: Integral) -> Number:
        cohorts = problem.curve.cohorts
        rows = Calculation(Recipe(checks_positivity=False), self.number).observed(cohorts[0]).rows
        origin = self.number(cohorts[0].landmark or 0)
        rows = [row._replace(time=row.time - origin) for row in rows]
        survival = kaplan_meier(rows, self.number(1.0), lambda row: row.status != CENSORED)
        pairing = self.recipe.pair_columns(self.numbers([cohort.horizon for cohort in cohorts]))
        horizons = [cohorts[h].horizon for h, _ in pairing]
        return self.curve(Curve(horizons, self.horizons(problem.curve), problem.weighting), survival)

    def variance(self, cohort: AtHorizon) -> Number:
        observed = self.observed(cohort)
        direct = self.direct_influence(*self.groups(cohort, observed))
        through_g = self.censoring_influence(observed, direct) if self.recipe.censoring_term else {}
        influence = [len(observed.rows) * (direct[row] + through_g.get(row, 0)) for row in observed.rows]
        return self.recipe.report_variance(self.recipe.spread(influence))

    def direct_influence(self, cases: Members, controls: Members) -> dict[Row, Number]:
        """How the AUC moves with each subject's own weight, G held fixed."""
        case_group, control_group = as_group(cases), as_group(controls)
        auc = self.pair_average(case_group, control_group)
        case_total, control_total = sum(case_group.weights), sum(control_group.weights)
        cases_below, controls_below = weight_below(case_group), weight_below(control_group)
        influence: dict[Row, Number] = defaultdict(lambda: 0 * auc)
        for row, weight in cases:
            lower, up_to = controls_below.before(row.score), controls_below.at(row.score)
            share = self.recipe.share(Tally(lower, 0 * auc + up_to - lower, control_total))
            influence[row] += weight * (share - auc) / case_total
        for row, weight in controls:
            lower, up_to = cases_below.before(row.score), cases_below.at(row.score)
            share = self.recipe.share(Tally(case_total - up_to, 0 * auc + up_to - lower, case_total))
            influence[row] += weight * (share - auc) / control_total
        return influence

    def censoring_influence(self, observed: Observed, direct: dict[Row, Number]) -> dict[Row, Number]:
        """How the AUC moves with a subject's weight through G, which reweights everyone followed longer."""
        rows, tau, inclusive, _ = observed
        times = [row.time for row in rows]
        count = weight_below(Group(times, [1] * len(rows)))
        moved = weight_below(Group(times, [direct[row] for row in rows]))
        counted = operator.lt if inclusive else operator.le
        censored = Counter(row.time for row in rows if row.status == CENSORED and counted(row.time, tau))
        tied_events_at_risk = self.recipe.censoring_term == "nelson-aalen"
        jump, drift = {}, {}
        for time in sorted(censored.keys() - {max(times)}):  # the last time reweights nobody
            later = len(rows) - count.at(time)
            at_risk = len(rows) - count.before(time) if tied_events_at_risk else later + censored[time]
            jump[time] = (moved.values[-1] - moved.at(time)) / (at_risk if tied_events_at_risk else later)
            drift[time] = jump[time] * censored[time] / at_risk
        exposure = StepFunction(list(drift), list(accumulate(drift.values(), initial=0)))
        at_event = exposure.at if tied_events_at_risk else exposure.before
        return {
            row: jump.get(row.time, 0) - exposure.at(row.time)
            if row.status == CENSORED
            else -at_event(row.time)
            for row in rows
        }


def observable(rows: Sequence[Row], tau: Number, inclusive: bool) -> bool:
    """The positivity rule: somebody could have been seen event-free at τ."""
    censored = [row.time for row in rows if row.status == CENSORED]
    if not censored:
        return True
    last = max(row.time for row in rows)
    return bool(tau < last or (tau == last and (inclusive or max(censored) < last)))
