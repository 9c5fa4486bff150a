"""A spreadsheet's last row of totals or means would pass for a subject. Its arithmetic gives it away."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.files.sheet import listed

FEWEST_SUMMED = 5  # fewer numbers could add up to the next by chance
HALF_A_DECIMAL = 0.0501  # a mean may be saved as it was shown, to one decimal


def footer(columns: Mapping[str, NDArray[Any]], labels: Collection[str]) -> str | None:
    """What the last row holds, if it is no subject. Any word beside it could be in any language."""
    numeric = {name: column.astype(float) for name, column in columns.items() if column.dtype.kind in "ifO"}
    with np.errstate(over="ignore"):
        summed = [name for name, values in numeric.items() if _ends_in_its_sum(values)]
        averaged = [name for name in labels if name in numeric and _codes_end_in_their_mean(numeric[name])]
    if len(summed) > 1:
        return f"the totals of columns {listed(summed)}"
    return f"the mean of column {listed(averaged[:1])}" if averaged else None


def _ends_in_its_sum(values: NDArray[np.float64]) -> bool:
    above, last = values[:-1], values[-1]
    enough = np.count_nonzero(above) >= FEWEST_SUMMED
    return bool(enough and abs(last) > 0 and math.isclose(last, np.nansum(above), rel_tol=1e-4))


def _codes_end_in_their_mean(values: NDArray[np.float64]) -> bool:
    above, last = values[:-1], values[-1]
    if len(above) < FEWEST_SUMMED or last.is_integer():
        return False
    return bool(np.all(above == np.trunc(above)) and abs(last - above.mean()) <= HALF_A_DECIMAL)
