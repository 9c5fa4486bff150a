"""The exact engine: Fractions, written to be read beside the formulas."""

from collections.abc import Callable
from functools import partial

from tdauc.engines import Engine, Measure
from tdauc.engines.exact import (
    arithmetic,
    concordance,
    diagnostics,
    influence,
    integration,
    measures,
    pairs,
    roc,
    weights,
)
from tdauc.engines.exact.arithmetic import precise
from tdauc.engines.exact.censoring import Fit
from tdauc.estimand.numbers import Array, Number, objects


def _at_every_horizon(measure: Callable[[Fit, int], Number], fit: Fit) -> Array:
    return objects(measure(fit, k) for k in range(len(fit.request.ends)))


def _in_turn(function: Callable[[int], Number], horizons: range, subjects: int) -> list[Number]:
    return [function(k) for k in horizons]


def _measure(formula: Callable[[Fit, int], Number]) -> Measure:
    values, derivative = partial(_at_every_horizon, formula), partial(influence.derivative, formula)
    return Measure(precise(values), precise(derivative))


ENGINE = Engine(
    exact=True,
    instant_work=1_000,
    map=_in_turn,
    fit=precise(Fit),
    weights=precise(weights.weights),
    pair_average=pairs.pair_average,
    auc=_measure(measures.auc),
    incidence=_measure(measures.incidence),
    brier=_measure(measures.brier),
    scaled_brier=_measure(measures.scaled_brier).values,
    observed_expected=_measure(measures.observed_expected).values,
    incident_window=_measure(measures.incident_window),
    concordance=precise(concordance.concordance),
    roc=precise(roc.roc),
    variance=precise(influence.variance),
    square_root=precise(arithmetic.square_root),
    combine=precise(influence.combine),
    shares=precise(integration.shares),
    grid_weights=precise(integration.grid_weights),
    interval_weights=precise(integration.interval_weights),
    increments=precise(integration.increments),
    increments_gradient=precise(integration.increments_gradient),
    total_weight=_measure(measures.total_weight).values,
    weight_summary=precise(diagnostics.weight_summary),
    censoring_chi_square=precise(diagnostics.censoring_chi_square),
)
