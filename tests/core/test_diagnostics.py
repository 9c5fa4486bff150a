"""Counts, weight summaries, the test of censoring, and the warnings that print."""

import json
from fractions import Fraction as F
from statistics import NormalDist

import numpy as np
import pytest

import tdauc
from tests.core.twins import assert_close, assert_exactly, both_engines


def simulate(size, dependence, seed=0):
    """Returns the observed cohort, and the AUC at 1 that its complete data have."""
    rng = np.random.default_rng(seed)
    score = rng.normal(size=size)
    event, lost = rng.exponential(np.exp(-score)), rng.exponential(1.5 * np.exp(-dependence * score))
    return (np.minimum(event, lost), event <= lost, score), tdauc.binary_auc(event <= 1, score).estimate


@both_engines
def test_counts_and_weights(engine):
    # After the landmark, G is 5/6 from 2 and 5/9 from 5, so a = 1, 6/5 and b = 6/5, 9/5, 9/5.
    cohort = [0, 1, 2, 3, 4, 5, 7, 8], [1, 1, 0, 2, 1, 0, 1, 0], range(8)
    d = engine.auc(*cohort, 6, cause=1, controls="non-case", landmark=0).diagnostics
    assert (d.cases, d.controls, d.competing, d.censored, d.at_risk, d.excluded) == (2, 3, 1, 2, 2, 1)
    assert_exactly(d.weights().case, [0, 1, 0, 0, F(6, 5), 0, 0, 0], engine)
    assert_exactly(d.weights().control, [0, 0, 0, F(6, 5), 0, 0, F(9, 5), F(9, 5)], engine)
    assert_exactly([d.smallest_g, d.largest_weight, d.heaviest_share], [F(5, 9), F(9, 5), 1], engine)
    assert_exactly([d.effective_cases, d.effective_controls], [F(121, 61), F(576, 198)], engine)
    assert json.loads(json.dumps(d.to_dict()))["rows"][0]["largest_weight"] == pytest.approx(1.8)
    assert "Effective cases" in str(d)


@both_engines
def test_the_share_of_the_heaviest_five(engine):
    result = engine.binary_auc([1] * 7 + [0] * 10, range(17), [1, 2, 3, 4, 5, 6, 7] + [1] * 10)
    assert_exactly(result.diagnostics.heaviest_share, F(25, 28), engine)


@both_engines
def test_the_censoring_test_by_hand(engine):
    # Ranks 5, 4 are censored from risk sets with mean ranks 13/4 and 8/3, and hazards 1/4 and 1/3.
    result = engine.auc([1, 2, 3, 5, 5], [1, 0, 0, 0, 0], [2, 5, 4, 1, 3], 4)
    u, v = F(7, 4) + F(4, 3), F(7, 4) ** 2 * F(3, 4) + F(4, 3) ** 2 * F(2, 3)
    assert_close(result.diagnostics.censoring_pvalue, 2 * NormalDist().cdf(-u / v**0.5))


def test_censoring_that_depends_on_the_score_biases_all_but_the_cox_weights():
    models = {"unweighted": tdauc.Unweighted, "marginal": tdauc.KaplanMeier}
    errors = {name: [] for name in (*models, "cox")}
    for seed in range(20):
        cohort, truth = simulate(5_000, dependence=0.7, seed=seed)
        results = {name: tdauc.auc(*cohort, 1, censoring=model()) for name, model in models.items()}
        results["cox"] = tdauc.auc(*cohort, 1, censoring=tdauc.Cox(cohort[2]))
        for name, result in results.items():
            errors[name].append(result.estimate - truth)
            assert ("censoring depends on the score" in str(result)) == (name != "cox")
    z = {name: abs(np.mean(e)) / (np.std(e, ddof=1) / np.sqrt(len(e))) for name, e in errors.items()}
    assert z["cox"] < 3 < 6 < min(z["unweighted"], z["marginal"])


@pytest.mark.parametrize("decimals", [1, 9])
def test_the_censoring_test_holds_its_level(decimals):
    rng = np.random.default_rng(1)
    pvalues = []
    for _ in range(400):
        score = rng.normal(size=300)
        event, lost = (
            rng.exponential(np.exp(-score)).round(decimals),
            rng.exponential(1.5, 300).round(decimals),
        )
        pvalues.append(
            tdauc.auc(np.minimum(event, lost), event <= lost, score, 1).diagnostics.censoring_pvalue
        )
    assert 0.055 < np.mean(np.array(pvalues) < 0.1) < 0.145  # three standard errors


def test_healthy_data_stay_quiet():
    for seed in range(10):
        assert "Attention" not in str(tdauc.auc(*simulate(500, 0, seed)[0], [0.3, 1]))


def test_each_concern_has_its_line():
    (time, status, score), _ = simulate(500, 0)
    heavy = np.where(np.arange(500) % 100, 1, 60)
    for result, line in [
        (tdauc.auc(time, status, score, [0.003, 1]), "fewer than 10 cases at horizon 0.003."),
        (tdauc.auc(time, status, score, np.sort(time)[-5]), "fewer than 10 controls"),
        (tdauc.auc(time, status, -score, [0.5, 1]), "well under ½ at horizons 0.5, 1."),
        (tdauc.auc(time, status, score, 1, sample_weight=heavy), "a few weights dominate at horizon 1."),
        (tdauc.binary_auc(time < 1, -score), "well under ½. If a higher score"),
    ]:
        assert line in result.diagnostics.warnings[0]
        assert result.diagnostics.warnings[0] in str(result).splitlines()
