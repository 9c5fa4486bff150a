"""The integral of a curve over horizons: on a grid, or over a range of the step function."""

import math
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from tdauc.engines import Engine
from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.censoring.kaplan_meier import ONE_CURVE
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.obstacles import explain_obstacle
from tdauc.estimand.support import find_obstacles
from tdauc.estimand.weighting import (
    EVENTS,
    as_integrand,
    grid_heights,
    grid_order,
    read_point_weights,
    require_total,
    weighting_name,
)
from tdauc.fitting.horizons import AtHorizons
from tdauc.fitting.statistic import Statistic
from tdauc.inputs.clocks import horizon_ends, read_horizon
from tdauc.messages import Message
from tdauc.numeric import ROUNDING, Array, Number, is_nan


class Plan(NamedTuple):
    """How to average a curve."""

    places: Array  # the horizons that take part, rising
    weights: Any  # one for each of them, or None to weight by events
    weighting: str
    rule: str
    start: Number
    stop: Number
    previous: int | None = None  # the horizon from which the first events count, if not from zero


def plan_grid(engine: Engine, horizons: Array, weighting: Any) -> Plan:
    order = grid_order(horizons)
    grid = horizons[order]
    if (heights := grid_heights(weighting, grid)) is None:
        weights, rule = read_point_weights(weighting, grid)[order], "mean"
    else:
        weights, rule = engine.integration.grid_weights(grid, heights), "trapezoid"
    return Plan(order, require_total(weights), weighting_name(weighting), rule, grid[0], grid[-1])


def over_grid(curve: AtHorizons, weighting: Any) -> Integrated:
    horizons = curve.request.horizons
    for k in range(len(horizons)):
        curve.place(k)  # an undefined horizon is never skipped
    if weighting_name(weighting) != EVENTS:
        return Integrated(curve, plan_grid(curve.engine, horizons, weighting))
    if curve.request.cohort.occupies is not None:
        raise InputError("state-can-be-left", "weighting")
    return _by_events(curve, Plan(grid_order(horizons), None, EVENTS, "mean", 0, horizons.max()))


def _by_events(curve: AtHorizons, plan: Plan) -> Integrated:
    integral = Integrated(curve, plan)
    require_total(integral.weights)
    if curve.request.censoring.may_impute() and integral.weights.min() < -ROUNDING:
        raise InputError("chances-fall", "weighting")
    return integral


def over_range(curve: AtHorizons, weighting: Any, start: Any, stop: Any) -> Integrated:
    request, horizons = curve.request, curve.request.horizons
    low = horizons[0] if start is None else read_horizon(start, "start", horizons)
    high = horizons[-1] if stop is None else read_horizon(stop, "stop", horizons)
    grid = curve.array([low, high])
    limits = request.at(horizon_ends(request.estimand.landmark or 0, grid, request.cohort.time), grid)
    if (obstacles := find_obstacles(limits)) is not None:
        k = int(np.flatnonzero(obstacles)[0])
        raise UndefinedError(explain_obstacle(limits, k, obstacles[k]))
    if low >= high:
        raise InputError("no-range", "stop", start=low, stop=high)
    if weighting_name(weighting) == EVENTS:
        places = np.flatnonzero((low <= horizons) & (horizons <= high))
        previous = int(places[0]) - 1 if len(places) and places[0] else None
        return _by_events(curve, Plan(places, None, EVENTS, "mean", low, high, previous))
    places = np.arange(max(horizons.searchsorted(low, "right") - 1, 0), horizons.searchsorted(high, "left"))
    edges = np.concatenate(([low], horizons[places[1:]], [high]))
    weights = require_total(curve.engine.integration.interval_weights(edges, as_integrand(weighting, edges)))
    if request.estimand.inclusive:
        # Between observed times nobody is censored exactly at the horizon, so the strict value holds there.
        curve = AtHorizons(request.with_options(boundary="strict"))
    return Integrated(curve, Plan(places, weights, weighting_name(weighting), "steps", low, high))


class Integrated(Statistic):
    single = True

    def __init__(self, curve: AtHorizons, plan: Plan) -> None:
        self.curve, self.plan, self.request = curve, plan, curve.request
        values = curve.values[plan.places]
        defined = not np.any(values != values) and np.count_nonzero(self.weights)
        self.values = self.array(
            [self.engine.influence.combine(self.shares, values) if defined else math.nan]
        )

    @cached_property
    def _incidence_fit(self) -> Any:
        """Under the curve's own model with no cap, unless that is no model of this cohort's censoring."""
        request = self.curve.defined.measuring(AUC).with_options(truncate_at=None)
        if request.censoring.drops_unknown_roles or request.censoring.sample is not None:
            return self.engine.fit.Fit(request.under(ONE_CURVE))
        return self.curve.fit.asked(request)

    @cached_property
    def _incidence(self) -> Array:
        """The incidence at the horizons that take part, since the start of the range."""
        incidence = self.curve.at_defined(
            lambda: self.engine.measures.values("incidence", self._incidence_fit)
        )
        previous = self.plan.previous
        earlier = 0 if previous is None or is_nan(incidence[previous]) else incidence[previous]
        return np.asarray(self.engine.influence.combine((1, -1), [incidence[self.plan.places], earlier]))

    @cached_property
    def weights(self) -> Array:
        given = self.plan.weights
        return np.asarray(self.engine.integration.increments(self._incidence) if given is None else given)

    @cached_property
    def shares(self) -> Array:
        return np.asarray(self.engine.integration.shares(self.weights))

    def derivative(self, k: int) -> Array:
        engine, curve, plan = self.engine, self.curve, self.plan
        combine, counted = engine.influence.combine, np.flatnonzero(self.shares)
        derivative = combine(self.shares[counted], map(curve.derivative, plan.places[counted]))
        if plan.weights is not None:
            return np.asarray(derivative)
        # The weights are estimates too.
        slopes, places = (
            engine.integration.increments_gradient(self._incidence, curve.values[plan.places]),
            plan.places,
        )
        if plan.previous is not None:
            slopes = np.append(slopes, combine(np.full(len(slopes), -1), slopes))
            places = np.append(places, plan.previous)
        by_incidence = (
            engine.measures.derivative("incidence", self._incidence_fit, place) for place in places
        )
        through_weights = np.pad(combine(slopes, by_incidence), (0, self.request.sampling.others))
        return np.asarray(combine((1, 1), [derivative, through_weights]))

    def group_weights(self, k: int) -> tuple[Array, Array]:
        """Each subject's share of each group, averaged over the horizons as the curve is."""
        shares = np.zeros((2, self.request.cohort.size))
        for counted in np.flatnonzero(self.shares):
            for share, group in zip(shares, self.curve.group_weights(self.plan.places[counted]), strict=True):
                weights = np.asarray(group, dtype=float)
                share += weights * (float(self.shares[counted]) / (weights.sum() or 1))
        return shares[0], shares[1]

    def resampled(self, subjects: Array) -> Self:
        return type(self)(self.curve.resampled(subjects), self.plan)

    def keys(self) -> dict[str, Array]:
        plan = self.plan
        limits = {"start": self.array([plan.start]), "stop": self.array([plan.stop])}
        return limits | {"weighting": np.array([plan.weighting]), "rule": np.array([plan.rule])}

    def why_no_uncertainty(self) -> Message | None:
        # Weighted by events, an incident AUC is a mean over all its cases.
        return None if self.plan.weights is None else self.curve.why_no_uncertainty()

    @property
    def label(self) -> str:
        return f"Integrated {self.curve.label}"

    @property
    def work(self) -> int:
        return self.request.cohort.size * len(self.plan.places)
