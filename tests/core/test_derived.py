"""Quantities beside the estimate, each against a population or a hand calculation."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

import tdauc
from tests.core.twins import assert_close, assert_exactly, both_engines

PBC = tdauc.datasets.pbc()


def simulated(size, seed, follow_up):
    """The true risk by time t is 1 − exp(−0.2 t eˣ)."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=size)
    event, lost = rng.exponential(5 * np.exp(-x)), follow_up(rng, x)
    return np.minimum(event, lost), event <= lost, x


def true_risk(x, horizon=2):
    return 1 - np.exp(-0.2 * horizon * np.exp(x))


def by_score(rng, x):
    return rng.exponential(5 * np.exp(-x))


def until(end):
    return lambda rng, x: rng.uniform(0, end, len(x))


def test_true_risks_are_calibrated_when_censoring_depends_on_them():
    time, event, x = simulated(50_000, 1, by_score)
    risk = true_risk(x)
    result = tdauc.brier(time, event, risk, 2, censoring=tdauc.Cox(x))
    assert result.observed_expected == pytest.approx(1, abs=0.03)
    assert result.scaled == pytest.approx(risk.var() / (risk.mean() * (1 - risk.mean())), abs=0.02)


def crossed():
    """Two groups, each censored in its own way; and the same subjects with no censoring."""
    complete = [(1, 1, "a"), (3, 2, "a"), (4, 1, "a"), (9, 1, "a"), (2, 2, "b"), (4, 1, "b"), (9, 2, "b")]
    scores = [5, 4, 1, 2, 7, 3, 3]
    losses = {"a": (1.5, 3.5, 20), "b": (20, 20, 2.5)}
    rows = [
        (min(time, lost), cause if time <= lost else 0, score, group)
        for ((time, cause, group), score), turn in product(zip(complete, scores, strict=True), range(3))
        for lost in [losses[group][turn]]
    ]
    *cohort, groups = map(list, zip(*rows, strict=True))
    return cohort, groups, ([row[0] for row in complete], [row[1] for row in complete], scores)


@both_engines
@pytest.mark.parametrize("controls", ["event-free", "non-case"])
def test_predictive_values_count_everyone(engine, controls):
    (time, status, score), groups, _ = crossed()

    def roc(score, model):
        return engine.auc(time, status, score, 5, cause=1, controls=controls, censoring=model).roc()

    # Uncensored, the cases score 5, 1 and 3, and the others 4, 2, 7 and 3.
    weighted = roc(score, tdauc.KaplanMeier(strata=groups))
    assert_exactly(weighted.at(3)[2:], [F(1, 3), F(1, 2)], engine)
    assert_exactly(weighted.positive_predictive_value[0], F(3, 7), engine)
    # Two of the four in group a are cases, and one of the three in b.
    imputed = roc([group == "b" for group in groups], tdauc.Imputed(strata=groups))
    assert_exactly(imputed.at(0)[2:], [F(1, 3), F(1, 2)], engine)


@both_engines
def test_a_cutoff_between_the_scores_of_competing_events(engine):
    roc = engine.auc([1, 1, 1, 3], [1, 2, 2, 0], [9, 6, 4, 1], 2, cause=1, controls="event-free").roc()
    assert_close(roc.cutoffs, [-np.inf, 1, 9])
    assert_exactly(roc.at([2, 5, 7]).positive_predictive_value, [F(1, 3), F(1, 2), 1], engine)


@both_engines
def test_the_events_weighting_follows_the_censoring_model(engine):
    cohort, groups, complete = crossed()
    options = {"cause": 1, "controls": "non-case"}
    got = engine.auc(*cohort, [2, 5], censoring=tdauc.KaplanMeier(strata=groups), **options)
    assert_exactly(got.integrate("events").weights, [F(1, 3), F(2, 3)], engine)
    whole = engine.auc(*complete, [2, 5], censored=None, **options)
    assert_exactly(got.integrate("events").estimate, whole.integrate("events").estimate, engine)


