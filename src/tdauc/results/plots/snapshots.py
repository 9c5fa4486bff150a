"""Pictures of one horizon: the ROC curve, the weights and the grid of pairs."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection

from tdauc.estimand.numbers import Array, Number, show
from tdauc.results.display import decimals
from tdauc.results.horizons import HorizonResult
from tdauc.results.plots.canvas import (
    COLOURS,
    GUIDE,
    SQUARE,
    add_legend,
    add_series,
    literal,
    name_x_axis,
    prepared,
    series_on,
)
from tdauc.results.roc import ROC

if TYPE_CHECKING:
    from tdauc.results.explanation import ExplainedSubject, Explanation

RESOLUTION = 100  # markers closer than this share of the picture would only cover each other


def roc(curve: ROC, *, ax: Axes | None = None, label: str | None = None, **style: Any) -> Axes:
    """Sensitivity against 1 − specificity, with the area in the legend. `style` goes to the line."""
    ax, area = prepared(ax, SQUARE), f"AUC {decimals(curve.auc, 3)}"
    if not series_on(ax):
        ax.plot([0, 1], [0, 1], **GUIDE)
    if label is None and curve._result.estimand.measure != "binary":
        label = f"Horizon {show(curve.horizon)}"
    x, y = 1 - curve.specificity.astype(float), curve.sensitivity.astype(float)
    add_series(ax, x, y, f"{label} ({area})" if label else area, marked=False, **style)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.set(xlabel="1 − specificity", ylabel="Sensitivity")
    add_legend(ax, "lower right")
    return ax


def weights(
    result: HorizonResult,
    horizon: Any = None,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    unit: str | None = None,
    **style: Any,
) -> Axes:
    """Each case's and each control's weight against their observed time, or their score if there is none."""
    k, request = result._find(horizon), result._request
    groups = result._engine.weights(result._fit, result._place(k))
    ax, timed = prepared(ax), request.estimand.measure != "binary"
    x = (request.cohort.time if timed else request.cohort.score).astype(float)
    looks = (
        {"marker": "o", "markersize": 3, "zorder": 3},
        {"marker": "s", "markersize": 6, "fillstyle": "none"},
    )
    for name, look, group in zip(("cases", "controls"), looks, groups, strict=True):
        y = np.asarray(group, dtype=float)
        points = _distinct(np.array([x[y > 0], y[y > 0]]))
        words = f"{label}, {name}" if label else name.capitalize()
        add_series(
            ax,
            points[0],
            points[1],
            words,
            marked=True,
            **{"linestyle": "", "markeredgewidth": 0.6} | look | style,
        )
    if timed:
        ax.axvline(float(request.ends[k]), **GUIDE)
    ax.update_datalim([(0, 0)], updatex=False)
    ax.autoscale_view()
    name_x_axis(ax, "Observed time" if timed else "Score", unit)
    ax.set_ylabel(f"Weight at τ = {show(request.ends[k])}" if timed else "Weight")
    add_legend(ax)
    return ax


def _distinct(points: Array) -> Array:
    """One point for each cell of a fine grid, which keeps every outlier however large the cohort."""
    points = points.compress(np.isfinite(points[0]), axis=1)
    if points.shape[1] <= 10 * RESOLUTION:
        return points
    spread = np.ptp(points, axis=1, keepdims=True)
    cells = np.rint(RESOLUTION * (points - points.min(axis=1, keepdims=True)) / np.where(spread, spread, 1))
    return np.asarray(points[:, np.unique(cells[0] * (RESOLUTION + 1) + cells[1], return_index=True)[1]])


def pair_grid(
    explanation: Explanation, *, ax: Axes | None = None, label: str | None = None, color: Any = COLOURS[0]
) -> Axes:
    """A cell for each case–control pair, a high and b wide. The shaded share of the square is the AUC.

    A cell is shaded if its case scores higher, and half shaded for a tie. With the highest scores first,
    the edge of the shading traces the ROC curve.
    """
    ax = prepared(ax, SQUARE)
    rows = _strips(ax.yaxis, explanation.cases, "case_weight")
    columns = _strips(ax.xaxis, explanation.controls, "control_weight")
    cells, shaded = [], []
    for pair in explanation.pairs:
        (left, right), (bottom, top) = columns[pair.control.row], rows[pair.case.row]
        cells.append([(left, bottom), (right, bottom), (right, top), (left, top)])
        if pair.credit:
            shaded.append(cells[-1] if pair.credit == 1 else cells[-1][:3])
    ax.add_collection(PolyCollection(shaded, facecolors=color, alpha=0.55, linewidths=0))
    ax.add_collection(PolyCollection(cells, facecolors="none", edgecolors="0.2", linewidths=0.6))
    ax.spines[:].set_visible(True)
    ax.tick_params(length=0, labelsize="small")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.set(xlabel="Controls, by score (width: weight b)", ylabel="Cases, by score (height: weight a)")
    share = f"share = AUC = {_brief(explanation.estimate)}"
    ax.set_title(f"{literal(label)}: shaded {share}" if label else f"Shaded {share}", fontsize="medium")
    return ax


def _strips(axis: Axis, subjects: list[ExplainedSubject], weight: str) -> dict[int, tuple[float, float]]:
    """Where each subject's strip begins and ends along an axis, which gets their scores as labels."""
    ranked = sorted(subjects, key=lambda subject: subject.score, reverse=True)
    sizes = [getattr(subject, weight) for subject in ranked]
    edges = np.cumsum([0, *map(float, sizes)]) / float(sum(sizes))
    names = [f"{float(subject.score):.4g}" for subject in ranked]
    roomy = np.diff(edges).min() > 0.12
    if roomy:
        letter = "a" if weight == "case_weight" else "b"
        names = [f"{name}\n{letter} = {_brief(size)}" for name, size in zip(names, sizes, strict=True)]
    step = 1 + len(names) // 26
    upright = weight == "control_weight" and not roomy
    axis.set_ticks(((edges[:-1] + edges[1:]) / 2)[::step], names[::step], rotation=90 * upright)
    return {subject.row: (edges[at], edges[at + 1]) for at, subject in enumerate(ranked)}


def _brief(value: Number) -> str:
    return str(value) if getattr(value, "denominator", 1000) < 1000 else decimals(value, 3)
