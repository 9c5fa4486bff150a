"""The estimators approach the population truths. This would catch an error that both engines share."""

import numpy as np
import pytest

import tdauc
from tdauc.theory import (
    Binormal,
    BivariateNormal,
    CompetingRisks,
    DiscreteScore,
    FollowUp,
    IllnessDeath,
    ProportionalHazards,
)

SIZE = 60_000
HORIZONS = [0.5, 1.5]
GRADES = DiscreteScore([-1, 0, 1], shares=[2, 2, 1])
FOLLOW_UPS = pytest.mark.parametrize(
    "follow_up", [FollowUp(rate=0.5), FollowUp(rate=0.8, step=0.5)], ids=["continuous", "tied"]
)


def errors(result, truth):
    """How many standard errors each estimate is from the truth."""
    assert np.all(result.standard_error < 0.01)
    true = [float(truth.auc(horizon, digits=6)) for horizon in HORIZONS]
    return np.abs(result.estimate - true) / result.standard_error


def test_binormal():
    population = Binormal(separation=1.2, spread=2, prevalence=0.2)
    result = tdauc.binary_auc(*population.simulate(SIZE, rng=1))
    assert abs(result.estimate - float(population.auc())) < 4 * result.standard_error < 0.02


@FOLLOW_UPS
@pytest.mark.parametrize("boundary", ["strict", "inclusive"])
@pytest.mark.parametrize(
    "population", [BivariateNormal(), ProportionalHazards(), ProportionalHazards(score=GRADES)]
)
def test_one_cause(population, boundary, follow_up):
    sample = population.simulate(SIZE, rng=2, follow_up=follow_up)
    assert errors(tdauc.auc(*sample, HORIZONS, boundary=boundary), population.truth()).max() < 4


@FOLLOW_UPS
@pytest.mark.parametrize("controls", ["event-free", "non-case"])
@pytest.mark.parametrize("cause", [1, 2])
def test_competing_risks(cause, controls, follow_up):
    sample = CompetingRisks().simulate(SIZE, rng=3, follow_up=follow_up)
    result = tdauc.auc(*sample, HORIZONS, cause=cause, controls=controls)
    assert errors(result, CompetingRisks().truth(cause=cause, controls=controls)).max() < 4


@FOLLOW_UPS
@pytest.mark.parametrize(
    ("target", "rule", "controls"),
    [
        ("ill", "next", "event-free"),
        ("ill", "reach", "non-case"),
        ("ill", "occupy", "event-free"),
        ("ill", "occupy", "non-case"),
        ("dead", "next", "non-case"),
        ("dead", "reach", "event-free"),
        ("dead", "occupy", "non-case"),
    ],
)
def test_illness_death(target, rule, controls, follow_up):
    question = {"target": target, "rule": rule, "controls": controls}
    *columns, score = IllnessDeath().simulate(SIZE // 2, rng=4, follow_up=follow_up)
    result = tdauc.transition_auc(tdauc.Histories(*columns), score, HORIZONS, source="well", **question)
    assert errors(result, IllnessDeath().truth(**question)).max() < 4


@pytest.mark.parametrize("model", [tdauc.Cox, tdauc.KaplanMeier], ids=["cox", "strata"])
def test_censoring_that_depends_on_the_score_needs_a_model_that_knows_it(model):
    population = ProportionalHazards(rate=0.4, score=GRADES)
    sample = population.simulate(SIZE, rng=5, follow_up=FollowUp(rate=0.5, effect=1))
    assert errors(tdauc.auc(*sample, HORIZONS, censoring=model(sample.score)), population.truth()).max() < 4
    assert errors(tdauc.auc(*sample, HORIZONS), population.truth()).max() > 6


def test_leaving_out_the_weights_does_not_converge():
    sample = ProportionalHazards().simulate(SIZE, rng=6, follow_up=FollowUp(rate=1))
    result = tdauc.auc(*sample, HORIZONS, censoring=tdauc.Unweighted())
    assert errors(result, ProportionalHazards().truth()).max() > 6


@pytest.mark.parametrize("weighting", [lambda h: 1 + 0 * h, lambda h: 1 / h], ids=["uniform", "early"])
def test_the_integrated_auc(weighting):
    sample = ProportionalHazards().simulate(SIZE, rng=7, follow_up=FollowUp(rate=0.5))
    result = tdauc.auc(*sample, np.linspace(0.5, 2, 16)).integrate(weighting=weighting)
    true = ProportionalHazards().truth().integrated_auc(0.5, 2, weighting=weighting, digits=4)
    assert abs(result.estimate - float(true)) < 4 * result.standard_error < 0.01


def test_the_error_shrinks_as_the_root_of_the_sample_size():
    population, rng = ProportionalHazards(), np.random.default_rng(8)
    true = float(population.truth().auc(1, digits=6))

    def typical_error(size):
        samples = (population.simulate(size, rng=rng, follow_up=FollowUp(rate=0.5)) for _ in range(40))
        return np.sqrt(np.mean([(tdauc.auc(*sample, 1).estimate - true) ** 2 for sample in samples]))

    assert 6 < typical_error(200) / typical_error(20_000) < 16


def test_a_seed_fixes_the_subjects_whatever_the_follow_up():
    complete = CompetingRisks().simulate(500, rng=9)
    censored = CompetingRisks().simulate(500, rng=9, follow_up=FollowUp(rate=1))
    seen = censored.status > 0
    assert 0 < seen.sum() < 500
    assert np.array_equal(censored.time[seen], complete.time[seen])
    assert np.all(censored.time[~seen] < complete.time[~seen])


def test_tied_times_are_the_decimals_that_a_user_would_type():
    time = ProportionalHazards().simulate(500, rng=10, follow_up=FollowUp(rate=1, step=0.1)).time
    assert 0.3 in time
    assert np.array_equal(time, np.round(time, 1))
