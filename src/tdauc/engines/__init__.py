"""The two engines, and what each of them provides. They hold arithmetic only."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tdauc.estimand.cohort import Request
from tdauc.estimand.numbers import Array, Number

# An engine's own record of a request whose censoring model is fitted. Every horizon in it is defined.
type Fit = Any


class Measure(NamedTuple):
    values: Callable[[Fit], Array]  # at every horizon
    derivative: Callable[[Fit, int], Array]  # wᵢ ∂/∂wᵢ at one horizon, for each subject


class WeightSummary(NamedTuple):
    smallest_g: Number
    largest_weight: Number
    heaviest_share: Number
    effective_cases: Number
    effective_controls: Number


HEAVIEST = 5  # how many subjects count as "the heaviest few"


class Engine(NamedTuple):
    exact: bool
    instant_work: int  # subjects × horizons whose standard errors are quick enough to print unasked
    map: Callable[
        [Callable[[int], Any], range, int], list[Any]
    ]  # over horizons, given the number of subjects
    fit: Callable[[Request], Fit]
    weights: Callable[[Fit, int], tuple[Array, Array]]

    pair_average: Callable[[Array, Array, Array | None], Number]
    auc: Measure
    incidence: Measure
    brier: Measure
    scaled_brier: Callable[[Fit], Array]
    observed_expected: Callable[[Fit], Array]
    incident_window: Measure
    concordance: Callable[[Fit, Array], Array]
    roc: Callable[[Fit, int], tuple[Array, Array, Array, Array, Array]]

    variance: Callable[[Array, Array | None], Number]
    square_root: Callable[[Number], Number]
    combine: Callable[[Array, Iterable[Any]], Any]

    shares: Callable[[Array], Array]
    grid_weights: Callable[[Array, Array], Array]
    interval_weights: Callable[[Array, Any], Array]
    increments: Callable[[Array], Array]
    increments_gradient: Callable[[Array, Array], Array]

    total_weight: Callable[[Fit], Array]
    weight_summary: Callable[[Fit, int], WeightSummary]
    censoring_chi_square: Callable[[Fit], Array]
