"""Reads the arguments that hold one value a row, and keeps them in step with each other."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.arrays import as_array, column_names, comparable, factorize, is_missing
from tdauc.inputs.matching import MatchedFrame
from tdauc.inputs.numbers import as_numbers
from tdauc.numeric import Array, Number, greatest, is_symbolic, least, objects

EXACT_ROW_LIMIT = 5_000


class Reader:
    """Checks each column against those read before it.

    A column goes one way: `column` finds it and makes it an array, and then one of `convert`,
    `checked_amounts` and `checked_labels` validates its values.

    Attributes:
        rows: The rows that make up the population, or None for all. Only these are read from then on.
        ids: Each row's subject, where a column may also be a mapping from id.
        representatives: For each row, the one that is read for it, where a subject or a stay has several.
    """

    missing = "missing-value"

    def __init__(self, data: Any = None, *, exact: bool) -> None:
        self.data = data
        self.exact = exact
        self.size: int | None = None
        self.sized_by = ""
        self.rows: Array | None = None
        self.ids: Array | None = None
        self.representatives: Array | None = None
        self.index: tuple[str, Any] | None = None

    def resolve(self, value: Any, argument: str) -> Any:
        """The column that a name stands for. Anything else passes through."""
        if not isinstance(value, str):
            return value
        if self.data is None:
            raise InputError("name-without-data", argument, name=value)
        if value not in (names := column_names(self.data)):
            from difflib import get_close_matches

            nearest = get_close_matches(value, list(map(str, names)), 1, cutoff=0)
            if not nearest:
                raise InputError("data-without-columns", argument, name=value)
            raise InputError("unknown-column", argument, name=value, nearest=nearest[0])
        return self.data[value]

    def names_columns(self, value: Any) -> bool:
        """Whether this is a list of column names."""
        if self.data is None or not isinstance(value, list | tuple) or not value:
            return False
        # A list as long as the data may be a column of labels instead.
        return all(isinstance(name, str) for name in value) and (
            len(value) != self.size or set(value) <= set(column_names(self.data))
        )

    def several(self, value: Any, argument: str) -> list[tuple[str, Any]]:
        """Each column with its name, if the value is a list of column names or a data frame."""
        if self.names_columns(value):
            return [(name, self.resolve(name, argument)) for name in value]
        if hasattr(value, "iloc") and hasattr(value, "columns"):  # pandas, whose names may repeat
            return [(str(name), column) for name, column in value.items()]
        return [(name, value[name]) for name in column_names(value)] if hasattr(value, "columns") else []

    def column_labels(self, value: Any) -> list[Any]:
        """What a matrix calls its columns, if anything."""
        if hasattr(value, "columns"):
            return column_names(value)
        return list(value) if self.names_columns(value) else []

    def column(self, value: Any, argument: str, *, matrix: bool = False) -> Array:
        """The population's values, unconverted. A matrix comes back with a column a subject."""
        if type(value) is not np.ndarray:
            if self.ids is not None and (mapping := self._by_id(value, argument)) is not None:
                return self._looked_up(mapping, argument, matrix)
            if matrix and (columns := self.several(value, argument)):
                self._check_orientation((len(columns[0][1]), len(columns)), argument)
                return np.array(comparable([self.column(column, argument) for _, column in columns]))
            if hasattr(value, "columns") and len(columns := self.several(value, argument)) == 1:
                value = columns[0][1]
            value = self.resolve(value, argument)
            self._check_index(value, argument)
        if type(self.data) is MatchedFrame:
            self.data.check_order(value, argument)
        array = as_array(value, argument)
        if array.ndim != 1:
            array = self._checked_shape(array, value, argument, matrix)
        if len(array) != self.size:
            self.set_size(len(array), argument)
        if self.representatives is not None:
            _check_constant(array, self.representatives, argument)
        return (array if self.rows is None else array[self.rows]).T

    def _checked_shape(self, array: Array, value: Any, argument: str, matrix: bool) -> Array:
        if array.ndim == 2 and matrix:
            self._check_orientation(array.shape, argument)
            return array
        if array.shape[1:] == (1,):
            return array[:, 0]
        if array.ndim:
            raise InputError("array-for-a-column", argument, shape=array.shape)
        raise InputError("scalar-for-a-column", argument, kind=type(value).__name__)

    def _check_orientation(self, shape: tuple[int, ...], argument: str) -> None:
        if shape[0] != self.size == shape[1]:
            raise InputError("transposed", argument, rows=shape[0], columns=shape[1])

    def set_size(self, size: int, argument: str) -> None:
        if self.size is not None:
            raise InputError("lengths-differ", argument, size=size, first=self.sized_by, expected=self.size)
        if self.exact and size > EXACT_ROW_LIMIT:
            raise InputError("too-many-exact-rows", argument, size=size, most=EXACT_ROW_LIMIT)
        self.size, self.sized_by = size, argument

    def _check_index(self, value: Any, argument: str) -> None:
        if (index := _pandas_index(value)) is None:
            return
        if self.index is None:
            self.index = argument, index
        elif len(index) == len(self.index[1]) and not index.equals(self.index[1]):
            raise InputError("indexes-differ", argument, first=self.index[0])

    def _by_id(self, value: Any, argument: str) -> Mapping[Any, Any] | None:
        """The value as a mapping from id, if it is one. So is a pandas object of another length."""
        if isinstance(value, Mapping):
            return value
        index = _pandas_index(value)
        if index is None or not index.is_unique or self.ids is None:
            return None
        if len(index) != self.size:
            return dict(zip(index, value.to_numpy(), strict=True))
        aligned = self.index is not None and index.identical(self.index[1])
        if not aligned and not np.array_equal(index, self.ids) and set(index) == set(self.ids.tolist()):
            raise InputError("by-index-or-by-position", argument)
        return None

    def _looked_up(self, mapping: Mapping[Any, Any], argument: str, matrix: bool) -> Array:
        assert self.ids is not None
        try:
            array = as_array(list(map(mapping.__getitem__, self.ids[self.rows].tolist())), argument)
        except KeyError as error:
            raise InputError("no-value-for-subject", argument, id=error.args[0]) from None
        if array.shape[1:] == (1,) and not matrix:
            array = array[:, 0]
        if array.ndim > 1 + matrix:
            raise InputError("several-values-for-id", argument)
        return array.T

    def row(self, position: int) -> int | None:
        return position if self.rows is None else int(self.rows[position])

    def refuse(self, bad: Array, values: Array, argument: str, code: str, **more: Any) -> None:
        """Raise for the first subject with a bad value."""
        if np.count_nonzero(bad):
            place = tuple(np.argwhere(bad.T)[0])
            raise InputError(code, argument, self.row(int(place[0])), value=values.T[place], **more)

    def convert(self, array: Array, argument: str, *, missing_ok: bool = False, **kind: bool) -> Array:
        """Values that `column` returned, as numbers. Only the order of `ordinal` ones matters."""
        numbers = as_numbers(array, argument, self.row, self.exact, **kind)
        if not missing_ok and array.dtype.kind not in "biu":
            code = "missing-score" if argument in ("score", "risk") else self.missing
            self.refuse(numbers != numbers, array, argument, code)
        return numbers

    def amounts(self, value: Any, argument: str, *, symbolic: bool = False) -> Array:
        """A column of times or weights."""
        return self.checked_amounts(self.column(value, argument), argument, symbolic=symbolic)

    def checked_amounts(self, array: Array, argument: str, *, symbolic: bool = False) -> Array:
        numbers = self.convert(array, argument, symbolic=symbolic, missing_ok=True)
        # NaN counts as both the least and the greatest float, so the two extremes vouch for the rest.
        if numbers.size and not self.exact and 0 <= least(numbers) <= greatest(numbers) < math.inf:
            return numbers
        self.refuse(numbers != numbers, array, argument, self.missing)
        plain = without_symbols(numbers) if symbolic else numbers
        self.refuse(plain < 0, array, argument, "negative-value")
        self.refuse(plain == math.inf, array, argument, "infinite-value")
        return numbers

    def scores(self, value: Any, argument: str) -> Array:
        return self.convert(self.column(value, argument), argument, ordinal=True)

    def labels(self, value: Any, argument: str) -> tuple[list[Any], Array]:
        """The distinct labels of a column, and for each subject the place of theirs."""
        return self.checked_labels(self.column(value, argument), argument)

    def checked_codes(self, array: Array, argument: str) -> Array:
        """Integers that are equal where the labels are, for columns such as ids with very many labels."""
        return array if array.dtype.kind in "iu" else self.checked_labels(array, argument)[1]

    def checked_labels(self, array: Array, argument: str) -> tuple[list[Any], Array]:
        try:
            labels, codes = factorize(array)
        except TypeError:
            raise InputError("not-labels", argument) from None
        if array.dtype.kind not in "biu" and any(missing := list(map(is_missing, labels))):
            self.refuse(np.take(missing, codes), array, argument, self.missing)
        return labels, codes


