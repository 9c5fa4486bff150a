"""Adapters for Python packages. Each passes its arguments on as they are."""

from importlib import import_module
from typing import Any

import numpy as np

from tdauc.numeric import Array


def sksurv_auc(time: Array, status: Array, score: Array, horizons: Array, *, part: int = 0) -> Any:
    outcome = import_module("sksurv.util").Surv.from_arrays(status == 1, time)
    return import_module("sksurv.metrics").cumulative_dynamic_auc(outcome, outcome, score, horizons)[part]


def torchsurv_call(time: Array, status: Array, score: Array, horizon: float, weighted: bool = True) -> Any:
    tensor, ipcw = import_module("torch").tensor, import_module("torchsurv.stats.ipcw").get_ipcw
    times, event, horizons = tensor(time), tensor(status == 1), tensor(np.array([horizon]))
    # get_ipcw looks times up in a float32 curve, so it is given torch's default type.
    weights = {}
    if weighted:
        weights["weight"] = ipcw(event, times.float())
        weights["weight_new_time"] = ipcw(event, times.float(), horizons.float())
    metric = import_module("torchsurv.metrics.auc").Auc()
    metric(tensor(score.astype(float)), event, times, new_time=horizons, **weights)
    return metric


def torchsurv_auc(time: Array, status: Array, score: Array, horizon: float, weighted: bool = True) -> Any:
    return torchsurv_call(time, status, score, horizon, weighted).auc.item()


def torchsurv_se(time: Array, status: Array, score: Array, horizon: float) -> Any:
    # The public interval is clipped to [0, 1], so the standard error cannot be read from it.
    return torchsurv_call(time, status, score, horizon)._auc_se().item()


def comprisk_auc(time: Array, status: Array, score: Array, horizon: float, cause: int = 1) -> Any:
    scores = import_module("comprisk").score_cr(
        {"score": score[:, None]}, time, status, [horizon], cause=cause, metrics=["auc"]
    )
    return scores.auc["AUC"].item()


def survivaleval_auc(
    time: Array, status: Array, score: Array, horizon: float, cause: int = 1, **options: str
) -> Any:
    return import_module("SurvivalEVAL").auc_cr_per_event(
        score, time, status, horizon, time, status, event_of_interest=cause, **options
    )


def greenwood_auc(time: Array, status: Array, score: Array, horizon: float) -> Any:
    greenwood = import_module("greenwood")
    return greenwood.time_dependent_auc(greenwood.Surv(time, event=status), score, [horizon])


def greenwood_integral(time: Array, status: Array, score: Array, horizons: Array) -> Any:
    greenwood = import_module("greenwood")
    return greenwood.integrated_auc(greenwood.Surv(time, event=status), score, horizons)


def survival_auc(time: Array, status: Array, score: Array, horizon: float) -> Any:
    validation = import_module("survival").validation
    return validation.cumulative_dynamic_auc(time.tolist(), status.tolist(), score.tolist(), [horizon]).auc


def sklearn_auc(outcome: Array, score: Array, sample_weight: Array | None = None) -> Any:
    return import_module("sklearn.metrics").roc_auc_score(outcome, score, sample_weight=sample_weight)