@both_engines
def test_the_total_weight(engine):
    cohort = [1, 2, 3, 5, 5], [1, 0, 2, 0, 1], [0.5] * 5
    options = {"cause": 1, "controls": "event-free"}
    assert_exactly(engine.auc(*cohort, 4, **options).diagnostics.total_weight, 1, engine)
    other = tdauc.KaplanMeier(sample=([2, 6], [0, 0]))  # 1/G is 1, and then 2 for three subjects
    total = engine.auc(*cohort, 4, censoring=other, **options).diagnostics.total_weight
    assert_exactly(total, F(7, 5), engine)


def test_weights_from_a_cohort_followed_longer():
    time, event, x = simulated(5_000, 2, until(4))
    other = tdauc.KaplanMeier(sample=simulated(5_000, 3, until(40))[:2])
    with pytest.raises(tdauc.UndefinedError, match=r"the weights add up to 6\d% of the cohort"):
        tdauc.brier(time, event, true_risk(x), 2, censoring=other)
    risks = np.column_stack([true_risk(x, 0.05), true_risk(x)])
    partly = tdauc.brier(time, event, risks, [0.05, 2], censoring=other, undefined="nan")
    assert partly.estimate[0] == tdauc.brier(time, event, risks[:, 0], 0.05, censoring=other).estimate
    assert np.isnan(partly.estimate[1])
    assert "add up to" in partly.reasons[1]
    assert "Attention: the weights add up to 6" in str(tdauc.auc(time, event, x, 2, censoring=other))
    assert "add up" not in str(tdauc.auc(time, event, x, 2, censoring=other, truncate_at=1.01))


def test_a_small_sample_that_was_followed_alike_is_seldom_refused():
    """Its curve is noisy, so the total is often more than 5% off by chance."""
    time, event, x = simulated(3_000, 4, until(4))
    totals, refused = [], 0
    for seed in range(150):
        other = tdauc.KaplanMeier(sample=simulated(150, 10 + seed, until(4))[:2])
        totals.append(tdauc.auc(time, event, x, 2, censoring=other).diagnostics.total_weight)
        refused += np.isnan(
            tdauc.brier(time, event, true_risk(x), 2, censoring=other, undefined="nan").estimate
        )
    assert np.mean(abs(np.array(totals) - 1) > 0.05) > 0.3
    assert refused <= 2


def test_survival_probabilities_get_a_note():
    outcome, risk = (PBC["time"], PBC["death"]), np.asarray(PBC["risk"])
    assert "pass 1 − p" in str(tdauc.brier(*outcome, 1 - risk, 1826))
    assert "Attention" not in str(tdauc.brier(*outcome, risk, 1826))
    time, event, x = simulated(4_000, 5, until(8))
    weak = true_risk(0.1 * x + 0.5 * np.random.default_rng(0).normal(size=4_000))
    assert 0.5 < tdauc.auc(time, event, weak, 2).estimate < 0.6
    assert "pass 1 − p" in str(tdauc.brier(time, event, 1 - weak, 2))


def test_the_note_on_dependent_censoring_gives_its_size():
    time, event, x = simulated(5_000, 6, by_score)
    plain, modelled = (tdauc.auc(time, event, x, 2, censoring=m) for m in (tdauc.KaplanMeier(), tdauc.Cox(x)))
    shift = modelled.estimate - plain.estimate
    assert f"by {shift:+.2g}, against a standard error of {plain.standard_error:.2g}" in str(plain)


def test_dependent_censoring_that_moves_nothing_gets_no_note():
    """Only one in twenty is lost, though clearly by their score."""
    time, event, x = simulated(8_000, 7, lambda rng, x: rng.exponential(40 * np.exp(-0.25 * x)))
    result = tdauc.auc(time, event, x, 2)
    assert result.diagnostics.censoring_pvalue < 0.001
    assert result.diagnostics.warnings == ()


@both_engines
def test_unweighted_concordance_is_harrells(engine):
    # The case at 1 beats 2 of 4, and the case at 3 both of 2.
    result = engine.concordance(
        [1, 2, 3, 4, 5], [1, 0, 1, 0, 0], [3, 4, 5, 1, 2], censoring=tdauc.Unweighted()
    )
    assert_exactly(result.estimate, F(4, 6), engine)
    assert str(result).startswith("Harrell's concordance\n")
    assert "Uno" not in str(result)


