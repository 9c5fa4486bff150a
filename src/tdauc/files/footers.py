"""A spreadsheet's last rows of totals or extremes would pass for subjects. Words or sums give them away."""

from collections.abc import Collection, Mapping

import numpy as np

from tdauc.files.sheet import Sheet
from tdauc.messages import Message
from tdauc.numeric import Array

WORDS = {"min", "max", "minimum", "maximum", "mean", "median", "average", "total", "totals", "sum", "count"}
FEWEST, MOST_FOOTERS = 5, 6  # fewer numbers could add up to the next by chance
ROUNDING = 0.0501  # a mean may be saved as it was shown, to one decimal


def footer_word(sheet: Sheet) -> str | None:
    """A word for a summary that is in the last row, and is no ordinary value of some column."""
    words = (cell for cell in sheet.bottom if cell.lower().strip(" :.") in WORDS)
    return next((word for word in words if sum(word in row for row in sheet.top) < 2), None)


@np.errstate(over="ignore", invalid="ignore")
def footer(columns: Mapping[str, Array], labels: Collection[str]) -> tuple[int, Message] | None:
    """The first row that sums up those above it, and how. The word beside it could be in any language."""
    numeric = {name: x.astype(float, copy=False) for name, x in columns.items() if x.dtype.kind in "ifO"}
    size = max(map(len, numeric.values()), default=0)
    for row in range(max(FEWEST, size - MOST_FOOTERS), size):
        pairs = [(values[:row], values[row]) for values in numeric.values()]
        if sum(abs(x.sum() - last) < 1e-4 * abs(last) and sum(x != 0) >= FEWEST for x, last in pairs) > 1:
            return row, Message("totals")
        for name, (codes, last) in zip(numeric, pairs, strict=True):
            if name in labels and last % 1 and abs(last - codes.mean()) <= ROUNDING and not any(codes % 1):
                return row, Message("mean-of", column=repr(name))
        for word, extreme in ("least", np.min), ("greatest", np.max):
            # A subject may share the extremes of coarse columns, or repeat a row that has them all.
            if all(last == extreme(x) for x, last in pairs):
                fine = sum(len(np.unique(x)) > 2 * FEWEST for x, _ in pairs)
                if fine > 1 and not np.all([x == last for x, last in pairs], axis=0).any():
                    return row, Message("extremes", which=word)
    return None
