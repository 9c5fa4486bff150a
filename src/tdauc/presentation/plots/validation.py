"""The calibration plot and the decision curve."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from tdauc.numeric import Array
from tdauc.presentation.plots.canvas import GUIDE, SQUARE, add_legend, add_series, prepared, series_on
from tdauc.presentation.plots.curves import Series, bars, shade


def calibration(curve: Series, groups: Series, risks: Array, ax: Axes | None, **style: Any) -> Axes:
    """The smooth curve with its band and the groups with their intervals, above a histogram of the risks."""
    ax, first = prepared(ax, SQUARE), ax is None or not series_on(ax)
    if first:
        ax.plot([0, 1], [0, 1], **GUIDE)
    line = add_series(ax, curve.x, curve.y, curve.label, marked=False, **style)
    ax.plot(groups.x, groups.y, "o", color=line.get_color(), markersize=3.5)
    heights = [curve.x, curve.y, groups.x, groups.y]
    if curve.limits is not None:
        shade(ax, line, curve.x, curve.limits, stepped=False)
        heights.append(curve.limits.high)
    if groups.limits is not None:
        bars(ax, line, groups.x, groups.limits.low, groups.limits.high)
        heights.append(groups.limits.high)
    top = max(
        min(1, 1.05 * np.nanmax(np.concatenate(heights), initial=0.01)), 0 if first else ax.get_xlim()[1]
    )
    counts, edges = np.histogram(risks, 50, (0, top))
    ax.stairs(
        0.07 * counts / counts.max(initial=1), edges, color=line.get_color(), alpha=0.3, fill=True,
        transform=ax.get_xaxis_transform(), zorder=0,
    )  # fmt: skip
    observed = "Observed risk" + (f"\n({curve.limits.name})" if curve.limits else "")
    ax.set(xlim=(0, top), ylim=(-0.08 * top, top), xlabel="Predicted risk", ylabel=observed)
    add_legend(ax)
    return ax


def decision(model: Series, treat_all: Array, ax: Axes | None, **style: Any) -> Axes:
    """Net benefit by threshold, beside that of treating everyone and of treating nobody."""
    ax, order = prepared(ax), model.x.argsort()
    if first := not series_on(ax):
        ax.plot(model.x[order], treat_all[order], color="0.55", linewidth=1, label="Treat all")
        ax.axhline(0, color="0.1", linewidth=0.8, label="Treat none")
    line = add_series(
        ax, model.x[order], model.y[order], model.label or "Model", marked=len(order) < 10, **style
    )
    heights = [model.y, treat_all]
    if model.limits is not None:
        shade(ax, line, model.x, model.limits, stepped=False)
        heights.append(model.limits.high)
    # Treating all falls far below zero, where nobody would choose it.
    top = max(1.05 * np.nanmax(np.concatenate(heights), initial=0.01), 0 if first else ax.get_ylim()[1])
    benefit = "Net benefit" + (f"\n({model.limits.name})" if model.limits else "")
    ax.set(ylim=(-0.2 * top, top), xlabel="Threshold of risk", ylabel=benefit)
    add_legend(ax)
    return ax
