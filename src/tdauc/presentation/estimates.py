"""Estimates with their uncertainty, as the columns of a table and of JSON."""

from collections.abc import Iterable
from typing import NamedTuple

from tdauc.numeric import Array, is_nan, show
from tdauc.presentation.display import Cells, Columns, exactly, in_full, jsonable_column, with_uncertainty


class Figures(NamedTuple):
    """One entry a row, with NaN for what is missing."""

    values: Array
    errors: Array
    low: Array
    high: Array

    @property
    def exact(self) -> bool:
        return bool(self.values.dtype == object)

    def cells(self, label: str, rows: Iterable[int], interval: str = "95% interval") -> Cells:
        rows = list(rows)
        estimates, errors, intervals = zip(
            *(with_uncertainty(*(c[k] for c in self)) for k in rows), strict=True
        )
        fractions = {"Exactly": [exactly(self.values[k]) for k in rows]} if self.exact else {}
        return {label: estimates, **fractions, "SE": errors, interval: intervals}

    def columns(self, key: str) -> Columns:
        values, *others = map(jsonable_column, self)
        fractions = {"exact": [None if is_nan(v) else in_full(v) for v in self.values]} if self.exact else {}
        return {key: values, **fractions, **dict(zip(("standard_error", "low", "high"), others, strict=True))}


def horizon_cells(keys: dict[str, Array], rows: Iterable[int]) -> Cells:
    """What tells the rows apart: a horizon, a range of them, a point, or nothing."""
    if "start" in keys and "horizon" not in keys:
        return {"Horizon": [f"{show(keys['start'][k])} to {show(keys['stop'][k])}" for k in rows]}
    names = (name for name in keys if name not in ("start", "stop"))
    return {name.replace("_", " ").capitalize(): [show(keys[name][k]) for k in rows] for name in names}


def count_cells(counts: dict[str, Array], rows: Iterable[int]) -> Cells:
    return {
        name.capitalize().replace("_", " "): [f"{column[k]:,}" for k in rows]
        for name, column in counts.items()
    }
