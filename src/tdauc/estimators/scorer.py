"""The AUC as a scorer for scikit-learn's model selection."""

from typing import Any

import numpy as np

from tdauc.estimand.errors import InputError
from tdauc.estimand.request import CohortOptions, check_options
from tdauc.estimators.fast import auc


class Scorer:
    """A `scoring` callable that gives a fitted model's AUC on held-out rows.

    The outcome is scikit-survival's structured array, with the event field first and then the time. The
    score is the model's `predict`. The censoring weights come from the held-out rows.

    Args:
        horizons: One horizon, or several to integrate over.
        weighting: How to integrate, as for a result's `integrate`.
        **options: Options of `auc`, such as `cause` and `controls`.
    """

    def __init__(self, horizons: Any, *, weighting: Any = "uniform", **options: Any) -> None:
        check_options("Scorer", options, CohortOptions, "boundary", "undefined")
        self.horizons, self.weighting, self.options = horizons, weighting, options

    def __call__(self, model: Any, features: Any, outcome: Any) -> float:
        fields = list(getattr(getattr(outcome, "dtype", None), "names", None) or ())
        if len(fields) != 2:
            raise InputError(
                "must be a structured array of (event, time), as scikit-survival's Surv makes.", "y"
            )
        score = np.asarray(model.predict(features))
        # scikit-survival marks the models that predict a survival time, where longer means lower risk.
        if not getattr(model, "_predict_risk_score", True):
            score = -score
        result = auc(outcome[fields[1]], outcome[fields[0]], score, self.horizons, **self.options)
        if np.size(self.horizons) > 1:
            return float(result.integrate(self.weighting).estimate)
        return float(np.ravel(result.estimate)[0])
