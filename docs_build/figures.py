"""The figures that are drawn with matplotlib, and the frame around any picture."""

import io
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from markdown import markdown

matplotlib.use("svg")

from matplotlib import pyplot
from matplotlib.axes import Axes

__all__ = ["chart", "embedded", "figure", "paths"]

matplotlib.rcParams.update({
    "figure.figsize": (5.4, 3.4),
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": matplotlib.cycler(color=["#0072b2", "#d55e00", "#009e73", "#cc79a7"]),
    "legend.frameon": False,
    "svg.hashsalt": "tdauc",
})  # fmt: skip
STATES = {"well": {"color": "C0"}, "ill": {"color": "C1", "linewidth": 5, "solid_capstyle": "butt"}}
ENDINGS = {
    "dead": {"label": "dead", "marker": "X", "markersize": 8},
    "": {"label": "censored", "marker": "o", "markerfacecolor": "white"},
}


def figure(picture: Axes | str, caption: str) -> str:
    """A drawing or a plot, with its caption."""
    if isinstance(picture, Axes):
        svg = io.BytesIO()
        picture.figure.savefig(svg, transparent=True, bbox_inches="tight", metadata={"Date": None})
        pyplot.close(picture.figure)
        address = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
        picture = f'<img class="plot" src="{address}" alt="{escape(caption)}">'
    return f"<figure>{picture}<figcaption>{markdown(caption)}</figcaption></figure>"


def embedded(name: str, title: str) -> str:
    """A page that an example has written, in a frame."""
    page = escape(Path(name).read_text(encoding="utf-8")).replace("\n", "&#10;")
    return f'<iframe class="embedded" title="{title}" sandbox srcdoc="{page}"></iframe>'


def chart(x: Any, lines: Mapping[str, Any], xlabel: str, ylabel: str, **style: Any) -> Axes:
    """A line for each label. The one labelled "truth" is dashed."""
    _, ax = pyplot.subplots()
    for label, values in lines.items():
        look = {"color": "black", "linestyle": "--"} if label == "truth" else style
        ax.plot(np.array(x, dtype=float), np.array(values, dtype=float), label=label, **look)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.legend()
    return ax


def paths(rows: list[tuple[Any, ...]], score: Mapping[str, Any], horizon: float) -> Axes:
    """Illness–death histories: a thin line while well, and a thick one while ill."""
    _, ax = pyplot.subplots()
    for id, start, stop, state, to in rows:
        y = f"{id}, score {score[id]}"
        ax.plot([start, stop], [y, y], label=state, **STATES[state])
        if ending := ENDINGS.get(to):
            ax.plot([stop], [y], color="black", linestyle="", **ending)
    ax.axvline(horizon, color="black", linestyle="--", linewidth=1, label="horizon")
    ax.set(xlabel="Time", xlim=0)
    ax.invert_yaxis()
    handles = {line.get_label(): line for line in ax.lines}
    ax.legend(handles=handles.values(), ncols=5, loc="lower center", bbox_to_anchor=(0.4, 1), columnspacing=1)
    return ax
