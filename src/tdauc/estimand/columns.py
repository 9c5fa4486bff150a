"""Records of per-subject arrays. Each field is declared once, and every operation here finds it."""

from collections.abc import Callable, Iterator
from dataclasses import Field, dataclass, fields, replace
from typing import Any, Self

import numpy as np

from tdauc.numeric import Array

# For a field's metadata. Without any, an array holds the engine's numbers.
CODES = {"codes": True}  # integers or booleans in both engines
BY_HORIZON = {"by_horizon": True}  # a first, leading axis runs over horizons


@dataclass(frozen=True, eq=False)
class Columns:
    """The last axis of every array runs over subjects."""

    def _arrays(self) -> Iterator[tuple[Field[Any], Array]]:
        return ((f, value) for f in fields(self) if isinstance(value := getattr(self, f.name), np.ndarray))

    def take(self, subjects: Array) -> Self:
        return replace(self, **{f.name: column.take(subjects, axis=-1) for f, column in self._arrays()})

    def only(self, horizons: Any) -> Self:
        varying = ((f, column) for f, column in self._arrays() if "by_horizon" in f.metadata)
        return replace(self, **{f.name: column[horizons] for f, column in varying if column.ndim == 2})

    def converted(self, convert: Callable[[Array], Array]) -> Self:
        """In the other engine's numbers."""
        changes: dict[str, Any] = {f.name: convert(c) for f, c in self._arrays() if "codes" not in f.metadata}
        nested = {name: value for name, value in vars(self).items() if isinstance(value, Columns)}
        return replace(self, **changes, **{name: value.converted(convert) for name, value in nested.items()})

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
