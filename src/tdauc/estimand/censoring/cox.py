import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.context import Context
from tdauc.estimand.censoring.model import Censoring, Grouping
from tdauc.estimand.cohort import CENSORED, Cohort
from tdauc.estimand.columns import CODES
from tdauc.estimand.request import Request
from tdauc.inputs.covariates import read_covariates
from tdauc.numeric import Array

COLLINEAR = 1e-10  # the share of a covariate's variance that the earlier ones leave unexplained

# Both engines give Newton's method the same budget, so that they refuse the same data.
NEWTON_STEPS = 50
LONGEST_STEP = 10  # in the spread of the log hazard ratios


def not_converged() -> InputError:
    return InputError("cox-not-converged", "covariates")


@dataclass(frozen=True, eq=False)
class Cox:
    """Weights from a proportional hazards model for censoring: G(t) = exp(−Λ₀(t) e^{βx}), with Efron's ties.

    Attributes:
        covariates: One column, a matrix with a row a subject, a data frame, a dict of columns, or column
            names. Text and categorical columns get an indicator for each level but the first.
        categorical: The names of any further covariates whose values are codes, not amounts.
    """

    covariates: Any
    _: KW_ONLY
    categorical: Sequence[str] = ()

    def read(self, context: Context) -> Request:
        informative = _at_risk_of_censoring(context.request.cohort)
        covariates = read_covariates(context.reader, self.covariates, self.categorical, informative)
        design = {name: column for covariate in covariates for name, column in covariate.columns.items()}
        grouped = [covariate for covariate in covariates if covariate.levels]
        model = ProportionalHazards(
            covariates=np.array(list(design.values())).reshape(len(design), len(informative)),
            names=list(design),
            levels=np.array([c.codes for c in grouped], dtype=np.intp).reshape(
                len(grouped), len(informative)
            ),
            level_names=[[f"the group with {level}" for level in covariate.levels] for covariate in grouped],
            given=", ".join(covariate.words for covariate in covariates),
        )
        return context.request.under(model).check_model()


def _at_risk_of_censoring(cohort: Cohort) -> Array:
    """Who is in the first risk set. The others tell nothing about the coefficients."""
    censored = cohort.ending == CENSORED
    return np.asarray(censored | (cohort.time > cohort.time[censored].min(initial=math.inf)))


def needs_fit(cohort: Cohort, ends: Array, inclusive: bool) -> bool:
    """Whether anyone is lost before the last horizon. If not, G = 1 wherever it is used."""
    return bool(np.any((cohort.ending == CENSORED) & ~cohort.followed(ends.max(), inclusive)))


@dataclass(frozen=True, eq=False, kw_only=True)
class ProportionalHazards(Censoring):
    covariates: Array  # a row a covariate, categories already coded
    names: Sequence[str] = field(compare=False)
    # A row for each covariate that divides the cohort into groups.
    levels: Any = field(default=(), metadata=CODES, compare=False)
    level_names: Sequence[Sequence[str]] = field(default=(), compare=False)

    name = module = "cox"
    inverse_weights, imputes, ignores_score = True, False, False
    fitted_here = may_be_off = True
    tells_copies_from_weights = True  # Efron's rule takes copies for ties

    def describe(self) -> str:
        return f"inverse weights from a Cox model on {self.given}, with Efron's ties"

    def groupings(self) -> list[Grouping]:
        return [
            (codes, names.__getitem__) for codes, names in zip(self.levels, self.level_names, strict=True)
        ]

    def check(self, cohort: Cohort, ends: Array, inclusive: bool) -> None:
        """Refuse covariates whose coefficients the data cannot tell apart."""
        if not needs_fit(cohort, ends, inclusive):
            return
        design = self.covariates.compress(_at_risk_of_censoring(cohort), axis=1).astype(
            np.float64, copy=False
        )
        spread = np.ptp(design, axis=1, keepdims=True)
        design -= design.mean(axis=1, keepdims=True)
        design /= np.where(spread > 0, spread, math.inf)
        products = design @ design.T
        totals = products.diagonal().copy()
        for place, name in enumerate(self.names):
            if not totals[place]:
                raise InputError("constant-covariate", "covariates", name=name)
            if products[place, place] <= COLLINEAR * totals[place]:
                raise InputError(
                    "collinear-covariate", "covariates", name=name, others=", ".join(self.names[:place])
                )
            products -= np.outer(products[place], products[place]) / products[place, place]
