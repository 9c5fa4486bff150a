"""What the fast engine asks of a censoring model. Here a model gives inverse weights, 1/G, in time order."""

import numpy as np

from tdauc.estimand.request import Request
from tdauc.numeric import Array


class Model:
    before_event: Array  # 1/G(Y−)

    def shared(self, request: Request, cuts: Array) -> Array | None:
        """1/G(τ) at each horizon, if that is the same for everyone followed and nothing is imputed."""
        return None

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        """1/G(τ) for those from the cut on, or one value for them all."""
        raise NotImplementedError

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        """wᵢ ∂/∂wᵢ through G, for a measure with this derivative by each subject's log(1/G)."""
        return np.zeros(len(sensitivity))

    def sample_derivative(self, request: Request, k: int, sensitivity: Array, cut: int) -> Array:
        """The same by the weights of the other sample, if the model is fitted on one."""
        raise NotImplementedError

    def chances(self, request: Request, k: int, cut: int, roles: tuple[Array, Array]) -> list[Array]:
        """The chances of being a case and a control, with 0 for those whose role is known."""
        raise NotImplementedError
