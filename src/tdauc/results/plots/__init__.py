"""Pictures of results. Each draws on `ax`, or on a new figure, and returns the axes.

Drawing again on the same axes adds a model in the next colour, line style and marker.
"""

from importlib.util import find_spec

if find_spec("matplotlib") is None:
    raise ModuleNotFoundError(
        'Pictures need matplotlib. Run pip install matplotlib, or pip install ".[plot]" in tdauc\'s folder.',
        name="matplotlib",
    )

from tdauc.results.plots.curves import by_horizon, by_landmark, difference
from tdauc.results.plots.snapshots import pair_grid, roc, weights

__all__ = ["by_horizon", "by_landmark", "difference", "pair_grid", "roc", "weights"]
