"""Populations whose AUC is known. Each has a `truth`, and a seeded `simulate` that draws from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import mpmath
import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.request import CONTROLS
from tdauc.estimand.transitions import RULES
from tdauc.inputs.reader import read_choice
from tdauc.theory.parameters import Real, precise, precision, require_between
from tdauc.theory.samples import (
    COMPLETE,
    BinarySample,
    Floats,
    FollowUp,
    HistorySample,
    Sample,
    Seed,
    generator_for,
)
from tdauc.theory.scores import NormalScore, Score
from tdauc.theory.truth import Truth

Pair = tuple[mpmath.mpf, mpmath.mpf]


@dataclass(frozen=True)
class Hazard:
    """A hazard that is constant in time: rate · exp(effect · score)."""

    rate: Real = 1
    effect: Real = 0

    def __post_init__(self) -> None:
        require_between("rate", self.rate, 0)
        require_between("effect", self.effect)

    def at(self, score: mpmath.mpf) -> mpmath.mpf:
        return precise(self.rate) * mpmath.exp(precise(self.effect) * score)

    def waiting_times(self, score: Floats, rng: np.random.Generator) -> Floats:
        return rng.standard_exponential(len(score)) / (float(self.rate) * np.exp(float(self.effect) * score))


@dataclass(frozen=True)
class Binormal:
    """A binary outcome. Controls score N(0, 1), and cases N(separation, spread²)."""

    separation: Real = 1
    spread: Real = 1
    prevalence: Real = 0.5

    def __post_init__(self) -> None:
        require_between("separation", self.separation)
        require_between("spread", self.spread, 0)
        require_between("prevalence", self.prevalence, 0, 1)

    def auc(self, *, digits: int = 30) -> mpmath.mpf:
        """Φ(separation / √(1 + spread²)), since a case's lead over a control is itself normal."""
        with precision(digits):
            return mpmath.ncdf(precise(self.separation) / mpmath.hypot(1, precise(self.spread)))

    def simulate(self, size: int, *, rng: Seed) -> BinarySample:
        rng = generator_for(size, rng)
        case, noise = rng.random(size) < float(self.prevalence), rng.standard_normal(size)
        score = np.where(case, float(self.separation) + float(self.spread) * noise, noise)
        return BinarySample(case.astype(np.int64), score)


@dataclass(frozen=True)
class BivariateNormal:
    """The binormal score in time: the score and −log T are standard normal, with this correlation."""

    correlation: Real = 0.7

    def __post_init__(self) -> None:
        require_between("correlation", self.correlation, -1, 1)

    def truth(self) -> Truth:
        def chances(score: mpmath.mpf, horizon: mpmath.mpf) -> Pair:
            rho = precise(self.correlation)
            z = (mpmath.ln(horizon) + rho * score) / mpmath.sqrt(1 - rho**2)
            return mpmath.ncdf(z), mpmath.ncdf(-z)

        return Truth(NormalScore(), chances)

    def simulate(self, size: int, *, rng: Seed, follow_up: FollowUp = COMPLETE) -> Sample:
        rng = generator_for(size, rng)
        rho = float(self.correlation)
        score, noise = rng.standard_normal((2, size))
        time = np.exp(np.sqrt(1 - rho**2) * noise - rho * score)
        return follow_up.observe(Sample(time, np.ones(size, dtype=np.int64), score), rng)


@dataclass(frozen=True)
class CompetingRisks:
    """One hazard for each cause. The causes are numbered from 1, in the order given."""

    hazards: Sequence[Hazard] = (Hazard(0.5, 1), Hazard(0.3, 0.5))
    score: Score = field(default_factory=NormalScore)

    def __post_init__(self) -> None:
        if not self.hazards or not all(isinstance(hazard, Hazard) for hazard in self.hazards):
            raise InputError("hazard-for-each-cause", "hazards")

    def truth(self, *, cause: int, controls: str) -> Truth:
        if cause not in range(1, len(self.hazards) + 1):
            raise InputError("cause-without-hazard", "cause", causes=len(self.hazards), cause=repr(cause))
        read_choice(controls, "controls", CONTROLS)

        def chances(score: mpmath.mpf, horizon: mpmath.mpf) -> Pair:
            event_free, incidences = first_event([hazard.at(score) for hazard in self.hazards], horizon)
            case = incidences.pop(cause - 1)
            return case, event_free + (sum(incidences) if controls == "non-case" else 0)

        return Truth(self.score, chances)

    def simulate(self, size: int, *, rng: Seed, follow_up: FollowUp = COMPLETE) -> Sample:
        rng = generator_for(size, rng)
        score = self.score.draw(size, rng)
        times = np.array([hazard.waiting_times(score, rng) for hazard in self.hazards])
        return follow_up.observe(Sample(times.min(axis=0), times.argmin(axis=0) + 1, score), rng)


