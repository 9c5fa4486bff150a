"""Records of per-subject arrays. Each field is declared once, and every operation here finds it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from tdauc.numeric import Array

# For a field's metadata. Without any, an array holds the engine's numbers.
CODES = {"codes": True}  # integers or booleans in both engines
BY_HORIZON = {"by_horizon": True}  # a first, leading axis runs over horizons


@dataclass(frozen=True, eq=False)
class Columns:
    """The last axis of every array runs over subjects."""

    def _marked(self, mark: str) -> list[str]:
        return [f.name for f in fields(self) if mark in f.metadata]

    def _changed(self, change: Callable[[Any], Any], names: Iterable[str]) -> Self:
        changed, values = object.__new__(type(self)), vars(self)
        arrays = (name for name in names if isinstance(values[name], np.ndarray))
        vars(changed).update(values, **{name: change(values[name]) for name in arrays})
        return changed

    def take(self, subjects: Array) -> Self:
        return self._changed(lambda column: column.take(subjects, axis=-1), vars(self))

    def only(self, horizons: Any) -> Self:
        return self._changed(lambda c: c[horizons] if c.ndim == 2 else c, self._marked("by_horizon"))

    def repeated(self, count: int) -> Self:
        """Its one horizon, so many times over and in no more memory."""
        return self._changed(
            lambda c: np.broadcast_to(c, (count, c.shape[1])) if c.ndim == 2 else c,
            self._marked("by_horizon"),
        )

    def converted(self, convert: Callable[[Array], Array]) -> Self:
        """In the other engine's numbers."""
        nested = {
            name: value.converted(convert) for name, value in vars(self).items() if isinstance(value, Columns)
        }
        return replace(self._changed(convert, vars(self).keys() - self._marked("codes")), **nested)

    def same_as(self, other: Any) -> bool:
        """Whether they agree in every field that is not declared with `compare=False`."""
        names = [f.name for f in fields(self) if f.compare]
        return type(other) is type(self) and all(same(getattr(self, n), getattr(other, n)) for n in names)


def same(left: Any, right: Any) -> bool:
    if isinstance(left, Columns):
        return left.same_as(right)
    if np.shape(left) != np.shape(right):
        return False
    return bool(np.all((left == right) | ((left != left) & (right != right))))
