"""The time-dependent AUC. These names use the fast engine; `tdauc.exact` has them in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.censoring.cox import Cox
from tdauc.estimand.censoring.imputed import Imputed
from tdauc.estimand.censoring.kaplan_meier import KaplanMeier
from tdauc.estimand.censoring.known import Known
from tdauc.estimand.censoring.unweighted import Unweighted
from tdauc.estimand.histories import Histories
from tdauc.estimand.measurements import Measurements
from tdauc.estimators.fast import (
    auc,
    auc_curve,
    binary_auc,
    brier,
    calibration,
    concordance,
    incident_auc,
    integrated_auc,
    landmark_auc,
    net_benefit,
    pairwise_auc,
    scaled_brier,
    transition_auc,
    validate,
)
from tdauc.estimators.neighbours import Neighbours
from tdauc.estimators.scorer import Scorer
from tdauc.inputs.curves import Curves
from tdauc.report.report import Report
from tdauc.results.comparison import compare

if TYPE_CHECKING:
    from tdauc import crosscheck as crosscheck
    from tdauc import datasets as datasets
    from tdauc import exact as exact
    from tdauc import exercises as exercises
    from tdauc import theory as theory

__all__ = [
    "Cox",
    "Curves",
    "Histories",
    "Imputed",
    "InputError",
    "KaplanMeier",
    "Known",
    "Measurements",
    "Report",
    "Scorer",
    "UndefinedError",
    "Unweighted",
    "auc",
    "auc_curve",
    "binary_auc",
    "brier",
    "calibration",
    "compare",
    "concordance",
    "incident_auc",
    "integrated_auc",
    "landmark_auc",
    "net_benefit",
    "pairwise_auc",
    "scaled_brier",
    "transition_auc",
    "validate",
]


def __getattr__(name: str) -> Any:
    # These load on first use, so that `import tdauc` needs numpy and nothing heavier.
    if name in ("crosscheck", "datasets", "departures", "exact", "exercises", "theory"):
        return import_module(f"tdauc.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("tdauc")
    return Neighbours(exact=False).named(name)