class _OptionReader(Reader):
    """An option has no rows to point to, or to remove."""

    missing = "missing-option"

    def row(self, position: int) -> None:
        return None


def _check_constant(array: Array, representatives: Array, argument: str) -> None:
    codes = factorize(array.reshape(-1))[1].reshape(len(array), -1)
    if (differs := (codes != codes[representatives]).any(axis=1)).any():
        row = int(differs.argmax())
        raise InputError(
            "varies-within-subject", argument, row, value=array[row], other=array[representatives[row]]
        )


def _pandas_index(value: Any) -> Any:
    index = getattr(value, "index", None)
    return None if callable(index) else index  # a list's `index` is a method


def without_symbols(numbers: Array) -> Array:
    """The numbers with a harmless 1 for each sympy expression, or -1 if sympy knows it to be negative."""
    if numbers.dtype != object:
        return numbers
    plain = ((-1 if v.is_negative else 1) if is_symbolic(v) else v for v in numbers.flat)
    return objects(plain).reshape(numbers.shape)


def read_amounts(value: Any, argument: str, *, exact: bool, symbolic: bool = False) -> tuple[Array, bool]:
    """One or several numbers that are 0 or more, such as horizons; and whether there was just the one."""
    array = as_array(value, argument)
    if array.ndim > 1 or not array.size:
        raise InputError("numbers-needed", argument)
    numbers = _OptionReader(exact=exact).checked_amounts(array.reshape(-1), argument, symbolic=symbolic)
    return numbers, array.ndim == 0


def read_amount(value: Any, argument: str, *, exact: bool) -> Number:
    numbers, single = read_amounts(value, argument, exact=exact)
    if not single:
        raise InputError("one-number-needed", argument)
    return numbers[0]


def read_rng(rng: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except TypeError, ValueError:
        raise InputError("not-a-seed", "rng", rng=repr(rng)) from None


def read_choice(value: Any, argument: str, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError("not-a-choice", argument, value=value, choices=", ".join(map(repr, choices)))
    return value
