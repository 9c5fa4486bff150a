"""Turns estimates into the records that the plots of curves take. It needs matplotlib."""

from functools import partial
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.request import Request
from tdauc.inference import normal
from tdauc.inference.uncertainty import Inference
from tdauc.inputs.clocks import horizon_ends
from tdauc.inputs.reader import read_choice
from tdauc.numeric import Array, fractions, show
from tdauc.presentation.estimates import horizon_cells
from tdauc.presentation.plots import curves
from tdauc.presentation.plots.curves import Frame, Limits, Series
from tdauc.results.bootstrap import Bootstrap

MOST_HORIZONS = 300
MOST_INFLUENCE_VALUES = 20_000_000  # a band holds them all in memory


def by_horizon(
    inference: Inference[Any],
    name: str,
    null: float | None,
    ax: Any,
    *,
    label: str | None = None,
    interval: str | Bootstrap | None = "band",
    level: float = 0.95,
    at_risk: bool = True,
    unit: str | None = None,
    **style: Any,
) -> Any:
    # An axis has no place for the cut-off of −∞ with which an ROC curve starts.
    if not (finite := np.isfinite(places := _places_on_axis(inference))).all():
        if not finite.any():
            raise InputError("infinite-value", "cutoff", value=places[0])
        whole, inference = inference.statistic, inference.only(np.flatnonzero(finite))
        if isinstance(interval, Bootstrap) and interval.statistic is whole:
            interval = Bootstrap(inference.statistic, interval.replicates[:, finite])
    request, keys = inference.request, inference.statistic.keys()
    axis = f"Horizon after {show(request.estimand.landmark)}" if request.estimand.landmark else "Horizon"
    if request.points:
        axis, at_risk = list(horizon_cells(keys, []))[-1], False
    elif "horizon" not in keys:
        axis = f"Integrated over {horizon_cells(keys, [0])['Horizon'][0]}" if keys else ""
    frame = Frame(
        axis,
        name,
        null,
        partial(_at_risk, request) if at_risk else None,
        unit,
        bool(request.points) or "horizon" in keys,
    )
    return curves.by_horizon(
        series_of(inference, label, interval, level), frame, ax, stepped=request.stepped, **style
    )


def series_of(
    inference: Inference[Any], label: str | None, interval: str | Bootstrap | None, level: float
) -> Series:
    return Series(
        _places_on_axis(inference), inference.statistic.floats, _limits(inference, interval, level), label
    )


def _places_on_axis(inference: Inference[Any]) -> Array:
    points = inference.request.points
    return np.asarray(inference.statistic.keys().get(points.name if points else "horizon", [0]), dtype=float)


def by_landmark(
    inferences: list[Inference[Any]],
    ax: Any,
    *,
    label: str | None = None,
    level: float = 0.95,
    at_risk: bool = True,
    unit: str | None = None,
    **style: Any,
) -> Any:
    inferences = sorted(inferences, key=lambda inference: inference.request.estimand.landmark)
    first = inferences[0].request
    sizes = {float(one.request.estimand.landmark): f"{one.request.cohort.size:,}" for one in inferences}
    landmarks = np.array([one.request.estimand.landmark for one in inferences], dtype=float)
    low, high, name = *np.full((2, len(first.ends), len(landmarks)), np.nan), ""
    for column, inference in enumerate(inferences):
        if limits := _limits(inference, "pointwise", level):
            low[limits.places, column], high[limits.places, column], name = limits[1:]
    several = [
        Series(
            landmarks,
            np.array([inference.statistic.floats[k] for inference in inferences]),
            Limits(np.arange(len(landmarks)), low[k], high[k], name) if name else None,
            f"{label}, horizon {show(horizon)}" if label else f"Horizon {show(horizon)}",
        )
        for k, horizon in enumerate(first.horizons)
    ]
    counts = (lambda ticks: [sizes.get(tick, "") for tick in ticks]) if at_risk else None
    return curves.with_bars(
        several, Frame("Landmark", first.measure.axis, first.measure.null, counts, unit), ax, **style
    )


def _at_risk(request: Request, horizons: Array) -> list[str]:
    """Y ≥ t, as beneath a Kaplan–Meier curve."""
    time, grid = request.cohort.time, fractions(horizons) if request.exact else horizons
    ends = horizon_ends(request.estimand.landmark or 0, grid, time)
    return [f"{np.count_nonzero(time >= end):,}" for end in ends]


def _limits(inference: Inference[Any], interval: str | Bootstrap | None, level: float) -> Limits | None:
    """None if they are unwanted, do not exist, or would take long."""
    if interval is None:
        return None
    places, percent = np.arange(len(inference.statistic.values)), f"{100 * normal.read_level(level):g}%"
    if not isinstance(interval, str):
        if not isinstance(interval, Bootstrap) or interval.statistic is not inference.statistic:
            raise InputError("not-this-bootstrap", "interval")
        low, high = np.atleast_1d(*interval.confidence_interval(level))
        return Limits(places, low, high, f"{percent} bootstrap interval")
    read_choice(interval, "interval", ("band", "pointwise"))
    most = min(MOST_HORIZONS, max(MOST_INFLUENCE_VALUES // max(inference.request.cohort.size, 1), 20))
    if len(places) > most:
        horizons = _places_on_axis(inference)
        order = horizons.argsort()
        # Not the two ends, whose wide limits would be stretched far into the curve.
        even = np.linspace(horizons.min(), horizons.max(), 2 * most + 1)[1::2]
        places = order[np.unique(horizons[order].searchsorted(even))]
        inference = inference.only(places)
    if not inference.shown().any:
        return None
    if interval == "pointwise" or len(places) == 1:
        return Limits(places, *inference.limits(normal.quantile(level)), f"{percent} interval")
    return Limits(
        places, *inference.limits(inference.band_width(level, rng=0)), f"{percent} simultaneous band"
    )
