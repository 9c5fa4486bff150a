"""Finds the rows of histories in a frame that may have been sorted since, or that is another one."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.arrays import as_array, column_names, joint_codes
from tdauc.numeric import Array


class MatchedFrame(Mapping[str, Any]):
    """A frame's columns, with a value for each row that `keys` describes.

    Args:
        data: The frame.
        keys: The id, start and stop of each row, with the name of the column that each came from, if any.
    """

    def __init__(self, data: Any, keys: list[tuple[Any, Array]]) -> None:
        self._data, self._names = data, column_names(data)
        self._keys = [(mine, as_array(data[name], "data")) for name, mine in keys if name in self._names]
        self._complete = len(self._keys) == len(keys)
        self._in_order = keys[0][0] not in self._names or all(np.array_equal(*pair) for pair in self._keys)
        self._matched: dict[str, Any] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> Any:
        column = self._data[name]
        if self._in_order:
            return column
        if hasattr(column, "iloc"):  # these keep a categorical type
            column = column.array
        take = getattr(column, "gather", None) or getattr(column, "take", None)
        return self._matched.setdefault(name, (take or as_array(column, name).take)(self._places))

    def check_order(self, value: Any, argument: str) -> None:
        """Refuse a column from elsewhere, if it could follow either of two orders of the rows."""
        if self._in_order or len(self._keys[0][0]) != len(self._keys[0][1]):
            return
        if not any(value is column for column in self._matched.values()):
            raise InputError("two-row-orders", argument)

    @cached_property
    def _places(self) -> Array:
        ids = self._keys[0][0]
        mine, theirs = joint_codes(*self._keys[0])
        if len(absent := np.flatnonzero(~np.isin(mine, theirs))):
            raise InputError("no-row-for-subject", "data", id=ids[absent[0]])
        if np.bincount(theirs).max() == 1:  # a row a subject
            places = np.empty_like(theirs)
            places[theirs] = np.arange(len(theirs))
            return places.take(mine)
        for pair in self._keys[1:]:
            more, their_more = joint_codes(*pair)
            levels = max(more.max(), their_more.max()) + 1
            mine, theirs = joint_codes(mine * levels + more, theirs * levels + their_more)
        order, their_order = mine.argsort(kind="stable"), theirs.argsort(kind="stable")
        if not self._complete or not np.array_equal(mine[order], theirs[their_order]):
            raise InputError("unmatched-rows", "data")
        places = np.empty_like(order)
        places[order] = their_order
        return places
