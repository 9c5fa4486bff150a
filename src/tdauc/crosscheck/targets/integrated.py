"""`f(time, status, score, horizons)`: one number for the whole curve."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tdauc.crosscheck.inputs import Ask, Input, close
from tdauc.crosscheck.probes import TIMES, Probe
from tdauc.crosscheck.targets.censored import Censored
from tdauc.departures.problems import Horizons, Integral

WEIGHTINGS_SOLVED = 25


class Integrated(Censored):
    target = "integrated"
    may_take = ("matrix",)
    defined_by = ("boundary", "weighting")
    quantity = "the integrated AUC with {weighting} weighting"
    fewest_horizons = 2
    lists_answers = False

    def read(self, result: Any) -> Any:
        return result.integrate(weighting=self.weighting).estimate

    def problem(self, given: Input) -> Integral:
        return Integral(Horizons(self.at_each_horizon(given)), self.weighting)

    def probes(self, identified: bool = True) -> list[Probe]:
        # A weighting that we do not know may rightly depend on the unit of time.
        return [probe for probe in super().probes() if identified or probe not in TIMES]

    def unlisted_convention(self, ask: Ask, tolerance: float, ordinary: Sequence[Input]) -> str | None:
        """Another weighting, if each answer is a weighted average of the right AUCs, whatever the scores."""
        curve, rng = Censored(boundary=self.boundary, takes=("horizons",)).predict, np.random.default_rng(0)
        answered = [given for given in ordinary if None not in ask(given) + self.predict(given)]
        for given in answered[:WEIGHTINGS_SOLVED]:
            shuffles = [
                replace(
                    given, scores=tuple(tuple(rng.permutation(column).tolist()) for column in given.scores)
                )
                for _ in range(len(given.horizons) + 4)
            ]
            # The last equation says that the weights add up to 1.
            got = np.array([*map(ask, shuffles), [1]], dtype=float).ravel()
            aucs = np.array([*map(curve, shuffles), [1] * len(given.horizons)], dtype=float)
            if np.isnan(got).any():
                return None
            weights, _, rank, _ = np.linalg.lstsq(aucs, got)
            negative = rank == len(weights) and weights.min() < -100 * tolerance
            if negative or not all(close(a, b, tolerance) for a, b in zip(aucs @ weights, got, strict=True)):
                return None
        for given in answered:
            aucs, value = np.array(curve(given), dtype=float), np.float64(ask(given)[0])
            if not close(value, np.clip(value, aucs.min(), aucs.max()), tolerance):
                return None
        return "another-weighting" if answered else None
