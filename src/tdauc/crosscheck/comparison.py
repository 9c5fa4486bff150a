"""Compares the function's answers with what a combination of departures predicts."""

import math
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.reference import EXACT_UP_TO, right_answers
from tdauc.crosscheck.subject import Subject, Values
from tdauc.departures import CATALOGUE
from tdauc.departures.evaluation import Combination, in_floats

NO_POSITIVITY = CATALOGUE["no-positivity-check"]
calculation = lru_cache(maxsize=256)(in_floats)


class Fit(IntEnum):
    """How an answer stands to a prediction, from best to worst."""

    MATCHES = 0
    REFUSED = 1  # no answer where there should be one
    INVENTED = 2  # an answer where there should be none
    WRONG = 3


def predict(contract: Contract, given: Input, model: Combination) -> Values:
    """What a function with exactly these departures returns."""
    if not model and len(given) > EXACT_UP_TO:
        return right_answers(contract, given)
    answer = calculation(model).answer(contract.problem(given))
    values = answer if isinstance(answer, tuple) else (answer,)
    finish = math.sqrt if contract.target == "se" else float
    return tuple(None if value is None else finish(value) for value in values)


@dataclass
class Comparison:
    """A function, what it should compute, and how far off it may be."""

    subject: Subject
    contract: Contract
    tolerance: float
    predictions: dict[tuple[Input, Combination], Values] = field(default_factory=dict)

    def predict(self, given: Input, model: Combination = ()) -> Values:
        if (given, model) not in self.predictions:
            self.predictions[given, model] = predict(self.contract, given, model)
        return self.predictions[given, model]

    def close(self, a: float, b: float, rows: int = 0) -> bool:
        # Rounding errors build up like a random walk over the rows.
        allowance = max(self.tolerance, 1e-14) * max(1, math.sqrt(rows / 100))
        return math.isclose(a, b, rel_tol=allowance, abs_tol=allowance)

    def same(self, first: Values, second: Values) -> bool:
        pairs = zip(first, second, strict=True)
        return all(a is b if a is None or b is None else self.close(a, b) for a, b in pairs)

    def rests_on_one_subject(self, given: Input) -> bool:
        """Whether this is a standard error with a lone case or control, which other formulas do not have."""
        if self.contract.target != "se" or len(given) > EXACT_UP_TO:
            return False
        rows = range(len(given))
        return any(None in self.predict(given.take(i for i in rows if i != out)) for out in rows)

    def fit(self, given: Input, model: Combination = ()) -> Fit:
        got, predicted = self.subject.ask(given).values, self.predict(given, model)
        if not any(value is not None for value in got):
            # One undefined horizon is reason enough to refuse them all.
            fair = None in predicted or None in self.predict(given) or self.rests_on_one_subject(given)
            return Fit.MATCHES if fair else Fit.REFUSED
        strict = tuple(entry for entry in model if entry is not NO_POSITIVITY)
        fits = [Fit.MATCHES]
        for k, (value, prediction) in enumerate(zip(got, predicted, strict=True)):
            if value is None:
                if prediction is not None and self.predict(given)[k] is not None:
                    fits.append(Fit.REFUSED)
            elif prediction is None:
                fits.append(Fit.INVENTED)
            # Where only positivity objects, the definition has no value to hold the function to.
            elif not self.close(value, prediction, len(given)) and self.predict(given, strict)[k] is not None:
                fits.append(Fit.WRONG)
        return max(fits)
