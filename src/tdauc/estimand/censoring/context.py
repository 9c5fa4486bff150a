"""What a censoring model is read against, and the kinds of column that several models take."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.request import Request
from tdauc.estimand.status import Coding
from tdauc.inputs.arrays import as_array, factorize
from tdauc.inputs.clocks import Clock
from tdauc.inputs.predictions import in_order_of
from tdauc.inputs.reader import Reader, without_symbols
from tdauc.numeric import Array, show


class Context(NamedTuple):
    request: Request
    reader: Reader
    coding: Coding
    clock: Clock  # the cohort's times
    tolerance: Any  # that of each τ
    every_time: bool  # whether G is needed at every observed time, and not just at the horizons

    def require_given_horizons(self) -> None:
        if self.every_time:
            raise InputError("model-holds-horizons", "censoring")

    def strata(self, given: Any) -> dict[str, Any]:
        """The fields of a model that is fitted within strata."""
        reader = self.reader
        named = reader.several(given, "strata") or [(given if isinstance(given, str) else "", given)]
        labels, codes = reader.labels(named[0][1], "strata")
        for _, column in named[1:]:
            more, more_codes = reader.labels(column, "strata")
            pairs, codes = factorize(codes * len(more) + more_codes)
            labels = [f"{labels[pair // len(more)]} × {more[pair % len(more)]}" for pair in pairs]
        names = " × ".join(name for name, _ in named)
        words = f"{len(labels):,} strata" + (f" of {names}" if names else "")
        return {"strata": codes, "stratum_name": partial(_stratum_name, labels), "given": words}

    def by_horizon(self, value: Any, argument: str, *, shared: bool) -> Array:
        """Probabilities with a row a horizon. If they may be `shared`, one value can serve every subject."""
        request, reader = self.request, self.reader
        shape = len(request.ends), request.cohort.size
        meet = partial(in_order_of, request.horizons, request.estimand.landmark, argument=argument)
        options = {"missing_ok": True, "symbolic": shared}
        if shared and not isinstance(value, str | dict) and not reader.names_columns(value):
            array = as_array(value, argument)
            if array.ndim < 2 and array.size == shape[0]:
                if array.size == reader.size != 1:
                    raise InputError("by-horizon-or-by-subject", argument)
                if hasattr(value, "iloc"):  # a Series, such as a fitted curve's values by time
                    array = meet(array, list(value.index))
                column = Reader(exact=reader.exact).convert(array.reshape(-1, 1), argument, **options)
                return np.broadcast_to(column, shape)
        matrix = meet(np.atleast_2d(reader.column(value, argument, matrix=True)), reader.column_labels(value))
        if len(matrix) != shape[0]:
            raise InputError("column-for-each-horizon", argument, horizons=shape[0], columns=len(matrix))
        return reader.convert(matrix, argument, **options)

    def require_probabilities(self, values: Array, used: Array, argument: str, *, zero_ok: bool) -> None:
        bad, interval = used & ~is_probability(values, zero_ok=zero_ok), "[0, 1]" if zero_ok else "(0, 1]"
        self.reader.refuse(bad, values, argument, "used-but-no-probability", interval=interval)


def _stratum_name(labels: list[Any], code: int) -> str:
    return f"stratum {show(labels[code])}"


def is_probability(values: Array, *, zero_ok: bool) -> Array:
    plain = without_symbols(values)
    with np.errstate(invalid="ignore"):  # NaN among Fractions
        return np.asarray(((plain >= 0) if zero_ok else (plain > 0)) & (plain <= 1))
