from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tdauc.estimand.censoring.context import Context, is_probability
from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.cohort import CENSORED, TARGET
from tdauc.estimand.columns import BY_HORIZON
from tdauc.estimand.request import Request
from tdauc.numeric import Array


@dataclass(frozen=True, eq=False, kw_only=True)
class Known:
    """Weights from probabilities of being uncensored that come from any outside model.

    They are conditional on being uncensored at the landmark, and must lie in (0, 1] where they are used.
    Anything, NaN included, may stand where they are not.

    Attributes:
        before_event: G(Y−) for each subject.
        at_horizon: G(τ), or G(τ−) under the inclusive boundary: one value a horizon, or a matrix with a row
            a subject and a column a horizon. For one horizon, one value a subject will do.
    """

    before_event: Any
    at_horizon: Any

    def read(self, context: Context) -> Request:
        request, reader = context.request, context.reader
        context.require_given_horizons()
        ending, followed = request.cohort.ending, request.followed()
        column = reader.column(self.before_event, "before_event")
        before = reader.convert(column, "before_event", missing_ok=True, symbolic=True)
        ended = (ending != CENSORED) & ~followed.all(axis=0)
        used = ended if request.estimand.competing_are_controls else ended & (ending == TARGET)
        context.require_probabilities(before, used, "before_event", zero_ok=False)
        at_horizon = context.by_horizon(self.at_horizon, "at_horizon", shared=True)
        context.require_probabilities(at_horizon, followed, "at_horizon", zero_ok=False)
        # Predictive values and the total weight count the competing events, even where they are no controls.
        usable = ended & is_probability(before, zero_ok=False)
        before, complete = np.where(usable, before, 1), np.array_equal(usable, ended)
        return request.under(GivenG(before_event=before, at_horizon=at_horizon, complete=complete))


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenG(Censoring):
    before_event: Array
    at_horizon: Array = field(metadata=BY_HORIZON)
    complete: bool

    name = module = "known"
    inverse_weights, imputes, ignores_score = True, False, False
    holds_horizons = True
    fitted_here, may_be_off = False, True

    @property
    def weighs_competing(self) -> bool:
        return self.complete

    def describe(self) -> str:
        return "inverse weights from the given G"
