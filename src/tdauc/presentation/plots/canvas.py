"""What all the pictures share: their axes, colours and legend."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes and markers serve in grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
DASHES = ("-", (0, (5, 2)), (0, (6, 1.5, 1.5, 1.5)), (0, (1.5, 1.5)))
MARKERS = "os^Dv"
GUIDE: dict[str, Any] = {"color": "0.6", "linewidth": 0.8, "linestyle": (0, (1, 2)), "zorder": 0}
WIDE, SQUARE = (5.6, 3.9), (4.4, 4.2)  # inches
LETTERS = 15  # of a legend, to the inch
_SERIES = "tdauc-series"


def prepared(ax: Axes | None, size: tuple[float, float] = WIDE) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=size, layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def width_of(ax: Axes) -> float:
    """In inches."""
    return ax.bbox.width / ax.figure.dpi


def literal(text: object) -> str:
    """A user's text, so that matplotlib reads no formula in $…$ and hides nothing that begins with _."""
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" * escaped.startswith("_") + escaped


def name_x_axis(ax: Axes, name: str, unit: str | None) -> None:
    """A unit that an earlier series gave is kept."""
    if unit or not ax.get_xlabel():
        ax.set_xlabel(f"{name} ({literal(unit)})" if unit else name)


def series_on(ax: Axes) -> list[Line2D]:
    return [line for line in ax.lines if (line.get_gid() or "").startswith(_SERIES)]


def add_series(ax: Axes, x: Any, y: Any, label: str | None, *, marked: bool, **style: Any) -> Line2D:
    """Draw a line unlike those already there. `style` is matplotlib's, and has the last word."""
    turn = len(series_on(ax))
    (line,) = ax.plot(
        x,
        y,
        color=COLOURS[turn % len(COLOURS)],
        linestyle=DASHES[turn % len(DASHES)],
        marker=MARKERS[turn % len(MARKERS)] if marked else "",
        markersize=4.5,
        linewidth=1.6,
        label=None if label is None else literal(label),
        gid=f"{_SERIES}-{turn}",
    )
    line.set(**style)
    return line


def add_legend(ax: Axes) -> None:
    """List the labelled series above the axes, where no curve can run into them."""
    if labels := ax.get_legend_handles_labels()[1]:
        room = int(LETTERS * width_of(ax))
        ax.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=max(1, room // (max(map(len, labels)) + 8)),
            borderaxespad=0.2,
            frameon=False,
            fontsize="small",
            handlelength=2.6,
        )
