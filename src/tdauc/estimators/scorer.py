"""The AUC, the Brier score or the concordance as a scorer for scikit-learn's model selection."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.reading import CohortOptions, check_options
from tdauc.estimators.fast import auc, brier, concordance
from tdauc.inputs.curves import Curves
from tdauc.inputs.reader import read_choice

ESTIMATORS: dict[str, Callable[..., Any]] = {"auc": auc, "brier": brier, "concordance": concordance}

# Where a search, a stack, a feature selector and a frozen model keep the model that predicts for them.
INNER_MODELS = "best_estimator_", "final_estimator_", "estimator_", "estimator"


class Scorer:
    """A `scoring` callable that measures a fitted model on held-out rows: `scorer(model, X, y)`.

    `y` is scikit-survival's structured array, with the event field first and then the time. The censoring
    weights come from the held-out rows, and column names, as in `Cox(["age"])`, refer to the frame `X`.
    `permutation_importance` shuffles those columns too, so there give the unshuffled frame as `data`.

    A call's `sample_weight` weights the measure. A search passes on the weights given to its `fit`, with or
    without metadata routing. It turns a scorer's errors into warnings, unless `error_score="raise"`.

    Args:
        horizons: One horizon, or several to integrate over. The concordance takes one, or None.
        measure: "auc", "brier" or "concordance". Greater is better, so the Brier score comes negated.
        predict: `predict(model, X)` gives the scores, where higher means a higher risk of the cause. Only
            scikit-survival's models say whether they predict a risk or a time, so only they need none,
            whether alone or inside a pipeline, a search or another wrapper that passes their predictions on.
            It may give `Curves`. The Brier score needs those or risks, and by default takes the model's
            `predict_survival_function`.
        weighting: How to integrate, as for a result's `integrate`.
        **options: Options of the measure's function, such as `cause`, `controls` and `method`.
    """

    def __init__(
        self,
        horizons: Any,
        *,
        measure: str = "auc",
        predict: Callable[[Any, Any], Any] | None = None,
        weighting: Any = "uniform",
        **options: Any,
    ) -> None:
        self.measure = read_choice(measure, "measure", tuple(ESTIMATORS))
        own = "method" if measure == "concordance" else "boundary"
        check_options("Scorer", options, CohortOptions, own, "undefined")
        if measure == "concordance" and np.size(horizons) > 1:
            raise InputError("concordance-has-no-integral", "horizons")
        if predict is not None and not callable(predict):
            raise InputError("predict-is-no-function", "predict")
        self.horizons, self.weighting, self.options = horizons, weighting, options
        self.predict = predict or (_survival_curves if measure == "brier" else _risk_score)
        self._weight_request: bool | str | None = True

    def __call__(self, model: Any, features: Any, outcome: Any, sample_weight: Any = None) -> float:
        fields = list(getattr(getattr(outcome, "dtype", None), "names", None) or ())
        if len(fields) != 2:
            raise InputError("not-a-survival-array", "y")
        event, time = fields[::-1] if fields == ["time", "event"] else fields  # comprisk takes either order
        options: dict[str, Any] = {"data": features if hasattr(features, "columns") else {}} | self.options
        if sample_weight is not None:
            if options.get("sample_weight") is not None:
                raise InputError("weights-given-twice", "sample_weight")
            options["sample_weight"] = sample_weight
        times, predicted = outcome[time], self.predict(model, features)
        if isinstance(predicted, Curves) and hasattr(features, "iloc"):
            times = features[[]].assign(time=times)["time"]  # with the rows' labels, for the curves to meet
        result = ESTIMATORS[self.measure](times, outcome[event], predicted, self.horizons, **options)
        if np.size(self.horizons) > 1:
            result = result.integrate(self.weighting)
        value = float(np.ravel(result.estimate)[0])
        return -value if self.measure == "brier" else value

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Under metadata routing: True to take the weights, False not to, or the name they are passed by."""
        self._weight_request = sample_weight
        return self

    def get_metadata_routing(self) -> Any:
        """What scikit-learn's metadata routing should pass to this scorer."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=self)
        request.score.add_request(param="sample_weight", alias=self._weight_request)
        return request

    def _accept_sample_weight(self) -> bool:
        # Without routing, scikit-learn calls this on each scorer in a dict of them, and has no fallback.
        return True


def _survival_curves(model: Any, features: Any) -> Curves:
    if hasattr(model, "predict_survival_function"):
        return Curves(survival=model.predict_survival_function(features))
    if hasattr(model, "best_estimator_"):
        return _survival_curves(model.best_estimator_, features)
    if isinstance(steps := getattr(model, "steps", None), list):
        return _survival_curves(steps[-1][1], model[:-1].transform(features) if steps[:-1] else features)
    if hasattr(model, "get_support") and hasattr(model, "estimator_"):  # a feature selector
        return _survival_curves(model.estimator_, model.transform(features))
    raise InputError("curves-needed", "predict", model=type(model).__name__)


def _risk_score(model: Any, features: Any) -> Any:
    sign = _direction(model, features)
    return sign * np.asarray(model.predict(features))


def _direction(model: Any, features: Any) -> int:
    """1 if the model predicts a risk, and -1 if it predicts a time."""
    if (is_risk := getattr(model, "_predict_risk_score", None)) is not None:  # scikit-survival's mark
        return 1 if is_risk else -1
    if isinstance(steps := getattr(model, "steps", None), list):
        return _direction(steps[-1][1], features)
    inner = next((part for name in INNER_MODELS if (part := getattr(model, name, None)) is not None), None)
    if inner is not None:
        if _passes_on(model, inner, features):
            return _direction(inner, features)
    elif any(kind.__module__ == "sksurv.base" for kind in type(model).__mro__):
        return 1
    raise InputError("predict-needed", "predict", model=type(model).__name__)


def _passes_on(wrapper: Any, inner: Any, features: Any) -> bool:
    """Whether a wrapper's predictions are its inner model's. A home-made one may well negate them."""
    if type(wrapper).__module__.partition(".")[0] in ("sklearn", "sksurv"):
        return True
    try:
        return np.array_equal(wrapper.predict(features), inner.predict(features))
    except AttributeError, ValueError:  # the inner model is not fitted, or takes other columns
        return False
