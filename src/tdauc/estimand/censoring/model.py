"""What there is to know about a censoring model that has been read for a cohort."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Self

from tdauc.estimand.cohort import Cohort
from tdauc.estimand.columns import CODES, Columns
from tdauc.numeric import Array

type Grouping = tuple[Array, Callable[[int], str]]  # each subject's group, and a group's name in words


@dataclass(frozen=True, eq=False, kw_only=True)
class Censoring(Columns, ABC):
    strata: Array | None = field(default=None, metadata=CODES)
    stratum_name: Callable[[int], str] = field(default=str, compare=False)
    given: str = field(default="", compare=False)  # its strata or covariates, in words
    sample: Cohort | None = None  # the subjects that it is fitted on, if they are not the cohort

    name: ClassVar[str]  # in `estimand.censoring` and in JSON
    module: ClassVar[str]  # the one in each engine's `censoring` that fits it
    inverse_weights: ClassVar[bool]
    imputes: ClassVar[bool]
    ignores_score: ClassVar[bool]  # so that censoring which depends on the score biases it
    holds_horizons: ClassVar[bool] = False  # it says nothing of the times between them
    tells_copies_from_weights: ClassVar[bool] = False

    @property
    @abstractmethod
    def fitted_here(self) -> bool:
        """Whether it is estimated from the cohort, so that standard errors pass through it."""

    @property
    @abstractmethod
    def may_be_off(self) -> bool:
        """Whether its weights should add up to the cohort, but need not."""

    @abstractmethod
    def describe(self) -> str: ...

    @property
    def drops_unknown_roles(self) -> bool:
        return not (self.inverse_weights or self.imputes)

    @property
    def weighs_competing(self) -> bool:
        """Whether it has a weight for every competing event."""
        return True

    def groupings(self) -> list[Grouping]:
        """The ways in which it divides the cohort. Each group must be followed to the horizon."""
        return [] if self.strata is None else [(self.strata, self.stratum_name)]

    def may_impute(self) -> tuple[Array, Array] | None:
        """At each horizon, whether it makes anyone partly a case, and partly a control, whatever was seen."""
        return None

    def for_non_cases(self, unknown: Callable[[], Array]) -> Self:
        """The same model when every non-case is a control."""
        return self

    def check(self, cohort: Cohort, ends: Array, inclusive: bool) -> None:
        """Refuse if it cannot be fitted."""
