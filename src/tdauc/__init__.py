"""The time-dependent AUC. These names use the fast engine; `tdauc.exact` has them in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tdauc.estimand.errors import InputError, UndefinedError
from tdauc.estimand.histories import Histories
from tdauc.estimand.measurements import Measurements
from tdauc.estimand.models import Cox, Imputed, KaplanMeier, Known, Unweighted
from tdauc.estimators.fast import (
    auc,
    auc_curve,
    binary_auc,
    brier,
    concordance,
    incident_auc,
    integrated_auc,
    landmark_auc,
    pairwise_auc,
    transition_auc,
)
from tdauc.estimators.scorer import Scorer
from tdauc.results.comparison import compare
from tdauc.results.report import Report

if TYPE_CHECKING:
    from tdauc import crosscheck as crosscheck
    from tdauc import datasets as datasets
    from tdauc import exact as exact
    from tdauc import exercises as exercises
    from tdauc import theory as theory

__all__ = [
    "Cox",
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
    "compare",
    "concordance",
    "incident_auc",
    "integrated_auc",
    "landmark_auc",
    "pairwise_auc",
    "transition_auc",
]


def __getattr__(name: str) -> Any:
    # These load on first use, so that `import tdauc` needs numpy and nothing heavier.
    if name in ("crosscheck", "datasets", "departures", "exact", "exercises", "theory"):
        return import_module(f"tdauc.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("tdauc")
    raise AttributeError(f"module 'tdauc' has no attribute {name!r}")
