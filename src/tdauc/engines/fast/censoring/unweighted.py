"""G = 1."""

import numpy as np

from tdauc.engines.fast.censoring.model import Model
from tdauc.engines.fast.subjects import Timeline
from tdauc.estimand.request import Request
from tdauc.numeric import Array


class NeverCensored(Model):
    def __init__(self, request: Request, timeline: Timeline) -> None:
        self.timeline, self.before_event = timeline, np.ones(timeline.size)

    def shared(self, request: Request, cuts: Array) -> Array | None:
        return np.ones(len(cuts))

    def at_horizon(self, request: Request, k: int, cut: int) -> Array:
        return np.ones(1)


fit = NeverCensored
