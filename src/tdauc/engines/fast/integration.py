"""The weights that turn a curve over horizons into one number."""

from typing import Any

import numpy as np

from tdauc.engines.fast.arithmetic import unit_of
from tdauc.numeric import Array

QUADRATURE_ERROR = 1e-14
DEEPEST_HALVING = 50
MOST_PIECES = 1 << 22


def shares(weights: Array) -> Array:
    scaled = weights / unit_of(weights)
    return np.asarray(scaled / scaled.sum())


def grid_weights(grid: Array, heights: Array) -> Array:
    half_widths = np.diff(grid) / (2 * (grid[-1] - grid[0]))
    return np.asarray((np.append(half_widths, 0) + np.append(0, half_widths)) * heights)


def interval_weights(edges: Array, weight: Any) -> Array:
    low, high = edges[:-1], edges[1:]
    if isinstance(weight, tuple):
        a, b = weight
        return np.asarray((high - low) * ((a + b * low) + (a + b * high)) / 2)
    # Simpson's rule on every piece at once, halving the pieces that have not settled.
    areas, interval = np.zeros(len(low)), np.arange(len(low))
    for halvings in range(DEEPEST_HALVING + 1):
        w = weight(np.linspace(low, high, 5).reshape(-1)).reshape(5, -1)
        coarse = (high - low) * (w[0] + 4 * w[2] + w[4]) / 6
        fine = (high - low) * (w[0] + 4 * w[1] + 2 * w[2] + 4 * w[3] + w[4]) / 12
        done = abs(fine - coarse) <= QUADRATURE_ERROR * (areas.sum() + fine.sum())
        done |= halvings == DEEPEST_HALVING or len(low) > MOST_PIECES
        areas += np.bincount(interval[done], fine[done], len(areas))
        if done.all():
            break
        low, high, interval = low[~done], high[~done], np.tile(interval[~done], 2)
        low, high = np.append(low, (low + high) / 2), np.append((low + high) / 2, high)
    return areas


def increments(incidence: Array) -> Array:
    return np.diff(incidence, prepend=0)


def increments_gradient(incidence: Array, values: Array) -> Array:
    mean = shares(increments(incidence)) @ values
    return np.asarray(-np.diff(values, append=mean) / incidence[-1])
