"""`f(time, status, score, horizon)`: the AUC's standard error."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tdauc import exact
from tdauc.crosscheck.contract import EXACT_UP_TO
from tdauc.crosscheck.inputs import Ask, Input, Sketch
from tdauc.crosscheck.targets.censored import Censored
from tdauc.departures.problems import Variance

ROWS = 1200
GAP = 0.01


class StandardError(Censored):
    target = "se"
    may_take = ("cause",)
    defined_by = ("boundary", "controls")
    quantity = "the standard error of the AUC"
    from_catalogue = math.sqrt

    def read(self, result: Any) -> Any:
        return result.standard_error

    def problem(self, given: Input) -> Variance:
        return Variance(*self.at_each_horizon(given))

    def vector(self, given: Input) -> dict[str, Any]:
        case = super().vector(given)
        return case | {"variance": case["expected"] and str(self.result(exact, given).variance[0])}

    def may_refuse(self, given: Input, reference: Ask) -> bool:
        """Other formulas have no standard error for a lone case or control."""
        rows = range(len(given))
        without_one = (given.take(i for i in rows if i != out) for out in rows)
        return len(given) <= EXACT_UP_TO and any(None in reference(rest) for rest in without_one)

    def unlisted_convention(self, ask: Ask, tolerance: float, ordinary: Sequence[Input]) -> str | None:
        """Equality in large samples, if it is within 1% on cohorts where each of its terms matters.

        Censoring is heavy, and early cases are ranked far better than late ones. That makes the term for
        estimating G, which is usually slight, several times the gap allowed. The scores have ties.
        """
        rng = np.random.default_rng(0)
        for levels in (3, 30):
            event, censoring = rng.exponential(1, ROWS), rng.exponential(0.7, ROWS)
            time = np.ceil(np.minimum(event, censoring) * 100_000)
            status = np.where(event < censoring, rng.choice([1, 2], ROWS, p=[0.8, 0.2]), 0)
            risk = np.select([event < 0.5, event < 1], [1, -1]) + rng.normal(0, 0.4, ROWS)
            sketch = Sketch(time.tolist(), status.tolist(), np.round(risk * levels / 3).tolist(), [100_000.5])
            for given in self.inputs(sketch):
                (got,), (right,) = ask(given), self.predict(given)
                if got is None or right is None or abs(got / right - 1) > GAP:
                    return None
        return "asymptotically-equal"
