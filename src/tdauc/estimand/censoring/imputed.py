from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.context import Context
from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.columns import BY_HORIZON
from tdauc.estimand.request import Request
from tdauc.numeric import Array

# Lets chances that were computed in floats as p and 1 − p add up to one.
ROUNDING_ALLOWANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Imputed:
    """No inverse weights: a subject whose role is unknown counts partly as a case and partly as a control.

    The chances are conditional on being event-free at the subject's censoring time. Give one of `strata`,
    `score_groups` and `case`.

    Attributes:
        strata: Take the chances from the Aalen–Johansen estimate within these strata.
        score_groups: The same, within this many quantile groups of the score. Tied scores stay together.
        case: The chance of being a case, from your own model: a row a subject and a column a horizon.
        control: Likewise for being a control. It defaults to 1 − `case` where nothing else can happen.
    """

    _: KW_ONLY
    strata: Any = None
    score_groups: int | None = None
    case: Any = None
    control: Any = None

    def read(self, context: Context) -> Request:
        sources = sum(source is not None for source in (self.strata, self.score_groups, self.case))
        if sources != 1 or (self.case is None and self.control is not None):
            raise InputError("one-source-of-chances", "Imputed")
        if self.case is not None:
            return context.request.under(_given_chances(context, self.case, self.control))
        if self.strata is not None:
            return context.request.under(Imputation(**context.strata(self.strata)))
        groups = _score_groups(context.request.cohort.score, self.score_groups)
        words = f"{len(np.unique(groups))} quantile groups of the score"
        return context.request.under(Imputation(strata=groups, stratum_name=_group_name, given=words))


def _group_name(code: int) -> str:
    return f"quantile group {code + 1} of the score"


def _score_groups(score: Array, groups: Any) -> Array:
    if not isinstance(groups, int | np.integer) or groups < 1:
        raise InputError("not-a-count", "score_groups", value=groups, least=1)
    if score.ndim > 1:
        raise InputError("groups-need-one-score", "score_groups")
    _, place, ties = np.unique(score, return_inverse=True, return_counts=True)
    # A score's group is the quantile in which its mid-rank lies.
    twice_midrank = 2 * ties.cumsum(dtype=np.int64) - ties
    return np.asarray((twice_midrank * min(groups, len(score)) // (2 * len(score))).astype(np.intp)[place])


def _given_chances(context: Context, case: Any, control: Any) -> Imputation:
    context.require_given_horizons()
    estimand, unknown = context.request.estimand, context.request.unknown()

    def chances(value: Any, argument: str) -> Array:
        values = context.by_horizon(value, argument, shared=False)
        context.require_probabilities(values, unknown, argument, zero_ok=True)
        return np.where(unknown, values, 0)

    model = Imputation(case=chances(case, "case"))
    if control is not None:
        control = chances(control, "control")
        context.reader.refuse(
            model.case + control > 1 + ROUNDING_ALLOWANCE, control, "control", "chances-over-one"
        )
        return replace(model, control=control)
    if estimand.competing and not estimand.competing_are_controls:
        raise InputError("control-chances-needed", "control")
    return model.for_non_cases(lambda: unknown)


@dataclass(frozen=True, eq=False, kw_only=True)
class Imputation(Censoring):
    # The user's own chances, if there are no strata. They are 0 for those whose role is known.
    case: Any = field(default=None, metadata=BY_HORIZON)
    control: Any = field(default=None, metadata=BY_HORIZON)

    name = module = "imputed"
    inverse_weights, imputes, ignores_score = False, True, False
    holds_horizons = True

    @property
    def fitted_here(self) -> bool:
        return self.case is None

    @property
    def may_be_off(self) -> bool:
        return self.case is not None

    def describe(self) -> str:
        how = f"by Aalen–Johansen within {self.given}" if self.given else "from the given chances"
        return f"a different estimator, with unknown roles imputed {how}"

    def may_impute(self) -> tuple[Array, Array] | None:
        return None if self.case is None else ((self.case > 0).any(axis=1), (self.control > 0).any(axis=1))

    def for_non_cases(self, unknown: Callable[[], Array]) -> Self:
        return self if self.case is None else replace(self, control=np.where(unknown(), 1 - self.case, 0))

    def same_as(self, other: Any) -> bool:
        """Each score may have its own groups or chances."""
        return isinstance(other, Imputation)
