"""The chances that a subject who was censored too early is a case, or a control."""

from functools import cached_property
from typing import Any

import numpy as np

from tdauc.engines.fast.censoring.kaplan_meier import Curves
from tdauc.engines.fast.censoring.unweighted import NeverCensored
from tdauc.estimand.request import Request
from tdauc.numeric import Array


class Imputation(NeverCensored):
    def shared(self, request: Request, cuts: Array) -> None:
        return None

    @cached_property
    def _curves(self) -> Curves:
        return Curves(self.timeline)

    def chances(self, request: Request, k: int, cut: int, roles: tuple[Array, Array]) -> list[Array]:
        given: Any = request.censoring
        if given.strata is None:
            return [self.timeline.sorted(chance[k]) for chance in (given.case, given.control)]
        # Kaplan–Meier weights are Aalen–Johansen masses, so a chance is a share of the mass that lies ahead.
        curves, mass = self._curves, self._curves.before_event.copy()
        mass[cut:] = curves.at_horizon(request, k, cut)
        mass = self.timeline.weighted(mass)
        per_mass = curves.per_at_risk / curves.before_event
        per_mass[cut:] = 0
        return [np.asarray(curves.strata.sum_after(mass * role) * per_mass) for role in roles]


fit = Imputation
