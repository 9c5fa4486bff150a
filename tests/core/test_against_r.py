"""Agreement with values that R's packages computed on real cohorts."""

import json
import math
from functools import cache

import numpy as np
import pandas as pd
import pytest

import tdauc
from tdauc import datasets, exact
from tests.core.twins import DATA, assert_close

VALUES = json.loads((DATA / "r-values.json").read_text(encoding="utf-8"))
CONCORDANCE = json.loads((DATA / "concordance.json").read_text(encoding="utf-8"))
CONCORDANCE_ERRORS = json.loads((DATA / "concordance-errors.json").read_text(encoding="utf-8"))


@cache
def cohort(name):
    return getattr(datasets, name)() if name in ("mgus2", "pbc") else pd.read_csv(DATA / f"{name}.csv")


def estimate(estimator, entry, score=None):
    return estimator(
        "time",
        entry["status"],
        score or entry["score"],
        entry["horizons"],
        data=cohort(entry["cohort"]),
        cause=entry["cause"],
        controls=entry["controls"],
        landmark=entry["landmark"],
        censoring=tdauc.Cox(entry["cox"]) if entry["cox"] else tdauc.KaplanMeier(),
    )


def entries_with(field):
    chosen = [entry for entry in VALUES if entry.get(field)]
    assert chosen
    return pytest.mark.parametrize("entry", chosen, ids=lambda e: f"{e['cohort']}-{e['score']}-{e['cause']}")


def tolerance(entry):
    return 1e-5 if entry["cox"] else 1e-10  # R stops iterating early


@entries_with("auc")
def test_auc(entry):
    assert_close(estimate(tdauc.auc, entry).estimate, entry["auc"], tolerance(entry))


@entries_with("jackknife_se")
def test_standard_error_against_numerical_differentiation(entry):
    np.testing.assert_allclose(estimate(tdauc.auc, entry).standard_error, entry["jackknife_se"], rtol=1e-8)


@entries_with("se")
def test_standard_error_against_r(entry):
    np.testing.assert_allclose(estimate(tdauc.auc, entry).standard_error, entry["se"], rtol=2e-3)


@entries_with("brier")
def test_brier(entry):
    risks = [entry["score"]] * len(entry["horizons"])
    assert_close(estimate(tdauc.brier, entry, risks).estimate, entry["brier"], tolerance(entry))


@entries_with("contrast")
def test_contrast(entry):
    contrast = entry["contrast"]
    difference = tdauc.compare(
        estimate(tdauc.auc, entry), estimate(tdauc.auc, entry, contrast["minus_score"])
    )
    assert_close(difference.estimate, contrast["delta"], tolerance(entry))
    np.testing.assert_allclose(difference.standard_error, contrast["se"], rtol=2e-3)
    # R's test is Wald's. Ours allows for small groups, and is never the bolder of the two.
    wald = [math.erfc(abs(z) / math.sqrt(2)) for z in difference.estimate / difference.standard_error]
    assert_close(wald, contrast["p"], 1e-3)
    assert np.all(difference.pvalue >= np.array(wald) - 1e-12)


@pytest.mark.parametrize("entry", CONCORDANCE, ids=lambda entry: entry["cohort"])
def test_concordance(entry):
    result = tdauc.concordance(
        "time", entry["status"], entry["score"], entry["ymax"], data=cohort(entry["cohort"])
    )
    assert_close(result.estimate, entry["concordance"], 1e-10)


@pytest.mark.parametrize("entry", CONCORDANCE_ERRORS, ids=lambda entry: entry["cohort"])
def test_standard_errors_of_concordance(entry):
    data, contrast = cohort(entry["cohort"]), entry["harrell_contrast"]
    first, second = (
        tdauc.concordance("time", entry["status"], score, data=data, method="harrell")
        for score in (entry["score"], contrast["minus_score"])
    )
    difference, as_r = tdauc.compare(first, second), math.sqrt(1 - 1 / len(data["time"]))  # R divides by n²
    assert_close([first.estimate, first.standard_error * as_r], list(entry["harrell"].values()), 1e-9)
    assert_close(
        [difference.estimate, difference.standard_error * as_r], [contrast["delta"], contrast["se"]], 1e-9
    )
    uno = tdauc.concordance("time", entry["status"], entry["score"], entry["horizon"], data=data)
    assert_close(uno.estimate, entry["uno"]["value"], 1e-9)
    # R takes the weights as fixed.
    np.testing.assert_allclose(uno.standard_error, entry["uno"]["se_fixed_weights"], rtol=0.01)


def test_the_exact_engine_on_mgus2():
    entry = next(entry for entry in VALUES if entry["cohort"] == "mgus2" and not entry["cox"])
    assert_close(estimate(exact.auc, entry).estimate, entry["auc"], 1e-10)


@pytest.mark.parametrize(
    ("time", "status", "score", "horizon", "cause", "expected"),
    [
        ([1, 2, 3, 4, 5], [2, 2, 1, 0, 0], [0.9, 0.3, 0.5, 0.1, 0.2], 3.5, 2, 0.201269),
        ([1, 2, 3, 4, 5, 6], [1, 1, 2, 3, 0, 0], [0.9, 0.3, 0.2, 0.5, 0.1, 0.2], 4.5, 1, 0.153093),
    ],
)
def test_standard_errors_that_score_gives_only_after_recoding_the_causes(
    time, status, score, horizon, cause, expected
):
    for engine in tdauc, exact:
        result = engine.auc(time, status, score, horizon, cause=cause, controls="non-case")
        assert_close(result.standard_error, expected, 5e-7)


@pytest.mark.parametrize(
    "model",
    [
        tdauc.KaplanMeier(),
        tdauc.KaplanMeier(strata="edema"),
        tdauc.KaplanMeier(sample=(datasets.pbc()["time"], datasets.pbc()["status"])),
        tdauc.Cox(["age", "albumin"]),
        tdauc.Known(before_event=[1] * 312, at_horizon=0.5),
        tdauc.Unweighted(),
        tdauc.Imputed(score_groups=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_study_that_ends_at_the_horizon_needs_the_inclusive_rule(model):
    pbc = datasets.pbc()
    cut = pbc | {"time": np.minimum(pbc["time"], 1826), "status": pbc["status"] * (pbc["time"] <= 1826)}
    options = {"data": cut, "cause": 2, "controls": "non-case", "censoring": model}
    for engine in tdauc, exact:
        with pytest.raises(tdauc.UndefinedError, match='boundary="inclusive"'):
            engine.auc("time", "status", "bili", 1826, **options)
    inclusive = tdauc.auc("time", "status", "bili", 1826, boundary="inclusive", **options).estimate
    if isinstance(model, tdauc.Cox):  # it uses all the follow-up, so cutting the study changes it a little
        assert_close(
            inclusive,
            exact.auc("time", "status", "bili", 1826, boundary="inclusive", **options).estimate,
            1e-9,
        )
    else:
        assert_close(inclusive, tdauc.auc("time", "status", "bili", 1826, **options | {"data": pbc}).estimate)
