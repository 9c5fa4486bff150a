"""`f(outcome, score)`: the AUC for a binary outcome."""

from dataclasses import replace
from types import ModuleType
from typing import Any

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.probes import ROW_ORDERS, SCORES, WEIGHTS, Probe
from tdauc.departures.problems import Pairs


class Binary(Contract):
    target = "binary"
    may_take = ("weights",)

    def describe(self) -> str:
        return "the AUC for a binary outcome"

    def arguments(self, given: Input) -> dict[str, Any]:
        weight = {} if given.weight is None else {"sample_weight": list(given.weight)}
        return {"outcome": list(given.status), "score": list(given.scores[0]), **weight}

    def result(self, engine: ModuleType, given: Input) -> Any:
        return engine.binary_auc(given.status, given.scores[0], sample_weight=given.weight)

    def problem(self, given: Input) -> Pairs:
        cases, controls = (given.take(i for i, y in enumerate(given.status) if y == k) for k in (1, 0))
        return Pairs(cases.scores[0], controls.scores[0], cases.weight, controls.weight)

    def shapes(self, whole: Input) -> list[Input]:
        outcome = (
            int(k > 0 and t <= whole.horizons[0]) for t, k in zip(whole.time, whole.status, strict=True)
        )
        plain = replace(whole, time=(1.0,) * len(whole), status=tuple(outcome), horizons=(1.0,))
        weighted = replace(plain, weight=tuple(1 + t % 4 for t in whole.time))
        return [*([weighted] if "weights" in self.takes else []), plain, replace(plain, status=whole.status)]

    def probes(self, identified: bool = True) -> list[Probe]:
        return [*ROW_ORDERS, *SCORES, *(WEIGHTS if "weights" in self.takes else ())]

    def simpler(self, given: Input) -> list[Input]:
        return [replace(given, weight=None)]
