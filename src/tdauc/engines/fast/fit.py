"""A request in time order, with its censoring model fitted."""

from collections.abc import Callable
from copy import copy
from typing import Any, cast

import numpy as np

from tdauc.engines import module
from tdauc.engines.fast.censoring.model import Model
from tdauc.engines.fast.ranking import Ranking, rank
from tdauc.engines.fast.subjects import Timeline
from tdauc.engines.fast.threads import map_in_threads
from tdauc.estimand.request import Request
from tdauc.numeric import Array


class Fit:
    """`shared_inverse` is 1/G(τ) at each horizon, if that is the same for everyone followed."""

    def __init__(self, request: Request) -> None:
        self.timeline = Timeline(request.cohort, request.censoring.strata)
        self.model: Model = module(f"fast.censoring.{request.censoring.module}").fit(request, self.timeline)
        self._ranked: list[Ranking] = []  # of a single score, once it is needed
        self._ask(request)

    def _ask(self, request: Request) -> None:
        self.request, self.cuts = request, self.timeline.cuts(request.ends, request.estimand.inclusive)
        self._remembered: dict[Any, Any] = {}
        self.shared_inverse = self.model.shared(request, self.cuts)

    def asked(self, request: Request) -> Fit:
        """The same fitted model, for other roles or scores, or for horizons that are no later."""
        fit = copy(self)
        if request.cohort.score is not self.request.cohort.score:
            fit._ranked = []
        fit._ask(request)
        return fit

    @property
    def size(self) -> float:
        """N = Σ w, in the timeline's unit."""
        return float(self.timeline.size if self.timeline.weight is None else self.timeline.weight.sum())

    def remember[Value](self, key: Any, compute: Callable[[], Value]) -> Value:
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(Value, self._remembered[key])

    def score(self, k: int) -> Array:
        return self.timeline.sorted(self.request.score_at(k))

    def ranking(self, k: int) -> Ranking:
        if self.request.cohort.score.ndim > 1 or self.request.steps is not None:
            return rank(self.score(k))
        if not self._ranked:
            self._ranked.append(rank(self.score(0)))
        return self._ranked[0]

    def inverse(self, k: int) -> Array:
        """Each subject's 1/G at horizon k, before any cap."""
        cut, inverse = self.cuts[k], np.empty(self.timeline.size)
        inverse[:cut], inverse[cut:] = (
            self.model.before_event[:cut],
            self.model.at_horizon(self.request, k, cut),
        )
        return inverse

    def capped(self, inverse: Array) -> Array:
        cap = self.request.estimand.truncate_at
        return inverse if cap is None else np.minimum(inverse, cap)

    def by_horizon(self, formula: Callable[[int], Any]) -> Array:
        return np.array(map_in_threads(formula, range(len(self.cuts)), self.timeline.size))
