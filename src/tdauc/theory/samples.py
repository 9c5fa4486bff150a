"""Simulated samples, and the follow-up that hides part of them."""

from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tdauc.errors import InputError
from tdauc.inputs.reader import read_rng
from tdauc.theory.parameters import Real, require_between

Floats = NDArray[np.float64]
Seed = int | np.random.Generator


class BinarySample(NamedTuple):
    """The first two arguments of `tdauc.binary_auc`."""

    outcome: NDArray[np.int64]
    score: Floats


class Sample(NamedTuple):
    """The first three arguments of `tdauc.auc`. Status 0 is censoring, and causes count from 1."""

    time: Floats
    status: NDArray[np.int64]
    score: Floats


class HistorySample(NamedTuple):
    """The five columns of `tdauc.Histories`, then each row's score. An empty `to_state` is censoring."""

    id: NDArray[np.int64]
    start: Floats
    stop: Floats
    from_state: NDArray[np.str_]
    to_state: NDArray[np.str_]
    score: Floats


@dataclass(frozen=True, kw_only=True)
class FollowUp:
    """How a simulated study observes its subjects. By default it sees everything.

    Attributes:
        rate: The constant hazard of censoring at score 0.
        effect: The log hazard ratio of censoring per unit of score. Unless it is 0, Kaplan–Meier weights
            are biased, and `tdauc.Cox(score)` or strata of the score are needed.
        step: Every time is rounded up to a multiple of this, which makes ties. The truth at a horizon that
            is itself a multiple does not change.
    """

    rate: Real = 0
    effect: Real = 0
    step: Real | None = None

    def __post_init__(self) -> None:
        if self.rate != 0:
            require_between("rate", self.rate, 0)
        require_between("effect", self.effect)
        if self.step is not None:
            require_between("step", self.step, 0)

    def recorded(self, time: Floats) -> Floats:
        if self.step is None:
            return time
        # Dividing last makes three steps of 0.1 come to 0.3, and not to just above it.
        step = Fraction(str(self.step))
        steps: Floats = np.ceil(time / float(step))
        return steps * step.numerator / step.denominator

    def censoring_times(self, score: Floats, rng: np.random.Generator) -> Floats:
        if self.rate == 0:
            return np.full(len(score), np.inf)
        rate = float(self.rate) * np.exp(float(self.effect) * score)
        return self.recorded(rng.standard_exponential(len(score)) / rate)

    def observe(self, complete: Sample, rng: np.random.Generator) -> Sample:
        """Censor a complete sample. An event that ties with its censoring is seen."""
        event, end = self.recorded(complete.time), self.censoring_times(complete.score, rng)
        return Sample(np.minimum(event, end), np.where(event <= end, complete.status, 0), complete.score)


COMPLETE = FollowUp()


def generator_for(size: int, rng: Seed) -> np.random.Generator:
    """Check a simulator's two arguments, and return its source of random numbers."""
    if not isinstance(size, Integral) or size < 1:
        raise InputError("nobody-to-simulate", "size", size=repr(size))
    return read_rng(rng)
