"""Reads the covariates of a regression, and codes their categories."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.inputs.arrays import as_array, is_categorical
from tdauc.inputs.reader import Reader
from tdauc.numeric import Array, fractions, show

MOST_LEVELS = 100

_NUMERAL = re.compile(r"\s*[+-]?[\d.,/]*\d\.?([eE][+-]?\d+)?\s*")


class Covariate(NamedTuple):
    words: str
    columns: dict[str, Array]
    levels: list[str]  # in words, if it divides the cohort into groups
    codes: Array  # then each subject's level


def read_covariates(
    reader: Reader, given: Any, categorical: Sequence[str], informative: Array
) -> list[Covariate]:
    """Only the levels that the `informative` subjects have get a column."""
    if not (named := _named_columns(reader, given)):
        raise InputError("no-covariates", "covariates")
    coded = [categorical] if isinstance(categorical, str) else categorical
    if strays := [name for name in coded if name not in named]:
        raise InputError("not-a-covariate", "categorical", name=strays[0], names=", ".join(named))
    return [_encoded(reader, name, value, informative, name in coded) for name, value in named.items()]


def _named_columns(reader: Reader, covariates: Any) -> dict[str, Any]:
    if isinstance(covariates, str):
        return {covariates: reader.resolve(covariates, "covariates")}
    if isinstance(covariates, Mapping):
        return {str(name): column for name, column in covariates.items()}
    if columns := reader.several(covariates, "covariates"):
        if len(dict(columns)) < len(columns):
            raise InputError("covariate-twice", "covariates")
        return dict(columns)
    if isinstance(covariates, list | tuple) and len(covariates) not in (0, reader.size):
        if isinstance(covariates[0], str):
            reader.resolve(covariates[0], "covariates")  # says that a name needs `data`
        if np.ndim(covariates[:1]) == 2:
            return {f"x{place + 1}": column for place, column in enumerate(covariates)}
    array = as_array(covariates, "covariates")
    if array.ndim == 2:
        return {f"x{place + 1}": column for place, column in enumerate(array.T)}
    return {"x": covariates}


def _encoded(reader: Reader, name: str, value: Any, informative: Array, coded: bool) -> Covariate:
    argument = f"covariate {name}"
    column = reader.column(value, argument)
    coded = coded or is_categorical(value)
    if not coded and not (column.dtype.kind in "OUT" and any(isinstance(cell, str) for cell in column)):
        numbers = reader.convert(column, argument)
        reader.refuse(abs(numbers) == math.inf, column, argument, "infinite-covariate")
        # With two values it is the same model as a category.
        low, high = (numbers.min(), numbers.max()) if len(numbers) else (0, 0)
        two_valued = low != high and np.all((numbers == high) | (numbers == low))
        levels = [f"{name} = {show(level)}" for level in (low, high)] if two_valued else []
        return Covariate(name, {name: numbers}, levels, numbers == high)
    labels, codes = reader.checked_labels(column, argument)
    numeric = np.array([bool(_NUMERAL.fullmatch(str(label))) for label in labels], dtype=bool)
    if not coded and numeric.any():
        reader.refuse(~numeric.take(codes) | numeric.all(), column, argument, "numeric-text", name=name)
    if len(labels) > MOST_LEVELS:
        raise InputError("too-many-levels", argument, count=len(labels), example=labels[0], most=MOST_LEVELS)
    present = np.flatnonzero(np.bincount(codes[informative]))
    # A lone level keeps its column, so that it is refused as a constant.
    indicators = {f"{name} = {labels[at]}": (codes == at) * 1.0 for at in present[len(present) > 1 :]}
    columns = {key: fractions(x) if reader.exact else x for key, x in indicators.items()}
    return Covariate(f"{name} (categorical)", columns, [f"{name} = {show(label)}" for label in labels], codes)
