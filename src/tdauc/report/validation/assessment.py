"""The results that a validation is made of."""

from typing import Any, NamedTuple

from tdauc.estimand.request import Request
from tdauc.numeric import Array
from tdauc.results.auc import AUCResult, BrierResult, ConcordanceResult, GridResult
from tdauc.results.calibration import Calibration
from tdauc.results.points import NetBenefit


class Assessment(NamedTuple):
    """One model's results, each as the estimator of the same name gives it.

    Attributes:
        concordance: None under a censoring model that has weights only at the horizons.
        net_benefits: One result a horizon, with a row a threshold.
    """

    auc: AUCResult
    concordance: ConcordanceResult | None
    brier: BrierResult
    scaled_brier: GridResult
    calibration: Calibration
    net_benefits: tuple[NetBenefit, ...]


class Baseline(NamedTuple):
    """What the models are measured against."""

    request: Request
    thresholds: Array
    observed_risks: tuple[Any, ...]  # one result a horizon
    treat_all: tuple[NetBenefit, ...]
    total_weights: Array  # Σ (a + b) / N
