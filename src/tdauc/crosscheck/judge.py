"""Compares the function's answers with what a combination of departures predicts."""

from dataclasses import dataclass, field
from enum import IntEnum

from tdauc.crosscheck.calling import FunctionUnderTest
from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input, Values, close
from tdauc.departures import CATALOGUE
from tdauc.departures.evaluation import Combination

NO_POSITIVITY = CATALOGUE["no-positivity-check"]


class Mismatch(IntEnum):
    """How an answer parts from a prediction, from least to worst."""

    NONE = 0
    REFUSED = 1  # no answer where there should be one
    INVENTED = 2  # an answer where there should be none
    WRONG = 3


@dataclass
class Judge:
    """A function, what it should compute, and how far off it may be."""

    tested: FunctionUnderTest
    contract: Contract
    tolerance: float
    predictions: dict[tuple[Input, Combination], Values] = field(default_factory=dict)

    def predict(self, given: Input, model: Combination = ()) -> Values:
        if (given, model) not in self.predictions:
            self.predictions[given, model] = self.contract.predict(given, model)
        return self.predictions[given, model]

    def same(self, first: Values, second: Values) -> bool:
        pairs = zip(first, second, strict=True)
        return all(a is b if a is None or b is None else close(a, b, self.tolerance) for a, b in pairs)

    def mismatch(self, given: Input, model: Combination = ()) -> Mismatch:
        got, predicted = self.tested.values(given), self.predict(given, model)
        if not any(value is not None for value in got):
            # One undefined horizon is reason enough to refuse them all.
            fair = None in predicted + self.predict(given) or self.contract.may_refuse(given, self.predict)
            return Mismatch.NONE if fair else Mismatch.REFUSED
        return max(self.mismatch_at(given, model, k) for k in range(len(got)))

    def mismatch_at(self, given: Input, model: Combination, k: int) -> Mismatch:
        value, prediction = self.tested.values(given)[k], self.predict(given, model)[k]
        if value is None:
            return Mismatch.NONE if None in (prediction, self.predict(given)[k]) else Mismatch.REFUSED
        if prediction is None:
            return Mismatch.INVENTED
        if close(value, prediction, self.tolerance, len(given)):
            return Mismatch.NONE
        # Where only positivity objects, the definition has no value to hold the function to.
        strict = tuple(entry for entry in model if entry is not NO_POSITIVITY)
        return Mismatch.NONE if self.predict(given, strict)[k] is None else Mismatch.WRONG
