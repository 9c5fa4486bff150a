"""What the function under test is meant to compute, and which inputs it must accept."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from tdauc.crosscheck.inputs import Input
from tdauc.departures import CATALOGUE, Cohort, Departure, Horizons, Integral, Pairs, Problem, Variance
from tdauc.departures.catalogue.ranking import to_float32
from tdauc.estimand import cohort
from tdauc.estimand.cohort import BOUNDARIES
from tdauc.estimand.errors import InputError
from tdauc.estimand.reader import read_choice

# Each target, with what a function for it may declare that it takes.
TARGETS = {
    "binary": ("weights",),
    "censored": ("horizons", "matrix", "landmark"),
    "competing": ("horizons", "matrix", "landmark", "cause"),
    "integrated": ("matrix",),
    "se": ("cause",),
}
CONTROLS = cohort.CONTROLS[::-1]  # most packages mean non-case, so that is tried first
WEIGHTINGS = ("uniform", "events")


def too_close(ascending: list[float], tolerance: float) -> bool:
    return any(higher - lower <= 2 * tolerance for lower, higher in pairwise(ascending))


@dataclass(frozen=True)
class Contract:
    """The options of `check`, which describes them."""

    target: str = "censored"
    controls: str | None = None
    boundary: str = "strict"
    weighting: str = "uniform"
    takes: tuple[str, ...] = ()
    score_range: tuple[float, ...] = (-math.inf, math.inf)
    tie_tolerance: float = 0.0
    time_tolerance: float = 0.0
    largest_weight: float = math.inf
    float32: bool = False
    tolerance: float = 1e-9

    def __post_init__(self) -> None:
        read_choice(self.target, "target", tuple(TARGETS))
        read_choice(self.boundary, "boundary", BOUNDARIES)
        read_choice(self.weighting, "weighting", WEIGHTINGS)
        if self.controls is not None:
            read_choice(self.controls, "controls", CONTROLS)
            if self.target not in ("competing", "se"):
                raise InputError('matters only with `target="competing"` or `target="se"`.', "controls")
        if self.weighting != "uniform" and self.target != "integrated":
            raise InputError('matters only with `target="integrated"`.', "weighting")
        for extra in self.takes:
            read_choice(extra, f"takes, for the {self.target} target", TARGETS[self.target])
        if len(self.score_range) != 2 or not self.score_range[0] < self.score_range[1]:
            raise InputError("must be a lowest score and then a higher highest one.", "score_range")
        if not self.largest_weight >= 20:
            raise InputError(
                "must be 20 or more. Even small cohorts have weights near that.", "largest_weight"
            )
        for name in ("tolerance", "tie_tolerance", "time_tolerance"):
            if not 0 <= getattr(self, name) <= 0.01:
                raise InputError("must be from 0 to 0.01. A wider one would hide real faults.", name)

    @property
    def competing(self) -> bool:
        return self.target == "competing" or self.controls is not None or "cause" in self.takes

    @property
    def several_horizons(self) -> bool:
        return self.target == "integrated" or "horizons" in self.takes or "matrix" in self.takes

    @property
    def lists_answers(self) -> bool:
        return self.several_horizons and self.target != "integrated"

    @cached_property
    def departures(self) -> list[Departure]:
        """The entries of the catalogue that can show in such a function."""
        involved = {self.boundary, self.weighting, self.controls, *self.takes}
        if "matrix" in self.takes:
            involved.add("horizons")
        if "weights" in self.takes:
            involved |= {"given-weights", "control-weights"}
        if self.controls == "non-case":
            involved.add("control-weights")
        if self.target != "binary":
            involved.add("weights")
        return [
            entry
            for entry in CATALOGUE.values()
            if self.target in entry.targets and involved.issuperset(entry.needs)
        ]

    def options(self) -> dict[str, str]:
        """The choices that define the right answer."""
        chosen = {
            "boundary": self.target != "binary" and self.boundary,
            "controls": self.controls,
            "weighting": self.target == "integrated" and self.weighting,
        }
        return {name: choice for name, choice in chosen.items() if choice}

    def describe(self) -> str:
        """The reference, in words."""
        name = {
            "binary": "the AUC for a binary outcome",
            "integrated": f"the integrated AUC with {self.weighting} weighting",
            "se": "the standard error of the AUC",
        }.get(self.target, "the AUC")
        if self.target == "binary":
            return name
        controls = f", {self.controls} controls" if self.controls else ""
        return f"{name} (Kaplan–Meier weights, {self.boundary} boundary{controls})"

    def plain_score(self, rank: int, count: int) -> float:
        """An unremarkable score in the function's range: tenths or hundredths, if the range allows."""
        low, high = self.score_range
        share: float = (rank + 1) / 10 ** len(str(count))
        if low <= 0 and high >= 1:
            return share
        if math.isinf(low) or math.isinf(high):
            return high - 1 + share if math.isinf(low) else low + share
        return low + (high - low) * share

    def admits(self, given: Input) -> bool:
        """Whether the input is within the domain that was stated."""
        low, high = self.score_range
        for column in map(sorted, map(set, given.scores)):
            if column[0] < low or column[-1] > high:
                return False
            if too_close(column, self.tie_tolerance):
                return False
            if self.float32 and len({*map(to_float32, column), math.inf, -math.inf}) < len(column) + 2:
                return False
        times = sorted({*given.time, *given.horizons})
        if self.float32 and any(to_float32(time) != time for time in times):
            return False
        return not too_close(times, self.time_tolerance)

    def arguments(self, given: Input) -> dict[str, Any]:
        """The function's arguments by name, in order, as lists and numbers."""
        score: list[Any] = list(given.scores[0])
        if self.target == "binary":
            weight = {} if given.weight is None else {"sample_weight": list(given.weight)}
            return {"outcome": list(given.status), "score": score, **weight}
        if "matrix" in self.takes:
            score = [list(row) for row in zip(*given.scores, strict=True)]
        return {
            "time": list(given.time),
            "status": list(given.status),
            "score": score,
            "horizon": list(given.horizons) if self.several_horizons else given.horizons[0],
            **{name: getattr(given, name) for name in ("cause", "landmark") if name in self.takes},
        }

    def problem(self, given: Input) -> Problem:
        """The question that the input puts, as the catalogue states it."""
        if self.target == "binary":
            cases, controls = (given.take(i for i, y in enumerate(given.status) if y == k) for k in (1, 0))
            return Pairs(cases.scores[0], controls.scores[0], cases.weight, controls.weight)
        columns = given.scores * (len(given.horizons) // len(given.scores))
        options = (given.cause, self.controls or "event-free", self.boundary, given.landmark)
        cohorts = [
            Cohort(given.time, given.status, column, horizon, *options)
            for column, horizon in zip(columns, given.horizons, strict=True)
        ]
        if self.target == "integrated":
            return Integral(Horizons(cohorts), self.weighting)
        if self.target == "se":
            return Variance(cohorts[0])
        return Horizons(cohorts) if self.several_horizons else cohorts[0]
