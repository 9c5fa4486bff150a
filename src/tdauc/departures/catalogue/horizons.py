"""Departures with several horizons, and in integrating over them."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from tdauc.departures.departure import COHORTS, INTEGRALS, WITH_INTEGRAL, entry
from tdauc.departures.steps import Grid, drops, trapezoid_weights
from tdauc.numeric import Number


def ascending(horizons: Sequence[Number]) -> list[int]:
    return sorted(range(len(horizons)), key=horizons.__getitem__)


def gaps(grid: Grid) -> list[Number]:
    return [later - earlier for earlier, later in pairwise(grid.horizons)]


fault = partial(entry, kind="fault", targets=INTEGRALS)
convention = partial(fault, kind="convention")

DEPARTURES = (
    convention(
        "plain-mean",
        "The plain mean of the grid",
        "the AUCs are averaged with equal weights, however the horizons are spaced",
        "Equal weights are a proper weighting of the chosen horizons, but not an average over time: the "
        "result leans towards wherever the grid is dense. Even on an even grid, the trapezoid halves the "
        "ends.",
        grid_weights=lambda grid: [1] * len(grid.horizons),
    ),
    convention(
        "uniform-weighting",
        "Uniform weighting over time",
        "the weighting is ignored, and all times count alike",
        'The trapezoid area under the curve, over the length of the grid: `weighting="uniform"` in tdauc.',
        grid_weights=lambda grid: trapezoid_weights(grid.horizons),
        needs=("events",),
    ),
    convention(
        "weighted-by-events",
        "Weighting by events",
        "each horizon is weighted by the share of events since the one before",
        "Each AUC is weighted by the fall of the Kaplan–Meier curve since the previous horizon, the first "
        'since time 0: `weighting="events"` in tdauc.',
        targets=("integrated",),
        grid_weights=lambda grid: drops(grid.survival),
        needs=("uniform",),
    ),
    convention(
        "weighted-by-events-within-grid",
        "Weighting by the events within the grid",
        "each horizon is weighted by the share of events since the one before, and the first by nothing",
        "As weighting by events, but over the grid's own range: events up to the first horizon carry no "
        "weight.",
        targets=("integrated",),
        grid_weights=lambda grid: [0, *drops(grid.survival)[1:]],
        on_paper=False,
    ),
    convention(
        "weighted-by-events-and-survival",
        "Weighting by events times survival",
        "each horizon is weighted by its share of events times the share still event-free",
        "The weight 2·f·S, which turns the incident AUC into a concordance. On the cumulative AUC it is one "
        "more proper weighting, which favours early horizons.",
        targets=("integrated",),
        grid_weights=lambda grid: [d * s for d, s in zip(drops(grid.survival), grid.survival, strict=True)],
        on_paper=False,
    ),
    convention(
        "left-rectangles",
        "Each AUC holds until the next horizon",
        "each AUC is held until the next horizon, with no trapezoid",
        "Rectangles in place of trapezoids: a proper weighting, in which the last horizon has no weight.",
        grid_weights=lambda grid: [*gaps(grid), 0],
    ),
    convention(
        "right-rectangles",
        "Each AUC holds since the previous horizon",
        "each AUC is applied to the whole interval before it, with no trapezoid",
        "Rectangles in place of trapezoids: a proper weighting, in which the first horizon has no weight.",
        grid_weights=lambda grid: [0, *gaps(grid)],
    ),
    fault(
        "area-not-divided",
        "The area is not divided",
        "the area is not divided by the total weight",
        "The area under the curve grows with the length of the range and with the unit of time. Only after "
        "division by the total weight is it an average of AUCs.",
        divisor=lambda grid: 1,
    ),
    fault(
        "divided-by-last-horizon",
        "The area is divided by the last horizon",
        "the area is divided by the last horizon, as if the grid began at 0",
        "The area starts at the first horizon and the divisor at 0, so a constant curve does not integrate "
        "to itself.",
        divisor=lambda grid: max(grid.horizons),
    ),
    fault(
        "divided-by-length",
        "A weighted area is divided by the grid's length",
        "the weighted area is divided by the length of the range, not by the total weight",
        "The length is the total weight only when the weighting is uniform. With any other, rescaling the "
        "weights changes the result.",
        divisor=lambda grid: max(grid.horizons) - min(grid.horizons),
        needs=("events",),
    ),
    fault(
        "unsorted-grid",
        "The grid is not sorted",
        "the horizons are integrated in the order given, unsorted",
        "A step back in time has a negative width, so some AUCs get negative weights, and the result can "
        "leave the range of the curve.",
        sorts_grid=False,
        on_paper=False,
    ),
    fault(
        "undefined-horizons-skipped",
        "Undefined horizons are skipped",
        "a horizon with no AUC is skipped",
        "The result then covers another range than the one asked for, and nothing says so.",
        skips_undefined=True,
    ),
    fault(
        "horizons-sorted",
        "The horizons are sorted, and nothing else is",
        "the horizons are sorted, while the score columns stay where they were",
        "The answers come back in ascending order of horizon, not in the order asked. With one score column "
        "for each horizon, a horizon is also judged on another's column. Sorted horizons are unaffected.",
        targets=WITH_INTEGRAL,
        pair_columns=lambda horizons: [(h, column) for column, h in enumerate(ascending(horizons))],
        needs=("horizons",),
        on_paper=False,
    ),
    fault(
        "answers-sorted",
        "The answers come back sorted",
        "the answers come back in ascending order of horizon",
        "Each horizon keeps its own score column, but the answers no longer line up with the horizons given.",
        targets=COHORTS,
        pair_columns=lambda horizons: [(h, h) for h in ascending(horizons)],
        needs=("matrix",),
        on_paper=False,
    ),
    fault(
        "first-column-only",
        "Only the first score column is used",
        "the first horizon's scores are used at every horizon",
        "Predicted risks can change order from one horizon to the next, so each needs its own column.",
        targets=WITH_INTEGRAL,
        pair_columns=lambda horizons: [(h, 0) for h in range(len(horizons))],
        needs=("matrix",),
    ),
)
