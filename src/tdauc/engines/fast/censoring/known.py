"""G as the user gave it."""

from typing import Any

import numpy as np

from tdauc.engines.fast.censoring.model import Model
from tdauc.engines.fast.subjects import Timeline
from tdauc.estimand.request import Request
from tdauc.numeric import Array


class GivenG(Model):
    def __init__(self, request: Request, timeline: Timeline) -> None:
        given: Any = request.censoring
        self.order, self.before_event = timeline.order, 1 / timeline.sorted(given.before_event)

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        given: Any = request.censoring
        return np.asarray(1 / given.at_horizon[k].take(self.order[cut:]))


fit = GivenG
