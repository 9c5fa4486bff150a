"""The questions on which a departure can be evaluated.

Numbers may be ints, fractions, text such as "5/6", or floats, which stand for their shortest decimal.
A problem trusts its input: validate users' data with `tdauc.auc` first.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Pairs:
    """The scores of known cases and controls, with or without weights."""

    target = "binary"
    cases: Sequence[Any]
    controls: Sequence[Any]
    case_weights: Sequence[Any] | None = None
    control_weights: Sequence[Any] | None = None


@dataclass(frozen=True)
class AtHorizon:
    """The AUC of a cohort at one horizon.

    Attributes:
        status: 0 for censored, or the number of a cause.
        controls: "event-free" or "non-case". With one cause they are the same.
        g_before_event: G(Y−) for each subject, None where it is not given. Without it, G is the cohort's
            Kaplan–Meier curve.
        g_at_horizon: Goes with `g_before_event`: G at the horizon, one value or one for each subject.
    """

    time: Sequence[Any]
    status: Sequence[int]
    score: Sequence[Any]
    horizon: Any
    cause: int = 1
    controls: str = "event-free"
    boundary: str = "strict"
    landmark: Any = None
    g_before_event: Sequence[Any] | None = None
    g_at_horizon: Any = None

    @property
    def target(self) -> str:
        return "censored" if set(self.status) <= {0, self.cause} else "competing"


@dataclass(frozen=True)
class Horizons:
    """The AUC at several horizons: the same subjects once for each, with that horizon's scores."""

    cohorts: Sequence[AtHorizon]

    @property
    def target(self) -> str:
        return self.cohorts[0].target


@dataclass(frozen=True)
class Curve:
    """The integral of given AUC values.

    Attributes:
        values: The AUC at each horizon, None where it is undefined.
        weighting: "uniform", a function of the horizon, or one number for each horizon.
    """

    target = "curve"
    horizons: Sequence[Any]
    values: Sequence[Any]
    weighting: str | Callable[[Any], Any] | Sequence[Any] = "uniform"


@dataclass(frozen=True)
class Integral:
    """The integrated AUC of a cohort with one cause, under the weighting "uniform" or "events"."""

    target = "integrated"
    curve: Horizons
    weighting: str = "uniform"


@dataclass(frozen=True)
class Variance:
    """The square of a cohort's standard error, which unlike the standard error is a fraction."""

    target = "se"
    cohort: AtHorizon


type Problem = Pairs | AtHorizon | Horizons | Curve | Integral | Variance
