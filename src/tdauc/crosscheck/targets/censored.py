"""`f(time, status, score, horizon)`: the AUC of a censored cohort. The other cohort targets build on it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.probes import CAUSES, HORIZON_ORDERS, ROW_ORDERS, SCORES, TIMES, Probe
from tdauc.departures.problems import AtHorizon, Horizons, Problem
from tdauc.errors import UndefinedError


class Censored(Contract):
    target = "censored"
    may_take: ClassVar[tuple[str, ...]] = ("horizons", "matrix", "landmark")
    defined_by: ClassVar[tuple[str, ...]] = ("boundary",)
    involves = ("weights",)
    quantity = "the AUC"
    fewest_horizons = 1

    def describe(self) -> str:
        controls = f", {self.controls} controls" if self.controls else ""
        quantity = self.quantity.format_map(self.options())
        return f"{quantity} (Kaplan–Meier weights, {self.boundary} boundary{controls})"

    @property
    def several_horizons(self) -> bool:
        return self.lists_answers or self.fewest_horizons > 1

    def arguments(self, given: Input) -> dict[str, Any]:
        rows = zip(*given.scores, strict=True)
        return {
            "time": list(given.time),
            "status": list(given.status),
            "score": list(map(list, rows)) if "matrix" in self.takes else list(given.scores[0]),
            "horizon": list(given.horizons) if self.several_horizons else given.horizons[0],
            **{name: getattr(given, name) for name in ("cause", "landmark") if name in self.takes},
        }

    def result(self, engine: ModuleType, given: Input) -> Any:
        if given.cause not in given.status:
            raise UndefinedError("nobody-has-the-event")
        return engine.auc(
            given.time,
            given.status,
            np.transpose(given.scores) if len(given.scores) > 1 else given.scores[0],
            list(given.horizons),
            cause=given.cause,
            censored=0 if 0 in given.status else None,
            controls=self.controls,
            boundary=self.boundary,
            landmark=given.landmark,
        )

    def at_each_horizon(self, given: Input) -> list[AtHorizon]:
        columns = given.scores * (len(given.horizons) // len(given.scores))
        options = (given.cause, self.controls or "event-free", self.boundary, given.landmark)
        return [
            AtHorizon(given.time, given.status, score, h, *options)
            for score, h in zip(columns, given.horizons, strict=True)
        ]

    def problem(self, given: Input) -> Problem:
        return Horizons(self.at_each_horizon(given))

    def shapes(self, whole: Input) -> list[Input]:
        (score,), places = whole.scores, range(len(whole.horizons))
        if "matrix" in self.takes:
            whole = replace(whole, scores=tuple(score[k:] + score[:k] for k in places))
        shapes = [whole] if self.several_horizons else [whole.take_horizons([k]) for k in places]
        if "landmark" in self.takes:
            shapes = [replace(shape, landmark=start) for shape in shapes for start in (2.0, 0.0)]
        return shapes if len(places) >= self.fewest_horizons else []

    def probes(self, identified: bool = True) -> list[Probe]:
        causes = CAUSES if "cause" in self.takes else ()
        return [*ROW_ORDERS, *SCORES, *TIMES, *causes, *(HORIZON_ORDERS if self.several_horizons else ())]

    def simpler(self, given: Input) -> Iterator[Input]:
        if (count := len(given.horizons)) > self.fewest_horizons:
            yield from map(given.take_horizons, combinations(range(count), count - 1))
        yield given.with_plain_times()
