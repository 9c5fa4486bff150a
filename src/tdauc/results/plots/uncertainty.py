"""Chooses the limits to draw around a curve."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array
from tdauc.estimand.reader import read_choice
from tdauc.results import intervals
from tdauc.results.comparison import Comparison
from tdauc.results.estimates import Estimates

if TYPE_CHECKING:
    from tdauc.results.bootstrap import Bootstrap

MOST_HORIZONS = 300
MOST_INFLUENCE_VALUES = 20_000_000  # a band holds them all in memory


class Limits(NamedTuple):
    places: Array  # the horizons that have them
    low: Array
    high: Array
    name: str


def limits_of(result: Estimates, interval: str | Bootstrap | None, level: float) -> Limits | None:
    """The limits, or None if they are unwanted, do not exist, or would take long."""
    if interval is None:
        return None
    places, percent = np.arange(len(result._values)), f"{100 * intervals.read_level(level):g}%"
    if not isinstance(interval, str):
        if getattr(interval, "_result", None) is not result:
            raise InputError('must be "band", "pointwise", None or this result\'s bootstrap.', "interval")
        low, high = np.atleast_1d(*interval.confidence_interval(level))
        return Limits(places, low, high, f"{percent} bootstrap interval")
    read_choice(interval, "interval", ("band", "pointwise"))
    most = min(MOST_HORIZONS, max(MOST_INFLUENCE_VALUES // max(result._request.cohort.size, 1), 20))
    if len(places) > most:
        horizons = result._request.horizons.astype(float)
        order = horizons.argsort()
        # Not the two ends, whose wide limits would be stretched far into the curve.
        even = np.linspace(horizons.min(), horizons.max(), 2 * most + 1)[1::2]
        places = order[np.unique(horizons[order].searchsorted(even))]
        result = _only(result, places)
    if not result._shows_errors:
        return None
    if interval == "pointwise" or len(places) == 1:
        return Limits(places, *result._limits(intervals.normal_quantile(level)), f"{percent} interval")
    return Limits(places, *result._limits(result._band_width(level, rng=0)), f"{percent} simultaneous band")


def _only(result: Any, places: Array) -> Estimates:
    if isinstance(result, Comparison):
        return Comparison(_only(result._first, places), _only(result._second, places))
    some: Estimates = result._at(places)
    return some
