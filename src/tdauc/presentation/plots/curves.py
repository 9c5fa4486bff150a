"""Estimates over time: by horizon, as a difference between models, and by landmark."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from tdauc.numeric import Array
from tdauc.presentation.plots.at_risk import Axis, lay_out
from tdauc.presentation.plots.canvas import GUIDE, add_legend, add_series, name_x_axis, prepared, series_on

MOST_MARKERS = 25
DODGE = 5 / 72  # inches between the error bars of two series


class Limits(NamedTuple):
    places: Array  # the points that have them
    low: Array
    high: Array
    name: str


class Series(NamedTuple):
    x: Array
    y: Array
    limits: Limits | None
    label: str | None


class Frame(NamedTuple):
    """What the axes say."""

    x: str  # the name of the time axis; or, if there is none, of the one point
    y: str
    null: float | None
    at_risk: Callable[[Array], list[str]] | None  # the counts at any ticks
    unit: str | None
    timed: bool = True


def by_horizon(series: Series, frame: Frame, ax: Axes | None, *, stepped: bool, **style: Any) -> Axes:
    """A line with its limits shaded. Undefined horizons leave gaps."""
    ax, order, limits = _begin(ax, frame), series.x.argsort(), series.limits
    marked = len(order) == 1 or (len(order) <= MOST_MARKERS and not stepped)
    style = ({"drawstyle": "steps-post"} if stepped else {}) | style
    line = add_series(ax, series.x[order], series.y[order], series.label, marked=marked, **style)
    if len(order) == 1:
        _dodge(ax, line)
    if limits is not None:
        shade(ax, line, series.x, limits, stepped=stepped and len(limits.places) == len(order))
    return _finish(ax, line, series, frame)


def with_bars(several: Sequence[Series], frame: Frame, ax: Axes | None, **style: Any) -> Axes:
    """Lines whose points are separate populations, so that each has a bar and nothing is shaded."""
    ax = _begin(ax, frame)
    for series in several:
        line = add_series(ax, series.x, series.y, series.label, marked=True, **style)
        _dodge(ax, line)
        if series.limits is not None:
            bars(ax, line, series.x, series.limits.low, series.limits.high)
    return _finish(ax, line, series, frame)


def _begin(ax: Axes | None, frame: Frame) -> Axes:
    ax = prepared(ax)
    if not series_on(ax) and frame.null is not None:
        ax.axhline(frame.null, **GUIDE)
    return ax


def _finish(ax: Axes, line: Line2D, series: Series, frame: Frame) -> Axes:
    if series.limits is not None or not ax.get_ylabel():
        ax.set_ylabel(f"{frame.y}\n({series.limits.name})" if series.limits else frame.y)
    if frame.timed:
        name_x_axis(ax, frame.x, frame.unit)
        lay_out(ax, line, Axis(series.x, frame.at_risk))
    else:
        ax.set_xticks([0], [frame.x])
    add_legend(ax)
    return ax


def _dodge(ax: Axes, line: Line2D) -> None:
    """Move a series a little to one side, so that its bars do not hide the earlier ones."""
    turn = len(series_on(ax)) - 1
    steps = (turn + 1) // 2 * (1 if turn % 2 else -1)
    line.set_transform(ax.transData + ScaledTranslation(steps * DODGE, 0, ax.figure.dpi_scale_trans))


def bars(ax: Axes, line: Line2D, x: Array, low: Array, high: Array) -> None:
    if (there := ~np.isnan(low)).any():
        drawn = ax.vlines(x[there], low[there], high[there], color=line.get_color(), linewidth=1.2)
        drawn.set_transform(line.get_transform())


def shade(ax: Axes, line: Line2D, horizons: Array, limits: Limits, *, stepped: bool) -> None:
    order = horizons[limits.places].argsort()
    x, low, high = horizons[limits.places][order], limits.low[order], limits.high[order]
    colour = line.get_color()
    ax.fill_between(x, low, high, step="post" if stepped else None, color=colour, alpha=0.16, linewidth=0)
    # A horizon with no neighbour has no width to shade.
    missing = np.pad(np.isnan(low), 1, constant_values=True)
    alone = missing[:-2] & missing[2:]
    bars(ax, line, x[alone], low[alone], high[alone])
