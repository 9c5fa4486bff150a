"""Pictures of one horizon: the ROC curve, the weights and the grid of pairs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection

from tdauc.numeric import Array, Number, show
from tdauc.presentation.display import decimals
from tdauc.presentation.pairs import ExplainedSubject, Pair
from tdauc.presentation.plots.canvas import (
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

RESOLUTION = 100  # markers closer than this share of the picture would only cover each other


def roc(
    sensitivity: Array, specificity: Array, auc: Number, label: str | None, ax: Axes | None, **style: Any
) -> Axes:
    ax, area = prepared(ax, SQUARE), f"AUC {decimals(auc, 3)}"
    if not series_on(ax):
        ax.plot([0, 1], [0, 1], **GUIDE)
    add_series(
        ax, 1 - specificity, sensitivity, f"{label} ({area})" if label else area, marked=False, **style
    )
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.set(xlabel="1 − specificity", ylabel="Sensitivity")
    add_legend(ax)
    return ax


def weights(
    x: Array,
    groups: tuple[Array, Array],
    end: Number,
    ax: Axes | None,
    *,
    label: str | None = None,
    unit: str | None = None,
    **style: Any,
) -> Axes:
    """The cases' and the controls' weights by observed time, or by score if there is no `end`."""
    ax, timed = prepared(ax), end is not None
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
        ax.axvline(float(end), **GUIDE)
    ax.update_datalim([(0, 0)], updatex=False)
    ax.autoscale_view()
    name_x_axis(ax, "Observed time" if timed else "Score", unit)
    ax.set_ylabel(f"Weight at τ = {show(end)}" if timed else "Weight")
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
    pairs: Sequence[Pair], auc: Number, ax: Axes | None, *, label: str | None = None, color: Any = COLOURS[0]
) -> Axes:
    """A cell for each case–control pair, a high and b wide. The shaded share of the square is the AUC.

    A cell is shaded if its case scores higher, and half shaded for a tie. With the highest scores first,
    the edge of the shading traces the ROC curve.
    """
    ax = prepared(ax, SQUARE)
    rows = _strips(ax.yaxis, [pair.case for pair in pairs], "case_weight")
    columns = _strips(ax.xaxis, [pair.control for pair in pairs], "control_weight")
    cells, shaded = [], []
    for pair in pairs:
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
    share = f"share = AUC = {_brief(auc)}"
    ax.set_title(f"{literal(label)}: shaded {share}" if label else f"Shaded {share}", fontsize="medium")
    return ax


def _strips(axis: Axis, subjects: list[ExplainedSubject], weight: str) -> dict[int, tuple[float, float]]:
    """Where each subject's strip begins and ends along an axis, which gets their scores as labels."""
    ranked = sorted(dict.fromkeys(subjects), key=lambda subject: subject.score, reverse=True)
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
