"""The censoring models, as a user names them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class KaplanMeier:
    """Weights from the reverse Kaplan–Meier curve: G(t) = Π (1 − censored at u / at risk at u), u ≤ t.

    An event tied with a censoring happens first, so it is not at risk of being censored then. The model
    assumes that censoring is independent of both the outcome and the score, within strata if there are any.

    Attributes:
        strata: A label for each subject, or the names of one or more columns. Each stratum gets its own
            curve.
        sample: `(time, status)` of another cohort to fit the curve on, with the same codes.
    """

    strata: Any = None
    sample: Any = None


@dataclass(frozen=True, eq=False)
class Cox:
    """Weights from a proportional hazards model for censoring: G(t) = exp(−Λ₀(t) e^{βx}), with Efron's ties.

    Attributes:
        covariates: One column, a matrix with a row a subject, a data frame, a dict of columns, or column
            names. Text and categorical columns get an indicator for each level but the first.
        categorical: The names of any further covariates whose values are codes, not amounts.
    """

    covariates: Any
    _: KW_ONLY
    categorical: Sequence[str] = ()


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


@dataclass(frozen=True)
class Unweighted:
    """No weights: the subjects whose role is unknown are left out. Biased in general, and for comparison."""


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


type CensoringModel = KaplanMeier | Cox | Known | Unweighted | Imputed
