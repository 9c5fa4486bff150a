"""Turns whatever holds a column into a numpy array, and codes its labels."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.numeric import EXACT_INTEGERS, Array, fractions, show, widen

FEW_LABELS = 8


def as_array(value: Any, argument: str) -> Array:
    """The values as they are, with none of numpy's silent conversions."""
    if type(value) is np.ndarray:
        return value
    if hasattr(type(value), "filled") and hasattr(value, "mask"):
        masked = np.broadcast_to(value.mask, value.shape)
        return np.where(masked, np.array(None), value.data) if masked.any() else np.asarray(value.data)
    if hasattr(type(value), "num_chunks"):  # a chunked pyarrow category would fill in its nulls
        value = value.combine_chunks()
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError("ragged-rows", argument) from None
    if isinstance(value, list | tuple) and _changed_by_numpy(value, array):
        return np.array(value, dtype=object)
    return array


def column_names(data: Any) -> list[Any]:
    # Ask the type, since a pandas frame has an attribute for each of its columns.
    if hasattr(type(data), "collect"):
        raise InputError("lazy-frame", "data")
    if isinstance(data, Mapping):
        return list(data)
    if isinstance(data, np.ndarray) and data.dtype.names:
        return list(data.dtype.names)
    if hasattr(type(data), "column_names"):  # pyarrow
        return list(data.column_names)
    if hasattr(data, "columns"):  # pandas and polars
        return list(data.columns)
    raise InputError("not-a-frame", "data", kind=type(data).__name__)


def _changed_by_numpy(items: Sequence[Any], array: Array) -> bool:
    """numpy turns the numbers beside a label into text, and everything beside a float into a float64."""
    if array.dtype != np.float64:
        return array.dtype.kind in "US"
    return _has_huge(array) or not {np.float32, np.float16}.isdisjoint(map(type, items))


def is_missing(value: Any) -> bool:
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return True
    if isinstance(value, str):
        return not value.strip()
    return value.is_nan() if isinstance(value, Decimal) else bool(value != value)


def is_categorical(column: Any) -> bool:
    """Whether pandas, polars or pyarrow declares the values to be codes."""
    declared = getattr(column, "dtype", getattr(column, "type", ""))
    return str(declared).lower().startswith(("categor", "enum", "dictionary"))


def as_floats(array: Array) -> Array:
    return widen(array) if array.dtype.kind == "f" and array.itemsize < 8 else array.astype(float, order="C")


def comparable(columns: list[Array]) -> list[Array]:
    """The columns in types that numpy can join without changing a value."""
    if len({column.dtype for column in columns}) == 1:
        return columns
    if all(c.dtype.kind == "f" or (c.dtype.kind in "biu" and not _has_huge(c)) for c in columns):
        return list(map(as_floats, columns))
    return [fractions(column) if column.dtype.kind in "biuf" else column.astype(object) for column in columns]


def _has_huge(array: Array) -> bool:
    return bool(np.count_nonzero(np.abs(array, dtype=np.float64) >= EXACT_INTEGERS))


def factorize(values: Array) -> tuple[list[Any], Array]:
    """The distinct labels, and for each value its place among them."""
    kind = values.dtype.kind
    if kind in "biuf" and values.size:
        low, high = values.min().item(), values.max().item()
        if low > -(2**31) and high < 2**31 and high - low <= 4 * values.size:
            whole = values.astype(np.intp)
            if kind != "f" or np.array_equal(whole, values):
                whole -= int(low)
                present = np.bincount(whole) > 0
                labels = (np.flatnonzero(present) + int(low)).astype(values.dtype if kind == "b" else int)
                return labels.tolist(), whole if present.all() else (present.cumsum() - 1).take(whole)
        labels, codes = np.unique(values, return_inverse=True)
        return labels.tolist(), codes
    if kind == "U" and (few := _few_words(values)):
        return few
    items = values.tolist()
    places = {label: place for place, label in enumerate(dict.fromkeys(items))}
    return list(places), np.fromiter(map(places.__getitem__, items), np.intp, len(items))


def joint_codes(first: Array, second: Array) -> list[Array]:
    """Codes for two columns, equal where their labels are."""
    return np.split(factorize(np.concatenate(comparable([first, second])))[1], [len(first)])


def by_subject(subject: Array, *times: Array) -> Array:
    """The rows in order of subject and then of the times. Rows that are equal in these keep their order."""
    order = subject.argsort(kind="stable")
    subjects, *ordered = (key.take(order) for key in (subject, *times))
    if any(np.any((subjects[1:] == subjects[:-1]) & (time[1:] < time[:-1])) for time in ordered):
        order = order.take(np.lexsort((*reversed(ordered), subjects)))
    return order


def _few_words(words: Array) -> tuple[list[Any], Array] | None:
    """What `factorize` returns, from one comparison a label, if the first rows show all the labels."""
    labels = list(dict.fromkeys(words[:1000].tolist()))
    if len(labels) > FEW_LABELS:
        return None
    places = np.zeros(len(words), dtype=np.int8)
    for place, label in enumerate(labels, start=1):
        places += (words == label) * np.int8(place)
    return (labels, np.subtract(places, 1, dtype=np.intp)) if places.all() else None


def listing(labels: list[Any], codes: Array, most: int = 8) -> str:
    """Labels with their counts, for a message."""
    counts = np.bincount(codes, minlength=len(labels))
    shown = [
        f"{show(label)} ({count:,} row{'s' * (count != 1)})"
        for label, count in zip(labels[:most], counts.tolist(), strict=False)
    ]
    return ", ".join(shown) + (f" and {len(labels) - most:,} more" if len(labels) > most else "")
