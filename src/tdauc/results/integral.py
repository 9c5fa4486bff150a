"""The integral of a curve over horizons: on a grid, or over a range of the step function."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

import numpy as np

from tdauc.engines import Engine
from tdauc.estimand.clocks import horizon_ends, read_horizon
from tdauc.estimand.errors import InputError, UndefinedError
from tdauc.estimand.numbers import Array, Number, is_symbolic, show
from tdauc.estimand.support import explain_obstacle, find_obstacles
from tdauc.estimand.weighting import (
    NAMED,
    check_sign,
    checked_function,
    grid_order,
    is_function,
    linear_weight,
    read_point_weights,
    require_total,
)
from tdauc.results import wording
from tdauc.results.concerns import find_concerns
from tdauc.results.display import Columns, Displayed, Summary, Table, is_nan, jsonable
from tdauc.results.estimates import Estimates, shaped
from tdauc.results.horizons import HorizonResult
from tdauc.results.intervals import ROUNDING

RULES = {
    "trapezoid": "trapezoid on {count:,} horizons",
    "mean": "weighted mean of {count:,} horizons",
    "steps": "the step function itself, in {count:,} pieces",
}
WEIGHTINGS = {
    "uniform": "uniform in time",
    "early": "early: falls in a straight line to zero at the end",
    "late": "late: rises in a straight line from zero at the start",
    "events": "events: the estimated incidence of the target since the previous horizon",
    "function": "the given function of the horizon",
    "numbers": "the given number for each horizon",
}


class Plan(NamedTuple):
    """How to average a curve."""

    places: Array  # the horizons that take part, rising
    weights: Array | None  # one for each of them, or None to weight by events
    weighting: str
    rule: str
    start: Number
    stop: Number
    previous: int | None = None  # the horizon from which the first events count, if not from zero


def _name(weighting: Any) -> str:
    return weighting if isinstance(weighting, str) else "function" if is_function(weighting) else "numbers"


def plan_grid(engine: Engine, horizons: Array, weighting: Any) -> Plan:
    order = grid_order(horizons)
    grid = horizons[order]
    if isinstance(weighting, str) or is_function(weighting):
        if isinstance(weighting, str):
            a, b = linear_weight(weighting, grid[0], grid[-1])
            heights = a + b * grid
        else:
            heights = checked_function(weighting, exact=engine.exact)(grid)
        if len(grid) < 2:
            raise InputError("the trapezoid rule needs at least two.", "horizons")
        weights, rule = engine.grid_weights(grid, heights), "trapezoid"
    else:
        weights, rule = read_point_weights(weighting, len(grid), exact=engine.exact)[order], "mean"
    return Plan(order, require_total(weights), _name(weighting), rule, grid[0], grid[-1])


def _by_events(weighting: Any) -> bool:
    return isinstance(weighting, str) and weighting == "events"


def over_grid(curve: HorizonResult, weighting: Any) -> Integral:
    horizons = curve._request.horizons
    for k in range(len(horizons)):
        curve._place(k)  # an undefined horizon is never skipped
    if not _by_events(weighting):
        plan = plan_grid(curve._engine, horizons, weighting)
    elif curve._request.cohort.occupies is not None:
        raise InputError(
            '"events" needs an incidence that only rises, and subjects can leave this state.', "weighting"
        )
    else:
        plan = Plan(grid_order(horizons), None, "events", "mean", 0, horizons.max())
        if np.any(np.diff(require_total(curve._incidence)[plan.places].astype(float)) < -ROUNDING):
            raise InputError(
                '"events" needs an incidence that only rises, but these chances fall.', "weighting"
            )
    return Integral(curve, plan, partial(over_grid, curve))


def over_range(curve: HorizonResult, weighting: Any, start: Any, stop: Any) -> Integral:
    engine, request, horizons = curve._engine, curve._request, curve._request.horizons
    low = horizons[0] if start is None else read_horizon(start, "start", horizons)
    high = horizons[-1] if stop is None else read_horizon(stop, "stop", horizons)
    for horizon in low, high:
        grid = curve._array([horizon])
        ends = horizon_ends(request.estimand.landmark or 0, grid, request.cohort.time)
        if (obstacles := find_obstacles(limit := request._replace(horizons=grid, ends=ends))) is not None:
            raise UndefinedError(explain_obstacle(limit, 0, obstacles[0]))
    if low >= high:
        raise InputError(f"{show(high)} is not after the start, {show(low)}, so there is no range.", "stop")
    again = partial(over_range, curve, start=start, stop=stop)
    if _by_events(weighting):
        places = np.flatnonzero((low <= horizons) & (horizons <= high))
        previous = int(places[0]) - 1 if len(places) and places[0] else None
        integral = Integral(curve, Plan(places, None, "events", "mean", low, high, previous), again)
        require_total(integral._weights)
        return integral
    places = np.arange(max(horizons.searchsorted(low, "right") - 1, 0), horizons.searchsorted(high, "left"))
    edges = np.concatenate(([low], horizons[places[1:]], [high]))
    weights = require_total(engine.interval_weights(edges, _continuous(weighting, edges, engine.exact)))
    if request.estimand.inclusive:
        # Between observed times nobody is censored exactly at the horizon, so the strict value holds there.
        curve = type(curve)(engine, request.with_options(boundary="strict"), "nan")
    return Integral(curve, Plan(places, weights, _name(weighting), "steps", low, high), again)


def _continuous(weighting: Any, edges: Array, exact: bool) -> Any:
    """The weight in the form that an engine integrates."""
    if isinstance(weighting, str):
        return linear_weight(weighting, edges[0], edges[-1])
    if not is_function(weighting):
        raise InputError(f"must be a function, or one of {', '.join(map(repr, NAMED))}.", "weighting")
    function = checked_function(weighting, exact=exact)
    if not is_symbolic(weighting):
        return function
    function(edges)
    check_sign(weighting, edges[0], edges[-1])
    return weighting


class Integral(Estimates):
    """A curve's weighted mean over a range of horizons."""

    _single = True

    def __init__(self, curve: HorizonResult, plan: Plan, again: Callable[[Any], Integral]) -> None:
        self._engine, self._request, self._key = curve._engine, curve._request, curve._key
        self._label = f"Integrated {curve._label}"
        self._curve, self._plan, self._again = curve, plan, again
        values = curve._values[plan.places]
        defined = not np.any(values != values) and np.count_nonzero(self._weights)
        self._values = self._array([self._engine.combine(self._shares, values) if defined else math.nan])

    @cached_property
    def _incidence(self) -> Array:
        """The incidence at the horizons that take part, since the start of the range."""
        incidence = self._curve._at_defined(lambda: self._curve._incidence)
        previous = self._plan.previous
        earlier = 0 if previous is None or is_nan(incidence[previous]) else incidence[previous]
        return np.asarray(self._engine.combine(np.array([1, -1]), [incidence[self._plan.places], earlier]))

    @cached_property
    def _weights(self) -> Array:
        return self._engine.increments(self._incidence) if self._plan.weights is None else self._plan.weights

    @cached_property
    def _shares(self) -> Array:
        return self._engine.shares(self._weights)

    def _derivative(self, k: int) -> Array:
        engine, curve, plan = self._engine, self._curve, self._plan
        counted = np.flatnonzero(self._shares)
        derivative = engine.combine(self._shares[counted], map(curve._derivative, plan.places[counted]))
        if plan.weights is not None:
            return np.asarray(derivative)
        # The weights are estimates too.
        slopes, places = engine.increments_gradient(self._incidence, curve._values[plan.places]), plan.places
        if plan.previous is not None:
            slopes = np.append(slopes, engine.combine(np.full(len(slopes), -1), slopes))
            places = np.append(places, plan.previous)
        by_incidence = (engine.incidence.derivative(curve._marginal_fit, place) for place in places)
        return np.asarray(
            engine.combine(np.array([1, 1]), [derivative, engine.combine(slopes, by_incidence)])
        )

    def _group_weights(self, k: int) -> tuple[Array, Array]:
        """Each subject's share of each group, averaged over the horizons as the curve is."""
        shares = np.zeros((2, self._request.cohort.size))
        for counted in np.flatnonzero(self._shares):
            for share, group in zip(
                shares, self._curve._group_weights(self._plan.places[counted]), strict=True
            ):
                weights = np.asarray(group, dtype=float)
                share += weights * (float(self._shares[counted]) / (weights.sum() or 1))
        return shares[0], shares[1]

    def _why_no_uncertainty(self) -> str | None:
        # Weighted by events, an incident AUC is a mean over all its cases.
        return None if self._plan.weights is None else self._curve._why_no_uncertainty()

    def _refitted(self, subjects: Array) -> Self:
        return type(self)(self._curve._refitted(subjects), self._plan, self._again)

    def _row_names(self) -> list[str]:
        return [self._range_in_words()]

    @property
    def _work(self) -> int:
        return self._request.cohort.size * len(self._plan.places)

    @property
    def range(self) -> tuple[Number, Number]:
        """The first and the last horizon covered. On a grid, "events" covers everything from 0."""
        return shaped(self._array([self._plan.start]), True), shaped(self._array([self._plan.stop]), True)

    @property
    def weighting(self) -> str:
        """One of "uniform", "early", "late", "events", "function" and "numbers"."""
        return self._plan.weighting

    @property
    def rule(self) -> str:
        """One of "trapezoid", "mean" (a weighted mean of points) and "steps" (the step function)."""
        return self._plan.rule

    @property
    def horizons(self) -> Array:
        """The horizons that take part, rising."""
        return np.asarray(self._request.horizons[self._plan.places])

    @property
    def weights(self) -> Array:
        """The share of each of those horizons. They add up to 1."""
        return self._shares.copy()

    def sensitivity(self) -> Sensitivity:
        """This integral beside those under the uniform, early, late and by-events weightings."""
        names = [name for name in NAMED if name != "events" or self._request.cohort.occupies is None]
        return Sensitivity({self.weighting: self} | {n: self._again(n) for n in names if n != self.weighting})

    def _range_in_words(self) -> str:
        return f"{show(self._plan.start)} to {show(self._plan.stop)}"

    def _row_keys(self) -> Columns:
        start, stop = map(jsonable, self.range)
        return {"start": [start], "stop": [stop], "weighting": [self.weighting], "rule": [self.rule]}

    def _facts(self) -> list[tuple[str, str]]:
        return [
            ("Range", f"horizons {self._range_in_words()}"),
            ("Weighting", WEIGHTINGS[self.weighting]),
            ("Rule", RULES[self.rule].format(count=len(self._plan.places))),
        ]

    def summary(self) -> Summary:
        (uncertainty,), notes = self._unasked_uncertainty()
        return Summary(
            f"{wording.title(self.estimand)}, integrated",
            wording.facts(self._request) + self._facts(),
            [Table(self._estimate_header(), [self._estimate_cells(0, uncertainty)])],
            [*find_concerns(self._curve.diagnostics, self._plan.places), *notes],
        )


class Sensitivity(Displayed, Mapping[str, Integral]):
    """Integrals of one curve by the name of their weighting, the chosen one first."""

    def __init__(self, integrals: dict[str, Integral]) -> None:
        self._integrals = integrals

    def __getitem__(self, name: str) -> Integral:
        return self._integrals[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._integrals)

    def __len__(self) -> int:
        return len(self._integrals)

    def summary(self) -> Summary:
        chosen = next(iter(self.values()))
        rows = [
            [
                name + " (chosen)" * (r is chosen),
                r._range_in_words(),
                *r._estimate_cells(0, r._unasked_uncertainty()[0][0]),
            ]
            for name, r in self.items()
        ]
        table = Table(["Weighting", "Horizons", *chosen._estimate_header()], rows)
        return Summary("Sensitivity to the weighting of horizons", [], [table])
