"""The packages that have adapters, and the calls to check in each. No result is recorded here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tdauc.crosscheck.peers import python


@dataclass(frozen=True)
class Call:
    """One way to call a package.

    Attributes:
        code: The call as its users write it.
        adapter: A Python function, or the name of a call in bridge.R.
        options: For `check`: what the call takes, and the domain within which it is checked.
        variant: Tells it from the package's other calls for the same target.
    """

    target: str
    code: str
    adapter: Callable[..., Any] | str
    options: Mapping[str, Any] = field(default_factory=dict)
    variant: str = ""


@dataclass(frozen=True)
class Peer:
    """A package, under the name by which it is installed."""

    name: str
    language: str
    calls: tuple[Call, ...]

    @property
    def install(self) -> str:
        if self.language == "R":
            return f'Rscript -e \'install.packages(c("{self.name}", "jsonlite"))\''
        return f"pip install {self.name}"


PROBABILITIES = {"score_range": (0, 1)}
# Outside these limits the two packages merge close values or cap weights, which would hide the rest.
SINGLE_PRECISION = {"tolerance": 1e-5, "time_tolerance": 1e-6}
SURVIVAL_LIMITS = {"tie_tolerance": 1e-12, "time_tolerance": 1e-9, "largest_weight": 100}
WITH_CAUSE = {"takes": ("cause",)}
NON_CASE = {"controls": "non-case"}

PYTHON = {
    "scikit-survival": (
        Call("censored", "cumulative_dynamic_auc(…)[0]", python.sksurv_auc, {"takes": ("matrix",)}),
        Call("integrated", "cumulative_dynamic_auc(…)[1]", partial(python.sksurv_auc, part=1)),
    ),
    "torchsurv": (
        Call("censored", "Auc()(…, weight=get_ipcw(…))", python.torchsurv_auc, SINGLE_PRECISION),
        Call(
            "censored", "Auc()(…)", partial(python.torchsurv_auc, weighted=False), SINGLE_PRECISION, "default"
        ),
        Call(
            "se", "the standard error behind Auc.confidence_interval()", python.torchsurv_se, SINGLE_PRECISION
        ),
    ),
    "comprisk": (Call("competing", "score_cr(…)", python.comprisk_auc),),
    "SurvivalEVAL": (
        Call(
            "competing",
            'auc_cr_per_event(…, method="IPCW")',
            partial(python.survivaleval_auc, method="IPCW"),
            PROBABILITIES,
        ),
        Call("competing", "auc_cr_per_event(…)", python.survivaleval_auc, PROBABILITIES, "default"),
    ),
    "greenwood": (
        Call("censored", "time_dependent_auc(…)", python.greenwood_auc),
        Call("integrated", "integrated_auc(…)", python.greenwood_integral),
    ),
    "survival": (
        Call("censored", "validation.cumulative_dynamic_auc(…)", python.survival_auc, SURVIVAL_LIMITS),
    ),
    "scikit-learn": (Call("binary", "roc_auc_score(…)", python.sklearn_auc),),
}
R = {
    "riskRegression": (
        Call("competing", "Score(…)", "auc", WITH_CAUSE),
        Call("se", "Score(…, se.fit = TRUE)", "se", NON_CASE),
        Call("se", "Score(…, cause = k, se.fit = TRUE)", "se", {**NON_CASE, **WITH_CAUSE}, "any-cause"),
    ),
    "timeROC": (
        Call("competing", "timeROC(…)$AUC_1", "AUC_1"),
        Call("competing", "timeROC(…)$AUC_2", "AUC_2", variant="AUC_2"),
        Call("se", "timeROC(…, iid = TRUE)", "se"),
    ),
    "pROC": (
        Call("binary", "auc(…)", "default"),
        Call("binary", 'auc(…, levels = c(0, 1), direction = "<")', "directed", variant="directed"),
    ),
    "survivalROC": (Call("censored", 'survivalROC(…, method = "KM")', "KM"),),
}
PEERS = {name: Peer(name, "R" if name in R else "Python", calls) for name, calls in (PYTHON | R).items()}
