"""Fits the censoring model. Here a model gives inverse weights, 1/G, in time order."""

from copy import copy
from functools import cached_property
from typing import Protocol

import numpy as np

from tdauc.engines.fast.cox import Cox
from tdauc.engines.fast.kaplan_meier import KaplanMeier
from tdauc.engines.fast.ranking import Ranking, rank
from tdauc.engines.fast.subjects import Stratified, Timeline, Unstratified
from tdauc.estimand.cohort import Request
from tdauc.estimand.covariates import needs_fit
from tdauc.estimand.numbers import Array


class Model(Protocol):
    before_event: Array  # 1/G(Y−)

    def at_horizon(self, k: int, cut: int) -> Array:
        """1/G(τ) for those from the cut on, or one value for them all."""

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        """wᵢ ∂/∂wᵢ through G, for a measure with this derivative by each subject's log(1/G)."""


class Fixed:
    """Inverse weights that do not move with the cohort's sampling weights."""

    def __init__(self, before_event: Array, g_at_horizon: Array) -> None:
        self.before_event, self.g_at_horizon = before_event, g_at_horizon

    def at_horizon(self, k: int, cut: int) -> Array:
        return np.asarray(
            1 / (self.g_at_horizon[k] if self.g_at_horizon.ndim == 1 else self.g_at_horizon[k, cut:])
        )

    def derivative(self, sensitivity: Array, cut: int) -> Array:
        return np.zeros(len(sensitivity))


class Fit:
    """A request in time order, with its censoring model fitted.

    Attributes:
        shared_inverse: 1/G(τ) at each horizon, if that is the same for everyone followed.
    """

    def __init__(self, request: Request) -> None:
        cohort, estimand = request.cohort, request.estimand
        self.request = request
        self.timeline = timeline = Timeline(cohort)
        self.cuts = timeline.cuts(request.ends, estimand.inclusive)
        self.strata = Unstratified() if cohort.strata is None else Stratified(timeline.sorted(cohort.strata))
        self.shared_inverse: Array | None = None
        self.model: Model = self._fit_model()
        self._ranking = rank(timeline.sorted(cohort.score)) if cohort.score.ndim == 1 else None

    def asked(self, request: Request) -> Fit:
        """The same fitted model, for other roles or for horizons that are no later."""
        fit = copy(self)
        fit.request, fit.cuts = request, self.timeline.cuts(request.ends, request.estimand.inclusive)
        if request.ends is not self.request.ends and not isinstance(self.model, Cox):
            fit.model = fit._fit_model()
        return fit

    def _fit_model(self) -> Model:
        request, cohort, timeline = self.request, self.request.cohort, self.timeline
        name = request.estimand.censoring
        if request.censoring_sample is not None:
            sample = Timeline(request.censoring_sample)
            curve = KaplanMeier(sample, Unstratified()).before_event
            self.shared_inverse = curve.take(
                sample.cuts(request.ends, request.estimand.inclusive), mode="clip"
            )
            return Fixed(
                curve.take(sample.before(timeline.sorted(cohort.time)), mode="clip"), 1 / self.shared_inverse
            )
        if name == "kaplan-meier":
            model = KaplanMeier(timeline, self.strata)
            if cohort.strata is None:
                self.shared_inverse = model.before_event.take(self.cuts, mode="clip")
            return model
        if cohort.covariates is not None and needs_fit(request):
            return Cox(timeline, cohort.covariates)
        if cohort.g_before_event is not None and cohort.g_at_horizon is not None:
            return Fixed(1 / timeline.sorted(cohort.g_before_event), timeline.sorted(cohort.g_at_horizon))
        ones = np.ones(len(self.cuts))
        self.shared_inverse = None if name == "imputed" else ones
        return Fixed(np.ones(timeline.size), ones)

    @cached_property
    def kaplan_meier(self) -> KaplanMeier:
        return KaplanMeier(self.timeline, self.strata)

    def ranking(self, k: int) -> Ranking:
        return self._ranking or rank(self.timeline.sorted(self.request.cohort.score[k]))

    def inverse(self, k: int, model: Model | None = None) -> Array:
        """Each subject's 1/G at horizon k, before any cap."""
        model, cut = model or self.model, self.cuts[k]
        inverse = np.empty(self.timeline.size)
        inverse[:cut], inverse[cut:] = model.before_event[:cut], model.at_horizon(k, cut)
        return inverse

    def capped(self, inverse: Array) -> Array:
        cap = self.request.estimand.truncate_at
        return inverse if cap is None else np.minimum(inverse, cap)
