"""Inverse weights from a Cox model for censoring, with Efron's handling of ties."""

from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from tdauc.engines.fast.arithmetic import dot, sums_before, sums_from
from tdauc.engines.fast.censoring.model import Model
from tdauc.engines.fast.censoring.unweighted import NeverCensored
from tdauc.engines.fast.sorting import run_lengths, run_starts
from tdauc.engines.fast.subjects import Timeline
from tdauc.engines.fast.threads import map_in_threads
from tdauc.estimand.censoring.cox import (
    LONGEST_STEP,
    NEWTON_STEPS,
    ProportionalHazards,
    needs_fit,
    not_converged,
)
from tdauc.estimand.request import Request
from tdauc.numeric import Array

CONVERGED = 1e-7  # Newton's next step then squares it
VANISHED = 1e-10  # of the information at β = 0: a coefficient is on its way to infinity


class RiskSets:
    """One risk set for each censoring. Of d tied ones, the j-th has j/d of all d removed."""

    def __init__(self, timeline: Timeline) -> None:
        self.censored = np.flatnonzero(timeline.censored)
        count = len(self.censored)
        self.starts = run_starts(timeline.changes.take(self.censored[:-1]))
        self.ties = run_lengths(self.starts, count)
        self.tied = len(self.starts) < count
        self.tie_size, self.tie_start = self.ties.repeat(self.ties), self.starts.repeat(self.ties)
        self.removed = (np.arange(count) - self.tie_start) / self.tie_size
        self.first_member = self.censored.take(self.tie_start)
        self.passed = timeline.censored.cumsum() - timeline.censored  # censorings before each subject

    def over_tie(self, values: Array) -> Array:
        return np.repeat(np.add.reduceat(values, self.starts), self.ties) if self.tied else values

    def total(self, values: Array) -> Array:
        """The sum of the subjects' values in each risk set."""
        totals: Array = sums_from(values).take(self.first_member)
        if self.tied:
            totals -= self.removed * self.over_tie(values.take(self.censored))
        return totals

    def exposure(self, values: Array) -> Array:
        """The transpose of `total`: for each subject, the sum of the values of their risk sets."""
        before = sums_before(values)
        sums: Array = before.take(self.passed)
        sums[self.censored] = before.take(self.tie_start) + self.over_tie((1 - self.removed) * values)
        return sums


class _Point(NamedTuple):
    """The model at one value of β."""

    log_hazard: Array
    relative_hazard: Array
    at_risk: Array
    log_likelihood: float


class CoxModel(Model):
    def __init__(self, timeline: Timeline, covariates: Array) -> None:
        self.timeline, self.sets = timeline, RiskSets(timeline)
        self.x = timeline.sorted(covariates)
        self.x -= self.x.mean(axis=1, keepdims=True)
        self.x /= np.ptp(self.x, axis=1, keepdims=True)
        self.censored_weight = timeline.weights().take(self.sets.censored)
        self.mean_weight = self.sets.over_tie(self.censored_weight) / self.sets.tie_size
        self.point = self._maximise()
        self.steps = self.mean_weight / self.point.at_risk
        self.baseline = sums_before(self.steps)
        self.log_before_event = self.baseline.take(self.sets.passed) * self.point.relative_hazard
        self.before_event = np.exp(self.log_before_event * ~timeline.censored)

    def _evaluate(self, log_hazard: Array) -> _Point:
        log_hazard -= (log_hazard.max() + log_hazard.min()) / 2
        relative_hazard = np.exp(log_hazard)
        at_risk = self.sets.total(self.timeline.weighted(relative_hazard))
        observed = dot(self.censored_weight, log_hazard.take(self.sets.censored))
        return _Point(
            log_hazard, relative_hazard, at_risk, float(observed - dot(self.mean_weight, np.log(at_risk)))
        )

    def _slopes(self, point: _Point) -> tuple[Array, Array, Array]:
        """The score, the information, and the covariates' mean in each risk set."""
        risk = self.timeline.weighted(point.relative_hazard)
        means = np.array(map_in_threads(lambda x: self.sets.total(x * risk), list(self.x), len(risk)))
        means /= point.at_risk
        expected = risk * self.sets.exposure(self.mean_weight / point.at_risk)
        information = (self.x * expected) @ self.x.T - (means * self.mean_weight) @ means.T
        expected[self.sets.censored] -= self.censored_weight
        return -dot(self.x, expected), information, means

    def _maximise(self) -> _Point:
        point = self._evaluate(np.zeros(self.timeline.size))
        for iteration in range(NEWTON_STEPS):
            score, information, _ = self._slopes(point)
            if iteration == 0:
                floor = VANISHED * information
            if np.linalg.eigvalsh(information - floor)[0] <= 0:
                break
            step = np.einsum("j,ji->i", np.linalg.solve(information, score), self.x)
            if (length := np.ptp(step)) < CONVERGED:
                return self._evaluate(point.log_hazard + step)
            step *= min(1, LONGEST_STEP / length)
            trial = self._evaluate(point.log_hazard + step)
            while trial.log_likelihood < point.log_likelihood and np.ptp(step) > 1e-3:
                step /= 2
                trial = self._evaluate(point.log_hazard + step)
            point = trial
        raise not_converged()

    def _log_at_horizon(self, cut: int) -> Array:
        return np.asarray(
            self.baseline[self.sets.censored.searchsorted(cut)] * self.point.relative_hazard[cut:]
        )

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        return np.asarray(np.exp(self._log_at_horizon(cut)))

    @cached_property
    def _curvature(self) -> tuple[Array, Array]:
        return self._slopes(self.point)[1:]

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        """A weight moves the baseline's steps directly, and moves β through the score equation."""
        sets, point, (information, means) = self.sets, self.point, self._curvature
        by_step = sums_from(sensitivity * point.relative_hazard).take(sets.censored) * (sets.censored < cut)
        log_inverse = np.concatenate((self.log_before_event[:cut], self._log_at_horizon(cut)))
        by_beta = dot(self.x, sensitivity * log_inverse) - dot(means, by_step * self.steps)
        direction = np.linalg.solve(information, by_beta)
        z, z_mean = np.einsum("j,ji->i", direction, self.x), np.einsum("j,ji->i", direction, means)
        per_step = by_step / point.at_risk - z_mean
        through = -point.relative_hazard * (
            sets.exposure(self.steps * per_step) + z * sets.exposure(self.steps)
        )
        through[sets.censored] += z.take(sets.censored) + sets.over_tie(per_step) / sets.tie_size
        return self.timeline.weighted(through)


def fit(request: Request, timeline: Timeline) -> Model:
    if not needs_fit(request.cohort, request.ends, request.estimand.inclusive):
        return NeverCensored(request, timeline)
    return CoxModel(timeline, cast(ProportionalHazards, request.censoring).covariates)
