"""What every result offers: estimates, and their uncertainty on request."""

import warnings
from typing import Any

import numpy as np

from tdauc.estimand.request import Estimand
from tdauc.fitting.statistic import Statistic
from tdauc.inference import normal
from tdauc.inference.normal import Interval
from tdauc.inference.uncertainty import Inference
from tdauc.numeric import Array
from tdauc.presentation import wording
from tdauc.presentation.display import Columns, Displayed, as_rows, jsonable_column
from tdauc.presentation.estimates import Figures
from tdauc.results.bootstrap import Bootstrap


class Estimates[S: Statistic](Displayed):
    """One or more estimates from one cohort."""

    statistic: S
    inference: Inference[S]

    def __init__(self, statistic: S, inference: Inference[S] | None = None) -> None:
        vars(self).update(statistic=statistic, inference=inference or Inference(statistic))

    @property
    def estimand(self) -> Estimand:
        """Every choice that says which number this is."""
        return self.statistic.request.estimand

    @property
    def estimate(self) -> Any:
        """A number for a single horizon, or an array in the order of the horizons given."""
        return self.statistic.shaped(self.statistic.values)

    @property
    def variance(self) -> Any:
        """The squared standard error. In the exact engine it is a Fraction, unless G is irrational."""
        return self.statistic.shaped(self.inference.variances)

    @property
    def standard_error(self) -> Any:
        """√(Σ Uᵢ² / (n (n − 1))), from the influence values U, or DeLong's for an unweighted binary AUC."""
        return self.statistic.shaped(self.inference.errors)

    @property
    def influence(self) -> Array:
        """Uᵢ = n wᵢ ∂/∂wᵢ, with a row for each subject of the population and a column a horizon."""
        rows = self.inference.influence()
        return np.asarray(rows[0]) if self.statistic.single else np.array(rows).T

    def _interval(self, critical: float, method: str | None) -> Interval:
        low, high = self.inference.limits(critical, method)
        for reason in self.inference.why_lacking(low):
            warnings.warn(reason, stacklevel=3)
        return Interval(self.statistic.shaped(low), self.statistic.shaped(high))

    def confidence_interval(self, level: float = 0.95, *, method: str | None = None) -> Interval:
        """Pointwise limits, `low, high`. Where there are none they are NaN, and a warning says why.

        Args:
            level: The confidence level.
            method: "wilson", the default, also covers with few cases or controls, and exists at an estimate
                of 0 or 1. "wald" is estimate ± z·SE, as R's packages give, and "logit" is that on the logit
                scale; both need large groups. A difference has no "logit".
        """
        return self._interval(normal.quantile(normal.read_level(level)), method)

    def band(self, level: float = 0.95, *, method: str | None = None, rng: Any = None) -> Interval:
        """Limits that cover all the horizons at once, from Gaussian multipliers drawn with `rng`."""
        return self._interval(self.inference.band_width(normal.read_level(level), rng), method)

    def bootstrap(self, replicates: int = 1000, *, rng: Any = None, n_jobs: int | None = None) -> Bootstrap:
        """Resample the subjects, refitting the censoring model each time.

        The same `rng` draws the same subjects for every result on a cohort, and for any `n_jobs`.

        Args:
            replicates: How many resamples to draw.
            rng: A seed, or a numpy Generator.
            n_jobs: Workers for joblib, whose backend may be a Dask cluster.
        """
        from tdauc.inference.resampling import resample

        return Bootstrap(self.statistic, resample(self.statistic, replicates, rng, n_jobs))

    def to_dict(self) -> dict[str, Any]:
        """What printing shows, ready for JSON: the `estimand`, the `rows` and the `notes`."""
        return describe(self, {})


def describe(result: Estimates[Any], details: Columns) -> dict[str, Any]:
    """A result for JSON, with `details` after each estimate."""
    statistic, shown = result.statistic, result.inference.shown()
    keys = {name: jsonable_column(column) for name, column in statistic.keys().items()}
    return {
        "estimand": wording.as_dict(statistic.request, wording.facts(statistic.request)),
        "rows": as_rows(keys | Figures(statistic.values, *shown[:3]).columns(statistic.key) | details),
        "notes": list(dict.fromkeys([*result.summary().notes, *shown.notes])),
    }
