"""Reads the covariates of a Cox model for censoring, and says when they cannot be fitted."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from tdauc.estimand.arrays import as_array
from tdauc.estimand.cohort import CENSORED, Cohort, Request, still_followed
from tdauc.estimand.errors import InputError
from tdauc.estimand.models import Cox
from tdauc.estimand.numbers import Array, fractions, show
from tdauc.estimand.reader import Reader

MOST_LEVELS = 100
COLLINEAR = 1e-10  # the share of a covariate's variance that the earlier ones leave unexplained

_NUMERAL = re.compile(r"\s*[+-]?[\d.,/]*\d\.?([eE][+-]?\d+)?\s*")

# Both engines give Newton's method the same budget, so that they refuse the same data.
NEWTON_STEPS = 50
LONGEST_STEP = 10  # in the spread of the log hazard ratios


def not_converged() -> InputError:
    return InputError(
        "the Cox model for censoring does not converge. Usually a covariate, or one level of it, tells "
        "perfectly who is censored. Remove it, merge its rare levels, or use it as Kaplan–Meier strata.",
        "covariates",
    )


def read_covariates(request: Request, reader: Reader, model: Cox) -> tuple[Request, tuple[str, ...]]:
    """The request with its design matrix, and the covariates in words."""
    named = _named_columns(reader, model.covariates)
    if not named:
        raise InputError("must hold at least one column.", "covariates")
    coded = [model.categorical] if isinstance(model.categorical, str) else model.categorical
    if strays := [name for name in coded if name not in named]:
        raise InputError(f"{strays[0]!r} is not one of the covariates, {', '.join(named)}.", "categorical")
    informative = _at_risk_of_censoring(request.cohort)
    design: dict[str, Array] = {}
    words, groupings = [], []
    for name, value in named.items():
        columns, labels, codes = _encoded(reader, name, value, informative, name in coded)
        if labels:
            groupings.append((codes, [f"{name} = {show(label)}" for label in labels]))
        design |= columns
        words.append(name if name in columns else f"{name} (categorical)")
    matrix = np.array(list(design.values())).reshape(len(design), request.cohort.size)
    levels = np.array([codes for codes, _ in groupings]) if groupings else None
    cohort = request.cohort._replace(covariates=matrix, levels=levels)
    request = request._replace(cohort=cohort, level_names=[names for _, names in groupings])
    check_independent(request, list(design))
    return request, tuple(words)


def needs_fit(request: Request) -> bool:
    """Whether anyone is lost before the last horizon. If not, G = 1 wherever it is used."""
    followed = still_followed(request, int(request.ends.argmax()))
    return bool(np.any((request.cohort.ending == CENSORED) & ~followed))


def _at_risk_of_censoring(cohort: Cohort) -> Array:
    """Who is in the first risk set. The others tell nothing about the coefficients."""
    censored = cohort.ending == CENSORED
    return np.asarray(censored | (cohort.time > cohort.time[censored].min(initial=math.inf)))


def _named_columns(reader: Reader, covariates: Any) -> dict[str, Any]:
    if isinstance(covariates, str):
        return {covariates: reader.resolve(covariates, "covariates")}
    if isinstance(covariates, Mapping):
        return {str(name): column for name, column in covariates.items()}
    if columns := reader.several(covariates, "covariates"):
        if len(dict(columns)) < len(columns):
            raise InputError("names a column twice.", "covariates")
        return dict(columns)
    if (
        isinstance(covariates, list | tuple)
        and len(covariates) != reader.size
        and np.ndim(covariates[:1]) == 2
    ):
        return {f"x{place + 1}": column for place, column in enumerate(covariates)}
    array = as_array(covariates, "covariates")
    if array.ndim == 2:
        return {f"x{place + 1}": column for place, column in enumerate(array.T)}
    return {"x": covariates}


def _encoded(
    reader: Reader, name: str, value: Any, informative: Array, coded: bool
) -> tuple[dict[str, Array], list[Any], Array]:
    """The covariate's columns; and, if it divides the cohort into groups, its levels and their codes."""
    argument = f"covariate {name}"
    column = reader.column(value, argument)
    declared = str(getattr(value, "dtype", getattr(value, "type", ""))).lower()
    coded = coded or declared.startswith(("categor", "enum", "dictionary"))
    if not coded and not (column.dtype.kind in "OUT" and any(isinstance(cell, str) for cell in column)):
        numbers = reader.convert(column, argument)
        reader.refuse(abs(numbers) == math.inf, column, argument, "is infinite")
        # With two values it is the same model as a category.
        low, high = (numbers.min(), numbers.max()) if len(numbers) else (0, 0)
        is_high = numbers == high
        two_valued = low != high and np.all(is_high | (numbers == low))
        return {name: numbers}, [low, high] if two_valued else [], is_high.astype(np.intp)
    labels, codes = reader.checked_labels(column, argument)
    numeric = np.array([bool(_NUMERAL.fullmatch(str(label))) for label in labels], dtype=bool)
    if not coded and numeric.any():
        problem = (
            "is text, in a column that looks numeric. Make every value a number or, if they are codes, "
            f'pass `categorical="{name}"`'
        )
        reader.refuse(~numeric.take(codes) | numeric.all(), column, argument, problem)
    if len(labels) > MOST_LEVELS:
        raise InputError(
            f"has {len(labels):,} levels, such as {show(labels[0])}. Convert it to numbers, or "
            f"merge it into at most {MOST_LEVELS} levels.",
            argument,
        )
    levels = np.flatnonzero(np.bincount(codes[informative]))
    # A lone level keeps its column, so that it is refused as a constant.
    indicators = {f"{name} = {labels[at]}": (codes == at) * 1.0 for at in levels[len(levels) > 1 :]}
    return {key: fractions(x) if reader.exact else x for key, x in indicators.items()}, labels, codes


def check_independent(request: Request, names: list[str] | None = None) -> None:
    """Refuse covariates whose coefficients the data cannot tell apart."""
    cohort = request.cohort
    if cohort.covariates is None or not needs_fit(request):
        return
    design = cohort.covariates.compress(_at_risk_of_censoring(cohort), axis=1).astype(np.float64, copy=False)
    names = names or [f"x{place + 1}" for place in range(len(design))]
    spread = np.ptp(design, axis=1, keepdims=True)
    design -= design.mean(axis=1, keepdims=True)
    design /= np.where(spread > 0, spread, math.inf)
    products = design @ design.T
    totals = products.diagonal().copy()
    for place, name in enumerate(names):
        if products[place, place] <= COLLINEAR * totals[place]:
            problem = f"collinear with {', '.join(names[:place])}" if totals[place] else "constant"
            raise InputError(
                f"{name} is {problem} among those at risk of censoring, so the Cox model cannot be fitted. "
                "Remove it.",
                "covariates",
            )
        products -= np.outer(products[place], products[place]) / products[place, place]