@dataclass(frozen=True)
class ProportionalHazards:
    """One cause, whose hazard is rate · exp(effect · score)."""

    rate: Real = 1
    effect: Real = 1
    score: Score = field(default_factory=NormalScore)

    def __post_init__(self) -> None:
        self._with_one_cause()

    def _with_one_cause(self) -> CompetingRisks:
        return CompetingRisks([Hazard(self.rate, self.effect)], self.score)

    def truth(self) -> Truth:
        return self._with_one_cause().truth(cause=1, controls="event-free")

    def simulate(self, size: int, *, rng: Seed, follow_up: FollowUp = COMPLETE) -> Sample:
        return self._with_one_cause().simulate(size, rng=rng, follow_up=follow_up)


@dataclass(frozen=True)
class IllnessDeath:
    """Everyone starts "well" at time 0, may become "ill", and ends "dead". Nobody recovers."""

    well_to_ill: Hazard = Hazard(0.5, 1)
    well_to_dead: Hazard = Hazard(0.2, 0.3)
    ill_to_dead: Hazard = Hazard(0.8, 0.5)
    score: Score = field(default_factory=NormalScore)

    def truth(self, *, target: str, rule: str, controls: str) -> Truth:
        """The truth for a transition from "well", with the origin at time 0."""
        read_choice(target, "target", ("ill", "dead"))
        read_choice(rule, "rule", RULES)
        read_choice(controls, "controls", CONTROLS)

        def chances(score: mpmath.mpf, horizon: mpmath.mpf) -> Pair:
            onset, direct = self.well_to_ill.at(score), self.well_to_dead.at(score)
            well, (fell_ill, died_well) = first_event([onset, direct], horizon)
            ill = onset * _two_stages(onset + direct, self.ill_to_dead.at(score), horizon)
            died_ill = fell_ill - ill
            if target == "dead" and rule != "next":
                return died_well + died_ill, well + ill
            if target == "dead":
                case, competing = died_well, fell_ill
            elif rule == "occupy":
                case, competing = ill, died_well + died_ill
            else:
                case, competing = fell_ill, died_well
            return case, well + (competing if controls == "non-case" else 0)

        return Truth(self.score, chances)

    def simulate(self, size: int, *, rng: Seed, follow_up: FollowUp = COMPLETE) -> HistorySample:
        rng = generator_for(size, rng)
        first = CompetingRisks([self.well_to_ill, self.well_to_dead], self.score).simulate(size, rng=rng)
        score = first.score
        death = follow_up.recorded(first.time + self.ill_to_dead.waiting_times(score, rng))
        move, end = follow_up.recorded(first.time), follow_up.censoring_times(score, rng)
        moved_to = np.where(move <= end, np.where(first.status == 1, "ill", "dead"), "")
        ill = np.flatnonzero(moved_to == "ill")
        subject = np.concatenate([np.arange(size), ill])
        order = np.argsort(subject, kind="stable")
        return HistorySample(
            id=subject[order],
            start=np.concatenate([np.zeros(size), move[ill]])[order],
            stop=np.minimum(np.concatenate([move, death[ill]]), end[subject])[order],
            from_state=np.repeat(["well", "ill"], [size, len(ill)])[order],
            to_state=np.concatenate([moved_to, np.where(death <= end, "dead", "")[ill]])[order],
            score=score[subject[order]],
        )


def first_event(hazards: Sequence[mpmath.mpf], time: mpmath.mpf) -> tuple[mpmath.mpf, list[mpmath.mpf]]:
    """The chance of no event by `time`, and each cause's cumulative incidence."""
    total = sum(hazards)
    any_event = -mpmath.expm1(-total * time)
    return mpmath.exp(-total * time), [hazard / total * any_event for hazard in hazards]


def _two_stages(first: mpmath.mpf, second: mpmath.mpf, time: mpmath.mpf) -> mpmath.mpf:
    """∫ exp(−first · u − second · (time − u)) du from 0 to `time`, with no loss when the rates are close."""
    gap = abs(first - second)
    return mpmath.exp(-min(first, second) * time) * (-mpmath.expm1(-gap * time) / gap if gap else time)
