"""Estimates over time: by horizon, as a difference between models, and by landmark."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from tdauc.estimand.numbers import Array, show
from tdauc.results.auc import CurveResult
from tdauc.results.comparison import Comparison
from tdauc.results.estimates import Estimates
from tdauc.results.horizons import HorizonResult
from tdauc.results.landmarks import LandmarkResult
from tdauc.results.plots.at_risk import Axis, followed_past, lay_out
from tdauc.results.plots.canvas import GUIDE, add_legend, add_series, name_x_axis, prepared, series_on
from tdauc.results.plots.uncertainty import Limits, limits_of

if TYPE_CHECKING:
    from tdauc.results.bootstrap import Bootstrap

MOST_MARKERS = 25
DODGE = 5 / 72  # inches between the error bars of two series
NAMES = {
    "brier": "Brier score",
    "incident": "Incident AUC",
    "incident-window": "Incident AUC",
    "concordance": "Concordance",
}


def by_horizon(
    result: Estimates,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    interval: str | Bootstrap | None = "band",
    level: float = 0.95,
    at_risk: bool = True,
    unit: str | None = None,
    **style: Any,
) -> Axes:
    """The estimates by horizon. Undefined horizons leave gaps.

    Args:
        result: What to draw.
        ax: Where to draw it.
        label: The model's name in the legend.
        interval: "band" to cover all the horizons at once, "pointwise", the result's own bootstrap, or
            None. A long curve has its limits at up to 300 horizons. Where the printed result would show
            no standard errors, there are none.
        level: The confidence level.
        at_risk: Whether to give the numbers still followed, beneath the axis.
        unit: The unit of time, such as "months".
        **style: Properties of the line, such as `color`.
    """
    limits = limits_of(result, interval, level)
    ax, request, paired = prepared(ax), result._request, isinstance(result, Comparison)
    source = result._first if isinstance(result, Comparison) else result
    timed = isinstance(source, HorizonResult) and request.estimand.measure != "binary"
    horizons = request.horizons.astype(float) if timed else np.zeros(1)
    order, stepped = horizons.argsort(), isinstance(source, CurveResult)
    if not series_on(ax) and (paired or request.estimand.measure != "brier"):
        ax.axhline(0 if paired else 0.5, **GUIDE)
    line = add_series(
        ax,
        horizons[order],
        result._values.astype(float)[order],
        label,
        marked=len(order) == 1 or (len(order) <= MOST_MARKERS and not stepped),
        **({"drawstyle": "steps-post"} if stepped else {}) | style,
    )
    if len(order) == 1:
        _dodge(ax, line)
    if limits is not None:
        _shade(ax, line, horizons, limits, stepped=stepped and len(limits.places) == len(order))
    name = NAMES.get(request.estimand.measure, "AUC")
    name += " difference" * paired
    if limits is not None or not ax.get_ylabel():
        ax.set_ylabel(f"{name}\n({limits.name})" if limits else name)
    if timed:
        landmark = request.estimand.landmark
        name_x_axis(ax, f"Horizon after {show(landmark)}" if landmark else "Horizon", unit)
        lay_out(ax, line, Axis(horizons, partial(followed_past, request) if at_risk else None))
    else:
        ax.set_xticks(
            [0],
            [f"Integrated over {source._row_names()[0]}"] if source.estimand.measure != "binary" else [""],
        )
    add_legend(ax)
    return ax


def difference(comparison: Comparison, *, ax: Axes | None = None, **options: Any) -> Axes:
    """The difference between two models by horizon, around a line at zero. See `by_horizon` for options."""
    return by_horizon(comparison, ax=ax, **options)


def by_landmark(
    result: LandmarkResult,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    level: float = 0.95,
    at_risk: bool = True,
    unit: str | None = None,
    **style: Any,
) -> Axes:
    """The AUC by landmark, with a line a horizon and pointwise intervals. See `by_horizon` for options."""
    results = sorted(result.results, key=lambda one: one.estimand.landmark)
    limits = [limits_of(one, "pointwise", level) for one in results]
    landmarks = np.array([one.estimand.landmark for one in results], dtype=float)
    sizes = {float(one.estimand.landmark): f"{one._request.cohort.size:,}" for one in results}
    ax, horizons = prepared(ax), results[0]._request.horizons
    if not series_on(ax):
        ax.axhline(0.5, **GUIDE)
    for k, horizon in enumerate(horizons):
        name = f"{label}, horizon {show(horizon)}" if label else f"Horizon {show(horizon)}"
        values = [float(one._values[k]) for one in results]
        line = add_series(ax, landmarks, values, name, marked=True, **style)
        _dodge(ax, line)
        _bars(ax, line, landmarks, *np.array([_at(k, one) for one in limits]).T)
    name_x_axis(ax, "Landmark", unit)
    ax.set_ylabel(next((f"AUC\n({one.name})" for one in limits if one), "AUC"))
    lay_out(ax, line, Axis(landmarks, (lambda ticks: [sizes.get(t, "") for t in ticks]) if at_risk else None))
    add_legend(ax)
    return ax


def _at(k: int, limits: Limits | None) -> tuple[float, float]:
    if limits is None or k not in limits.places:
        return np.nan, np.nan
    return limits.low[limits.places == k][0], limits.high[limits.places == k][0]


def _dodge(ax: Axes, line: Line2D) -> None:
    """Move a series a little to one side, so that its bars do not hide the earlier ones."""
    turn = len(series_on(ax)) - 1
    steps = (turn + 1) // 2 * (1 if turn % 2 else -1)
    line.set_transform(ax.transData + ScaledTranslation(steps * DODGE, 0, ax.figure.dpi_scale_trans))


def _bars(ax: Axes, line: Line2D, x: Array, low: Array, high: Array) -> None:
    if (there := ~np.isnan(low)).any():
        bars = ax.vlines(x[there], low[there], high[there], color=line.get_color(), linewidth=1.2)
        bars.set_transform(line.get_transform())


def _shade(ax: Axes, line: Line2D, horizons: Array, limits: Limits, *, stepped: bool) -> None:
    order = horizons[limits.places].argsort()
    x, low, high = horizons[limits.places][order], limits.low[order], limits.high[order]
    colour = line.get_color()
    ax.fill_between(x, low, high, step="post" if stepped else None, color=colour, alpha=0.16, linewidth=0)
    # A horizon with no neighbour has no width to shade.
    missing = np.pad(np.isnan(low), 1, constant_values=True)
    alone = missing[:-2] & missing[2:]
    _bars(ax, line, x[alone], low[alone], high[alone])
