"""Results with one estimate at each horizon."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tdauc.engines import Engine, Fit, Measure
from tdauc.estimand.clocks import read_horizon
from tdauc.estimand.cohort import Request
from tdauc.estimand.covariates import check_independent
from tdauc.estimand.errors import InputError, UndefinedError
from tdauc.estimand.numbers import Array, show
from tdauc.estimand.reader import read_choice
from tdauc.estimand.support import Counts, Obstacle, count_roles, explain_obstacle, find_obstacles
from tdauc.results import balance, wording
from tdauc.results.display import MOST_ROWS, Columns, Summary, Table, jsonable_column, shown_rows
from tdauc.results.estimates import Estimates, shaped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tdauc.results.diagnostics import Diagnostics


class HorizonResult(Estimates):
    """Estimates at the horizons of one request."""

    _defined: Request  # at the horizons that have an estimate
    _obstacles: Array | None
    _unbalanced: dict[int, float]
    _divides_by_size = False

    def __init__(
        self, engine: Engine, request: Request, undefined: str = "raise", resampled: bool = False
    ) -> None:
        read_choice(undefined, "undefined", ("raise", "nan"))
        obstacles = find_obstacles(request)
        self._begin(engine, request, obstacles, undefined)
        if self._divides_by_size and len(self._defined.ends) and not resampled:
            self.__dict__["_unbalanced"] = self._find_unbalanced()
            if self._unbalanced:
                obstacles = np.zeros(len(request.ends), np.int8) if obstacles is None else obstacles
                obstacles[list(self._unbalanced)] = Obstacle.UNBALANCED
                self._begin(engine, request, obstacles, undefined)
                del self.__dict__["_fit"]
        self._values = self._at_defined(self._compute)

    def _find_unbalanced(self) -> dict[int, float]:
        """Σ (a + b) / N at each horizon where it is clearly off."""
        defined = (
            np.arange(len(self._request.ends))
            if self._obstacles is None
            else np.flatnonzero(self._obstacles == 0)
        )
        return {int(defined[k]): total for k, total in balance.clearly_off(self._engine, self._fit).items()}

    def _explain_obstacle(self, k: int) -> str:
        assert self._obstacles is not None
        if self._obstacles[k] != Obstacle.UNBALANCED:
            return explain_obstacle(self._request, k, self._obstacles[k])
        return (
            f"Horizon {show(self._request.horizons[k])} is undefined: "
            f"{balance.in_words(self._unbalanced[k])}, which would scale this measure wrongly. "
            f"{balance.ADVICE}"
        )

    def _begin(self, engine: Engine, request: Request, obstacles: Array | None, undefined: str) -> None:
        # Straight into the dict, past the guard on attributes, which small calls would notice.
        self.__dict__.update(
            _engine=engine, _request=request, _defined=request, _single=request.single, _obstacles=obstacles
        )
        if obstacles is not None:
            if undefined == "raise":
                raise UndefinedError(self._explain_obstacle(int(np.flatnonzero(obstacles)[0])))
            self._defined = request.only(np.flatnonzero(obstacles == 0))

    @property
    def _measure(self) -> Measure:
        return self._engine.auc

    @cached_property
    def _fit(self) -> Fit:
        return self._engine.fit(self._defined)

    def _compute(self) -> Array:
        return self._measure.values(self._fit)

    def _at_defined(self, compute: Any) -> Array:
        """Values that the engine computes for the defined horizons, spread over all of them."""
        if self._obstacles is None:
            return np.asarray(compute())
        values = np.full(len(self._obstacles), math.nan, dtype=object if self._engine.exact else float)
        if len(self._defined.ends):
            values[self._obstacles == 0] = compute()
        return values

    def _place(self, k: int) -> int:
        """Where horizon k is among the defined ones."""
        if self._obstacles is None:
            return k
        if self._obstacles[k]:
            raise UndefinedError(self._explain_obstacle(k))
        return int(np.count_nonzero(self._obstacles[:k] == 0))

    def _find(self, horizon: Any) -> int:
        horizons = self._request.horizons
        if horizon is None and len(horizons) == 1:
            return 0
        wanted = None if horizon is None else read_horizon(horizon, "horizon", horizons)
        if not len(matches := np.flatnonzero(horizons == wanted)):
            known = ", ".join(show(horizons[k]) for k in shown_rows(len(horizons)))
            raise InputError(f"must be one of this result's horizons, such as {known}.", "horizon")
        return int(matches[0])

    def _derivative(self, k: int) -> Array:
        return self._measure.derivative(self._fit, self._place(k))

    def _why_no_uncertainty(self) -> str | None:
        if self.estimand.incident and np.any(self._counts.cases == 1):
            return (
                "An incident AUC that rests on one case has no standard error or interval. Average over a "
                "`window` of event times, which has both."
            )
        return None

    def _refitted(self, subjects: Array) -> Self:
        request = self._request.resampled(subjects)
        check_independent(request)
        return type(self)(self._engine, request, "nan", resampled=True)

    def _row_names(self) -> list[str]:
        return [show(horizon) for horizon in self._request.horizons]

    @cached_property
    def _marginal_fit(self) -> Fit:
        return self._engine.fit(self._defined.for_incidence())

    @cached_property
    def _incidence(self) -> Array:
        """The cumulative incidence of the target at the defined horizons."""
        return self._engine.incidence.values(self._marginal_fit)

    @cached_property
    def _counts(self) -> Counts:
        return count_roles(self._request)

    @property
    def horizons(self) -> Any:
        """The horizons as they were given, counted from the landmark."""
        return shaped(self._request.horizons, self._single)

    @property
    def reasons(self) -> Any:
        """For each horizon, why its estimate is undefined, or None if it is defined."""
        return self._reason(0) if self._single else self._reasons()

    def _reasons(self) -> list[str | None]:
        return list(map(self._reason, range(len(self._values))))

    def _reason(self, k: int) -> str | None:
        if self._obstacles is None or not self._obstacles[k]:
            return None
        return self._explain_obstacle(k)

    @cached_property
    def diagnostics(self) -> Diagnostics:
        """The counts and weights behind each estimate, and what needs attention."""
        from tdauc.results.diagnostics import Diagnostics

        return Diagnostics(self)

    def plot(self, *, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the estimates by horizon, with their band and the numbers at risk. Needs matplotlib."""
        from tdauc.results import plots

        return plots.by_horizon(self, ax=ax, **options)

    @cached_property
    def _counted(self) -> dict[str, Array]:
        counts = self._counts
        return {name: getattr(counts, name) for name in ("cases", "controls", "competing", "censored")}

    def _row_keys(self) -> Columns:
        return {"horizon": jsonable_column(self._request.horizons)}

    def _row_details(self) -> Columns:
        counts = {name: jsonable_column(column) for name, column in self._counted.items()}
        return counts | {"undefined": self._reasons()}

    def _extra_columns(self) -> dict[str, Any]:
        """Further columns of the printed table: for each heading, a function from the row to its text."""
        return {}

    def _at(self, places: Array) -> Self:
        """The same result at some of its horizons."""
        part = type(self)(self._engine, self._request.only(places), "nan")
        if "_errors" in self.__dict__:
            part._errors = self._errors[places]
        return part

    def summary(self) -> Summary:
        if len(self._values) > MOST_ROWS:
            # Only the rows that print need their standard errors and counts.
            rows = shown_rows(len(self._values))
            shown = self._at(np.array(rows)).summary()
            return shown._replace(
                notes=[*shown.notes, f"The table shows {len(rows)} of {len(self._values):,} horizons."]
            )
        request, rows = self._request, range(len(self._values))
        uncertainty, notes = self._unasked_uncertainty()
        counted = {
            name: c for name, c in self._counted.items() if name != "competing" or self.estimand.competing
        }
        extra = self._extra_columns()
        header = ["Horizon", *self._estimate_header(), *extra, *map(str.capitalize, counted)]
        cells = [
            [
                show(request.horizons[k]),
                *self._estimate_cells(k, uncertainty[k]),
                *(column(k) for column in extra.values()),
                *(f"{column[k]:,}" for column in counted.values()),
            ]
            for k in rows
        ]
        if self.estimand.measure == "binary":
            header, cells = header[1:], [row[1:] for row in cells]
        notes = [*filter(None, self._reasons()), *self.diagnostics.warnings, *notes]
        return Summary(wording.title(self.estimand), wording.facts(request), [Table(header, cells)], notes)
