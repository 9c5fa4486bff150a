"""A measure at each horizon of a request."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.cohort import TARGET
from tdauc.estimand.obstacles import explain_obstacle
from tdauc.estimand.request import Request
from tdauc.estimand.support import Counts, Obstacle, count_roles, find_obstacles, pooled_events
from tdauc.fitting.balance import clearly_off
from tdauc.fitting.statistic import Statistic
from tdauc.inputs.clocks import difference, read_horizon
from tdauc.messages import Message
from tdauc.numeric import Array, is_nan, show, shown_rows


class AtHorizons(Statistic):
    """The engine sees only the horizons that have an estimate, which `place` finds.

    Args:
        request: What to estimate.
        strict: Whether an undefined horizon is an error, and not NaN.
        balanced: Whether the weights are known to add up, as they are for a replicate of a checked request.
        fitted: A fit of the same cohort and model, at these horizons or later ones, to save fitting it again.
    """

    def __init__(
        self, request: Request, *, strict: bool = False, balanced: bool = False, fitted: Any = None
    ) -> None:
        self.request, self.single = request, request.single
        self.unbalanced: dict[int, float] = {}
        self._computed: dict[str, Array] = {}
        self._fitted = fitted
        self._exclude(find_obstacles(request), strict)
        measure = request.measure
        if measure.divides_by_size and not balanced and len(self.defined.ends):
            self._exclude_unbalanced(strict)
        self.values = (
            self.of(measure.module)
            if request.timed or request.points
            else self.at_defined(self._pair_average)
        )
        if strict and measure.undefined and (reason := next(filter(None, self.reasons()), None)):
            raise UndefinedError(reason)

    def ask(self, request: Request) -> Self:
        """Another measure of the same scores and subjects, under the model that is already fitted."""
        return type(self)(request, fitted=self.fit if len(self.defined.ends) else None)

    def _exclude(self, obstacles: Array | None, strict: bool) -> None:
        self.obstacles, self.defined = obstacles, self.request
        if obstacles is not None:
            if strict:
                self.place(int(np.flatnonzero(obstacles)[0]))  # raises, with the reason
            self.defined = self.request.only(np.flatnonzero(obstacles == 0))

    def _exclude_unbalanced(self, strict: bool) -> None:
        # Rows that share a horizon share its total.
        one = self.request.points and self.fit.asked(self.defined.only([0]))
        if off := clearly_off(self.engine, one or self.fit):
            off = dict.fromkeys(range(len(self.request.ends)), off[0]) if one else off
            obstacles = (
                np.zeros(len(self.request.ends), np.int8) if self.obstacles is None else self.obstacles
            )
            rows = np.flatnonzero(obstacles == 0)
            self.unbalanced = {int(rows[place]): total for place, total in off.items()}
            obstacles[list(self.unbalanced)] = Obstacle.UNBALANCED
            self._exclude(obstacles, strict)
            self._fitted = vars(self).pop("fit")

    def _pair_average(self) -> Array:
        """With no times there is nothing to fit, and one sort is enough."""
        cohort = self.request.cohort
        return self.array(
            [self.engine.pairs.pair_average(cohort.score, cohort.ending == TARGET, cohort.weight)]
        )

    @cached_property
    def fit(self) -> Any:
        return self.engine.fit.Fit(self.defined) if self._fitted is None else self._fitted.asked(self.defined)

    @cached_property
    def counts(self) -> Counts:
        return count_roles(self.request)

    def of(self, module: str) -> Array:
        """What that module of the engine's `measures` gives at each horizon."""
        if module not in self._computed:
            self._computed[module] = self.at_defined(lambda: self.engine.measures.values(module, self.fit))
        return self._computed[module]

    def at_defined(self, compute: Callable[[], Array]) -> Array:
        """Values that the engine computes for the defined horizons, spread over all of them."""
        if self.obstacles is None:
            return compute()
        values = np.full(len(self.obstacles), math.nan, dtype=self.request.ends.dtype)
        if len(self.defined.ends):
            values[self.obstacles == 0] = compute()
        return values

    def reason(self, k: int) -> Message | None:
        """Why horizon k has no estimate."""
        if self.obstacles is None or not self.obstacles[k]:
            if (code := self.request.measure.undefined) and is_nan(self.values[k]):
                return Message("undefined-value", horizon=self.request.horizons[k], reason=Message(code))
            return None
        if k in self.unbalanced:
            return Message(
                "unbalanced-horizon",
                horizon=self.request.horizons[k],
                total=self.unbalanced[k],
                advice=Message("unbalanced-advice"),
            )
        return explain_obstacle(self.request, k, self.obstacles[k])

    def reasons(self) -> list[Message | None]:
        return list(map(self.reason, range(len(self.request.ends))))

    def place(self, k: int) -> int:
        """Where horizon k is among the defined ones."""
        if self.obstacles is not None and self.obstacles[k] and (reason := self.reason(k)):
            raise UndefinedError(reason)
        return k if self.obstacles is None else int(np.count_nonzero(self.obstacles[:k] == 0))

    def find(self, horizon: Any) -> int:
        """Which of the horizons a user means. It may be None if there is only one."""
        horizons = self.request.horizons
        if horizon is None and len(horizons) == 1:
            return 0
        wanted = None if horizon is None else read_horizon(horizon, "horizon", horizons)
        if not len(matches := np.flatnonzero(horizons == wanted)):
            known = ", ".join(show(horizons[k]) for k in shown_rows(len(horizons)))
            raise InputError("unknown-horizon", "horizon", known=known)
        return int(matches[0])

    def weights(self, k: int) -> tuple[Array, Array]:
        groups: tuple[Array, Array] = self.engine.weights.weights(self.fit, self.place(k))
        return groups

    def group_weights(self, k: int) -> tuple[Array, Array]:
        request, (cases, controls) = self.request, self.weights(k)
        if request.measure.cells:
            cases, controls = request.cells(request.cohort.score, k, cases, controls)
        if self.request.measure.pools:  # each event time has its own controls, so take the middle one's
            events = pooled_events(self.request.only([k]))
            _, controls = self.engine.weights.weights(self.fit.asked(events), (len(events.ends) - 1) // 2)
        return cases, controls

    def derivative(self, k: int) -> Array:
        return np.asarray(
            self.engine.measures.derivative(self.request.measure.module, self.fit, self.place(k))
        )

    def only(self, places: Any) -> Self:
        return self.ask(self.request.only(places))

    def resampled(self, subjects: Array) -> Self:
        return type(self)(self.request.resampled(subjects), balanced=True)

    def keys(self) -> dict[str, Array]:
        request = self.request
        keys = {"horizon": request.horizons} if request.timed else {}
        if request.starts is not None and request.measure.pools:
            origin = request.estimand.landmark or 0
            keys |= {"start": difference(request.starts, origin), "stop": difference(request.ends, origin)}
        if points := request.points:
            keys[points.name] = points.at if points.upper is None else points.upper
        return keys

    def why_no_uncertainty(self) -> Message | None:
        lone = self.request.measure.instant and np.any(self.counts.cases == 1)
        return Message("lone-incident-case") if lone else None
