"""The integrated AUC: faults in the grid, the quadrature or the curve beneath it."""

import math

import numpy as np

from .correct import integrated
from .faulty_statistics import no_left_limit
from .pieces import auc_curve, ratio, trapezoid, trapezoid_mean


def _sorted_curve(time, status, score, horizons):
    grid = np.sort(horizons)
    return grid, auc_curve(time, status, score, grid)


def area_not_normalised(*data):
    """Never divides by the length of the grid."""
    return trapezoid(*_sorted_curve(*data))


def divides_by_last_horizon(*data):
    """Divides by the last horizon, as if the grid began at 0."""
    grid, curve = _sorted_curve(*data)
    return ratio(trapezoid(grid, curve), grid[-1])


def trapezoid_forgets_half(*data):
    """Halves the first end point's share of the trapezoid but not the last one's."""
    grid, curve = _sorted_curve(*data)
    surplus = np.diff(grid)[-1:].sum() * curve[-1] / 2
    return ratio(trapezoid(grid, curve) + surplus, grid[-1] - grid[0])


def grid_left_unsorted(time, status, score, horizons):
    """Integrates over the horizons in the order given."""
    return trapezoid_mean(horizons, auc_curve(time, status, score, horizons))


def curve_left_unsorted(time, status, score, horizons):
    """Sorts the horizons but not their AUCs."""
    return trapezoid_mean(np.sort(horizons), auc_curve(time, status, score, horizons))


def skips_undefined_horizons(*data):
    """Leaves out the horizons at which the AUC is undefined."""
    grid, curve = _sorted_curve(*data)
    defined = ~np.isnan(curve)
    return trapezoid_mean(grid[defined], curve[defined]) if defined.any() else math.nan


def undefined_counts_as_zero(*data):
    """Replaces an undefined AUC with zero."""
    grid, curve = _sorted_curve(*data)
    return trapezoid_mean(grid, np.nan_to_num(curve))


def integrates_faulty_curve(time, status, score, horizons):
    """Integrates rightly a curve whose cases are weighted by 1/G(Y)."""
    grid = np.sort(horizons)
    return trapezoid_mean(grid, np.array([no_left_limit(time, status, score, h) for h in grid]))


def sorts_callers_horizons(time, status, score, horizons):
    """Returns the right value, but sorts the caller's horizons in place."""
    horizons.sort()
    return integrated(time, status, score, horizons)
