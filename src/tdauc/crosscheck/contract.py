"""What the function under test is meant to compute, and which inputs it must accept."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from tdauc import exact
from tdauc.crosscheck.inputs import Ask, Input, Sketch, Values
from tdauc.crosscheck.probes import Probe
from tdauc.departures import CATALOGUE, Departure, Problem
from tdauc.departures.catalogue.ranking import to_float32
from tdauc.departures.evaluation import Combination, in_floats
from tdauc.errors import InputError, UndefinedError
from tdauc.estimand import request
from tdauc.estimand.request import BOUNDARIES
from tdauc.estimators import fast
from tdauc.inputs.reader import read_choice

CONTROLS = request.CONTROLS[::-1]  # most packages mean non-case, so that is tried first
WEIGHTINGS = ("uniform", "events")
EXACT_UP_TO = 300
calculation = lru_cache(maxsize=256)(in_floats)


def too_close(ascending: list[float], tolerance: float) -> bool:
    return any(higher - lower <= 2 * tolerance for lower, higher in pairwise(ascending))


@dataclass(frozen=True)
class Contract(ABC):
    """A target, which is a subclass, with the options of `check`, which describes them."""

    target: ClassVar[str]
    may_take: ClassVar[tuple[str, ...]]
    defined_by: ClassVar[tuple[str, ...]] = ()  # the options that bear on the right answer
    involves: ClassVar[tuple[str, ...]] = ()  # the needs of a departure that are always met
    from_catalogue: ClassVar[Callable[[Any], float]] = float  # from its problem's answer to the function's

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
        read_choice(self.boundary, "boundary", BOUNDARIES)
        read_choice(self.weighting, "weighting", WEIGHTINGS)
        if self.controls is not None:
            read_choice(self.controls, "controls", CONTROLS)
        for extra in self.takes:
            read_choice(extra, f"takes, for the {self.target} target", self.may_take)
        if len(self.score_range) != 2 or not self.score_range[0] < self.score_range[1]:
            raise InputError("score-range-order", "score_range")
        if not self.largest_weight >= 20:
            raise InputError("largest-weight-too-small", "largest_weight")
        for name in ("tolerance", "tie_tolerance", "time_tolerance"):
            if not 0 <= getattr(self, name) <= 0.01:
                raise InputError("tolerance-too-wide", name)

    @abstractmethod
    def describe(self) -> str:
        """The reference, in words."""

    @abstractmethod
    def arguments(self, given: Input) -> dict[str, Any]:
        """The function's arguments by name, in order, as lists and numbers."""

    @abstractmethod
    def result(self, engine: ModuleType, given: Input) -> Any:
        """tdauc's own result, from which `read` takes the reference."""

    @abstractmethod
    def problem(self, given: Input) -> Problem:
        """The question that the input puts, as the catalogue states it."""

    @abstractmethod
    def shapes(self, whole: Input) -> list[Input]:
        """What such a function can be given of a cohort with one score and several horizons."""

    @abstractmethod
    def probes(self, identified: bool = True) -> list[Probe]:
        """Those that are fair to such a function, which has or has not been matched to the catalogue."""

    @abstractmethod
    def simpler(self, given: Input) -> Iterable[Input]:
        """The target's own steps towards a plainer input. Rows and scores are shrunk for it."""

    def read(self, result: Any) -> Any:
        return result.estimate

    def may_refuse(self, given: Input, reference: Ask) -> bool:
        """Whether it is fair to give no answer here, although the reference has one."""
        return False

    def unlisted_convention(self, ask: Ask, tolerance: float, ordinary: Sequence[Input]) -> str | None:
        """The symptom that names the function's convention, if that is of a family too large to list."""
        return None

    @property
    def competing(self) -> bool:
        return self.controls is not None or "cause" in self.takes

    @property
    def lists_answers(self) -> bool:
        return "horizons" in self.takes or "matrix" in self.takes

    @cached_property
    def departures(self) -> list[Departure]:
        """The entries of the catalogue that can show in such a function."""
        involved = {self.boundary, self.weighting, self.controls, *self.takes, *self.involves}
        if "matrix" in self.takes:
            involved.add("horizons")
        if "weights" in self.takes:
            involved |= {"given-weights", "control-weights"}
        if self.controls == "non-case":
            involved.add("control-weights")
        return [x for x in CATALOGUE.values() if self.target in x.targets and involved.issuperset(x.needs)]

    def options(self) -> dict[str, str]:
        """The choices that define the right answer."""
        return {name: choice for name in self.defined_by if (choice := getattr(self, name))}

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
            if column[0] < low or column[-1] > high or too_close(column, self.tie_tolerance):
                return False
            if self.float32 and len({*map(to_float32, column), math.inf, -math.inf}) < len(column) + 2:
                return False
        times = sorted({*given.time, *given.horizons})
        rounded = self.float32 and any(to_float32(time) != time for time in times)
        return not rounded and not too_close(times, self.time_tolerance)

    def inputs(self, *sketches: Sketch) -> Iterator[Input]:
        """The sketches in every shape that the function takes and its domain admits."""
        for time, status, score, horizons in sketches:
            codes = tuple(k if self.competing else min(k, 1) for k in status)
            ends = tuple(sorted({*map(float, horizons)}))
            whole = Input(tuple(map(float, time)), codes, (tuple(score),), ends)
            yield from filter(self.admits, self.shapes(whole.rescored(self.plain_score)))

    def reference(self, given: Input) -> tuple[Any, ...]:
        """Fractions for a small input and floats for a large one, with None where the answer is undefined."""
        engine = exact if len(given) <= EXACT_UP_TO else fast
        try:
            return tuple(np.atleast_1d(self.read(self.result(engine, given))))
        except UndefinedError:
            if not self.lists_answers or len(given.horizons) == 1:
                return (None,)
        return tuple(self.reference(given.take_horizons([k]))[0] for k in range(len(given.horizons)))

    def predict(self, given: Input, model: Combination = ()) -> Values:
        """What a function with exactly these departures returns."""
        if not model and len(given) > EXACT_UP_TO:
            return self.reference(given)
        answer = calculation(model).answer(self.problem(given))
        values = answer if isinstance(answer, tuple) else (answer,)
        return tuple(None if value is None else type(self).from_catalogue(value) for value in values)

    def expected(self, given: Input) -> str | list[str | None] | None:
        """The reference as text: a fraction as such, and anything else as a decimal."""
        values = self.reference(given)
        texts = [None if x is None else str(x if isinstance(x, Fraction) else float(x)) for x in values]
        return texts if self.lists_answers else texts[0]

    def vector(self, given: Input) -> dict[str, Any]:
        return {**self.arguments(given), "expected": self.expected(given)}
