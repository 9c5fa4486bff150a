"""How well predicted risks agree with what was observed."""

from functools import cached_property
from typing import Any

import numpy as np

from tdauc.engines import module
from tdauc.errors import InputError
from tdauc.estimand.measures.calibration import CURVE, GROUPS, INTERCEPT, SLOPE
from tdauc.estimand.points import Points, has_logit, quantiles
from tdauc.estimand.request import Estimand, Request
from tdauc.fitting.horizons import AtHorizons
from tdauc.inputs.reader import read_amounts
from tdauc.messages import Message
from tdauc.numeric import Array, fractions, shown_rows
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table, as_rows, jsonable_column
from tdauc.presentation.estimates import Figures, horizon_cells
from tdauc.results.horizons import HorizonResult
from tdauc.results.points import PointsResult, RiskGroups

CURVE_POINTS = 25
CURVE_RANGE = np.array([0.01, 0.99])  # as shares of the subjects, since a few outliers would stretch it
DISTANCES = {"ici": "ICI", "e50": "E50", "e90": "E90"}


class Calibration(Displayed):
    """Calibration at one or more horizons. Each part is worked out when it is first asked for."""

    statistic: AtHorizons

    def __init__(self, observed_expected: AtHorizons, groups: int) -> None:
        vars(self).update(statistic=observed_expected)
        self._request, self._groups = observed_expected.request, groups

    @property
    def estimand(self) -> Estimand:
        """Every choice that says which numbers these are."""
        return self._request.estimand

    @property
    def horizons(self) -> Any:
        """The horizons as they were given, counted from the landmark."""
        return self.statistic.shaped(self._request.horizons)

    @cached_property
    def observed_expected(self) -> HorizonResult:
        """The observed risk over the mean predicted risk. Under 1, the model predicts too much."""
        return HorizonResult(self.statistic)

    @cached_property
    def intercept(self) -> HorizonResult:
        """The shift on the logit scale that would make the risks right on average. It should be 0."""
        return HorizonResult(self.statistic.ask(self._request.measuring(INTERCEPT)))

    @cached_property
    def slope(self) -> HorizonResult:
        """The slope of the observed on the predicted logit. Under 1, the risks are too extreme."""
        return HorizonResult(self.statistic.ask(self._request.measuring(SLOPE)))

    @cached_property
    def _distances(self) -> list[Array]:
        statistic = self.statistic
        distances = module(f"{statistic.engine.name}.measures.{CURVE.module}").distances
        rows = [distances(statistic.fit, place) for place in range(len(statistic.defined.ends))]
        columns = statistic.array([value for row in rows for value in row]).reshape(-1, 3).T
        return [statistic.at_defined(column.copy) for column in columns]

    @property
    def ici(self) -> Any:
        """The integrated calibration index: the subjects' mean distance between the curve and their risk."""
        return self.statistic.shaped(self._distances[0])

    @property
    def e50(self) -> Any:
        """The median of that distance."""
        return self.statistic.shaped(self._distances[1])

    @property
    def e90(self) -> Any:
        """Its 90th percentile."""
        return self.statistic.shaped(self._distances[2])

    @property
    def left_out(self) -> Any:
        """How many risks are exactly 0 or 1. They have no logit, so only O/E and the groups count them."""
        count = np.count_nonzero(~has_logit(self._request.cohort.score), axis=-1)
        return self.statistic.shaped(np.broadcast_to(count, len(self._request.ends)))

    def _by_horizon(self, results: list[Any]) -> Any:
        return results[0] if self.statistic.single else tuple(results)

    def _at(self, k: int, request: Request, points: Points) -> AtHorizons:
        return self.statistic.ask(request.at_points(k, points))

    @cached_property
    def _curves(self) -> list[PointsResult]:
        def curve(k: int) -> PointsResult:
            cohort, grid = self._request.cohort, np.array([0.5])
            if (kept := has_logit(risks := cohort.score_at(k))).any():
                ends = quantiles(
                    risks[kept].astype(float),
                    None if cohort.weight is None else cohort.weight[kept],
                    CURVE_RANGE,
                )
                even = np.linspace(ends[0], ends[-1], CURVE_POINTS)
                rounded = np.array([float(f"{risk:.3g}") for risk in even])
                grid = np.unique(np.where(rounded < 1, rounded, even))
            points = Points("risk", fractions(grid) if self._request.exact else grid)
            return PointsResult(self._at(k, self._request.measuring(CURVE), points))

        return list(map(curve, range(len(self._request.ends))))

    @property
    def curve(self) -> Any:
        """The smooth curve from the 1st to the 99th percentile of the risks; or one for each horizon."""
        return self._by_horizon(self._curves)

    def curve_at(self, risks: Any, horizon: Any = None) -> PointsResult:
        """The curve at the given predicted risks. Two models' curves at the same risks can be compared."""
        grid, single = read_amounts(risks, "risks", exact=self._request.exact)
        if not has_logit(grid).all():
            raise InputError("no-logit", "risks")
        request = self._request.measuring(CURVE).at_points(self.statistic.find(horizon), Points("risk", grid))
        return PointsResult(self.statistic.ask(request._replace(single=single)))

    @cached_property
    def _risk_groups(self) -> list[RiskGroups]:
        def groups(k: int) -> RiskGroups:
            cohort, upper = self._request.cohort, self.statistic.array([1])
            if count := min(self._groups, cohort.size):
                upper = quantiles(cohort.score_at(k), cohort.weight, np.arange(1, count + 1) / count)
            points = Points("risk_up_to", np.append(upper[:1] - 1, upper[:-1]), upper)
            return RiskGroups(self._at(k, self._request.measuring(GROUPS), points))

        return list(map(groups, range(len(self._request.ends))))

    @property
    def groups(self) -> Any:
        """The observed and the predicted risk in quantile groups; or those for each horizon."""
        return self._by_horizon(self._risk_groups)

    def plot(
        self,
        horizon: Any = None,
        *,
        ax: Any = None,
        label: str | None = None,
        interval: str | None = "band",
        level: float = 0.95,
        **style: Any,
    ) -> Any:
        """Draw the curve with its band and the groups, at one of the horizons. Needs matplotlib."""
        from tdauc.presentation.plots.validation import calibration
        from tdauc.results.drawing import series_of

        self.statistic.place(k := self.statistic.find(horizon))
        curve, groups = self._curves[k], self._risk_groups[k]
        marks = series_of(groups.inference, None, interval and "pointwise", level)._replace(
            x=groups.predicted.astype(float)
        )
        risks = self._request.cohort.score_at(k).astype(float)
        return calibration(series_of(curve.inference, label, interval, level), marks, risks, ax, **style)

    def _parts(self) -> list[HorizonResult]:
        return [self.observed_expected, self.intercept, self.slope]

    def _notes(self) -> list[str]:
        notes = [*self.observed_expected.summary().notes]
        for part in self._parts()[1:]:
            notes += [*filter(None, part.statistic.reasons()), *part.inference.shown().notes]
        if np.any(np.isnan(self._distances[0].astype(float)) & ~np.isnan(self.slope.statistic.floats)):
            notes.append(Message("no-smooth-curve"))
        if most := np.max(self.left_out):
            notes.append(Message("risks-left-out", count=most))
        return list(dict.fromkeys(notes))

    def to_dict(self) -> dict[str, Any]:
        """The `estimand`, the `rows`, the `curve`, the `groups` and the `notes`, ready for JSON."""
        columns = {"horizon": jsonable_column(self._request.horizons)}
        for part in self._parts():
            key, figures = part.statistic.key, Figures(part.statistic.values, *part.inference.shown()[:3])
            columns |= {
                name if name == key else f"{key}_{name}": c for name, c in figures.columns(key).items()
            }
        columns |= {
            name: jsonable_column(np.atleast_1d(getattr(self, name))) for name in (*DISTANCES, "left_out")
        }
        return {
            "estimand": wording.as_dict(self._request, wording.facts(self._request))
            | {"measure": "calibration"},
            "rows": as_rows(columns),
            "curve": [row for curve in self._curves for row in curve.to_dict()["rows"]],
            "groups": [row for groups in self._risk_groups for row in groups.to_dict()["rows"]],
            "notes": self._notes(),
        }

    def summary(self) -> Summary:
        lines, rows = [], shown_rows(len(self._request.ends))
        parts = {
            part.statistic.label: Figures(part.statistic.floats, *part.inference.shown()[:3])
            for part in self._parts()
        }
        missing = np.full(len(self._request.ends), np.nan)
        for label, values in zip(DISTANCES.values(), self._distances, strict=True):
            parts[label] = Figures(values.astype(float), missing, missing, missing)
        for k, horizon in zip(rows, horizon_cells(self.statistic.keys(), rows)["Horizon"], strict=True):
            lines += [
                [horizon, label, *(c[0] for c in part.cells("", [k]).values())]
                for label, part in parts.items()
            ]
        title = wording.title(self._request, "Calibration")
        table = Table(["Horizon", "Measure", "Estimate", "SE", "95% interval"], lines)
        return Summary(title, wording.facts(self._request), [table], self._notes())
