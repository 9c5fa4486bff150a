"""One or more estimates from one cohort, as functions of its sampling weights."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np

from tdauc.engines import EXACT, FAST, Engine
from tdauc.estimand.request import Request
from tdauc.messages import Message
from tdauc.numeric import Array, objects


def engine_for(exact: bool) -> Engine:
    return EXACT if exact else FAST


class Statistic(ABC):
    request: Request
    values: Array  # NaN where undefined
    single: bool  # users get one number, and not an array

    @abstractmethod
    def derivative(self, k: int) -> Array:
        """wᵢ ∂/∂wᵢ of a defined estimate."""

    @abstractmethod
    def group_weights(self, k: int) -> tuple[Array, Array]:
        """Each subject's weight as a case and as a control, behind a defined estimate."""

    @abstractmethod
    def resampled(self, subjects: Array) -> Self:
        """The same on these subjects, with NaN where it is undefined."""

    @abstractmethod
    def keys(self) -> dict[str, Array]:
        """What tells the estimates apart."""

    @abstractmethod
    def why_no_uncertainty(self) -> Message | None:
        """Why neither a standard error nor the bootstrap would be sound."""

    def only(self, places: Any) -> Self:
        """The same at some of its rows, if it has several."""
        raise NotImplementedError

    @property
    def engine(self) -> Engine:
        return engine_for(self.request.exact)

    @property
    def work(self) -> int:
        """Subjects × horizons behind the standard errors."""
        return self.request.cohort.size * len(self.request.ends)

    @property
    def key(self) -> str:
        """The estimate's name in JSON."""
        return self.request.measure.key

    @property
    def label(self) -> str:
        return self.request.measure.label

    @property
    def floats(self) -> Array:
        return self.values.astype(float)

    def array(self, values: Any) -> Array:
        """An array of the engine's numbers."""
        return objects(values) if self.request.exact else np.array(values, dtype=np.float64)

    def shaped(self, values: Array) -> Any:
        """As users get them: one number for a single horizon, and otherwise a read-only array."""
        return values.item(0) if self.single else read_only(values)


def read_only(values: Array) -> Array:
    view = values.view()
    view.flags.writeable = False
    return view