@both_engines
def test_the_incident_auc_over_a_window(engine):
    # The cases at 1, 3 and 4 have their own AUCs of 1, 1/3 and 1/2, and weigh 1, 5/4 and 5/4.
    cohort = [1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0], [9, 5, 2, 4, 1, 7]
    result = engine.incident_auc(*cohort, [2, 3.5, 5], window=2)
    assert_exactly(result.estimate, [(1 + F(5, 12)) / F(9, 4), F(5, 12), F(1, 2)], engine)
    wide = engine.incident_auc(*cohort, 3, window=100)
    assert_exactly(wide.estimate, (1 + F(5, 12) + F(5, 8)) / F(7, 2), engine)
    assert wide.range == (0, 6)
    assert "2.5 to 4.5" in str(result)
    assert result.to_dict()["rows"][1].items() >= {"start": 2.5, "stop": 4.5, "cases": 2}.items()
    later = engine.incident_auc(*cohort, 1.5, window=1, landmark=2)
    assert_exactly([later.estimate, *later.range], [F(5, 12), 1, 2], engine)
    with pytest.raises(tdauc.UndefinedError, match="holds no case"):
        engine.incident_auc(*cohort, 2, window=1)


def test_an_incident_auc_of_one_case_points_to_the_window():
    time, event, x = simulated(400, 4, until(10))
    result = tdauc.incident_auc(time, event, x)
    for ask in result.confidence_interval, result.bootstrap, result.integrate().confidence_interval:
        with pytest.raises(tdauc.UndefinedError, match="`window`"):
            ask()
    assert "`window`" in str(result)
    assert result.integrate("events").standard_error > 0
    yearly = np.ceil(time)
    many, narrow = (tdauc.incident_auc(yearly, event, x, 2, window=w) for w in (None, 0.5))
    assert_close(many.confidence_interval(), narrow.confidence_interval())


def test_a_windows_interval_covers_the_mean_over_its_cases():
    rng = np.random.default_rng(0)
    x = rng.normal(size=400_000)
    # Each x's chance of being at risk at t, and of failing then, give the incident AUC by one sort.
    x.sort()
    terms = []
    for t in np.linspace(1.05, 2.95, 20):
        at_risk = np.exp(-0.2 * t * np.exp(x))
        failing = at_risk * np.exp(x)
        terms.append([failing @ at_risk.cumsum() / at_risk.sum(), failing.sum()])
    truth = np.divide(*np.sum(terms, axis=0))
    limits = np.array(
        [
            tdauc.incident_auc(*simulated(300, seed, until(10)), 2, window=2).confidence_interval()
            for seed in range(300)
        ]
    )
    assert 0.92 < np.mean((limits[:, 0] <= truth) & (truth <= limits[:, 1])) < 0.99


@both_engines
@pytest.mark.parametrize("site", ["aabbabab", [0, 0, 1, 1, 0, 1, 0, 1]])
def test_a_level_of_a_cox_covariate_must_be_followed_to_the_horizon(engine, site):
    cohort = [1, 2, 2, 3, 5, 4, 9, 1], [1, 0, 0, 1, 0, 0, 0, 0], range(8)
    model = tdauc.Cox({"site": list(site)})
    with pytest.raises(
        tdauc.UndefinedError, match=f"the group with site = {site[2]!r} has ended.*including, 4"
    ):
        engine.auc(*cohort, 4.5, censoring=model)
    assert engine.auc(*cohort, 3.5, censoring=model).estimate < 1


@both_engines
def test_predictive_values_under_known_weights_need_those_of_competing_events(engine):
    def roc(competing):
        model = tdauc.Known(before_event=[1, competing, 0], at_horizon=0.5)
        return engine.auc(
            [1, 1, 3], [1, 2, 0], [3, 2, 1], 2, cause=1, controls="event-free", censoring=model
        ).roc()

    assert_exactly(roc(0.25).at(1.5), [1, 1, F(1, 5), 1], engine)
    assert_close(roc(np.nan).at(1.5), [1, 1, np.nan, np.nan])
    assert "`before_event`" in str(roc(np.nan))
