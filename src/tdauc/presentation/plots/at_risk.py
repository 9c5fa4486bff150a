"""The ticks of a time axis, and the numbers at risk beneath them."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from tdauc.numeric import Array
from tdauc.presentation.plots.canvas import series_on, width_of

_GID = "tdauc-at-risk"
ROW_HEIGHT = 11  # points
MOST_TIMES = 12  # more are a grid, which round numbers label better
DIGIT = 0.085  # inches


class Axis(NamedTuple):
    """What one series needs of the time axis."""

    times: Array
    at_risk: Callable[[Array], list[str]] | None  # the counts at any ticks


_NEEDS: WeakKeyDictionary[Line2D, Axis] = WeakKeyDictionary()


def lay_out(ax: Axes, line: Line2D, needs: Axis) -> None:
    """Fit the axis to one more series. Series with the same counts share a row."""
    _NEEDS[line] = needs
    drawn = {series: _NEEDS[series] for series in series_on(ax) if series in _NEEDS}
    times = np.unique(np.concatenate([axis.times for axis in drawn.values()]))
    ticks = _ticks(times, width_of(ax), [axis.at_risk for axis in drawn.values() if axis.at_risk])
    margin = 0.05 * (np.ptp(times) or times[0] or 1)
    ax.set_xticks(ticks, [f"{tick:.6g}" for tick in ticks])
    ax.set_xlim(min(times[0], ticks[0]) - margin, times[-1] + margin)
    for text in [text for text in ax.texts if (text.get_gid() or "").startswith(_GID)]:
        text.remove()
    rows = {tuple(axis.at_risk(ticks)): series.get_color() for series, axis in drawn.items() if axis.at_risk}
    for row, (counts, colour) in enumerate(rows.items()):
        cells = [(0, "axes fraction", "At risk", "right", -16)]
        cells += [(tick, "data", count, "center", 0) for tick, count in zip(ticks, counts, strict=True)]
        for column, (x, coordinates, words, side, shift) in enumerate(cells):
            ax.annotate(
                words,
                (x, 0),
                xycoords=(coordinates, ax.xaxis.label),
                xytext=(shift, -5 - ROW_HEIGHT * row),
                textcoords="offset points",
                ha=side,
                va="top",
                fontsize="small",
                color=colour if len(rows) > 1 else "0.25",
                annotation_clip=False,
                gid=f"{_GID}-{row}-{column}",
            )


def _ticks(times: Array, width: float, counts: list[Callable[[Array], list[str]]]) -> Array:
    """A few times themselves, less any whose labels would touch a later one's; or else round numbers."""
    if len(times) <= MOST_TIMES:
        labels = zip([f"{time:.6g}" for time in times], *(count(times) for count in counts), strict=True)
        reach = [DIGIT / width * np.ptp(times) * (max(map(len, texts)) + 0.5) / 2 for texts in labels]
        kept = [len(times) - 1]
        for k in reversed(range(len(times) - 1)):
            if times[k] + reach[k] <= times[kept[0]] - reach[kept[0]]:
                kept.insert(0, k)
        return times[kept]
    ticks = np.array(
        [float(f"{t:.12g}") for t in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*times[[0, -1]])]
    )
    return np.asarray(ticks[(ticks >= max(0, times[0] - 0.1 * np.ptp(times))) & (ticks <= times[-1])])
