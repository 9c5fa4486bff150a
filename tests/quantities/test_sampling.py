"""What only shows over samples, or in large ones: spreads, a test's size, and a nearly right model."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import tdauc
from tests.quantities.calls import HORIZONS, call
from tests.quantities.models import MODELS
from tests.quantities.population import DEPENDENT, INDEPENDENT, SCORE, UNCENSORED, cohort
from tests.quantities.truths import Setting, Truth
from tests.quantities.walk import assert_close

BY_NAME = {model.name: model for model in MODELS}
DRAWS = 150


def setting_of(estimator, model, **more):
    boundary = "inclusive" if estimator in ("incident_auc", "concordance") else "strict"
    return Setting(estimator, BY_NAME[model], "non-case", None, boundary, HORIZONS, **more)


def sample(rows, size, rng):
    drawn = rows[rng.choice(len(rows), size, p=rows.weight / rows.weight.sum())]
    return replace(drawn, weight=np.ones(size))


def assert_spread(estimates, centre, spread):
    """To within four Monte Carlo errors of the mean, and of the standard deviation."""
    assert_close(
        (np.mean(estimates, axis=0) - centre) / spread, 0 * centre, 4 / DRAWS**0.5, "the bias in SEs"
    )
    ratio = np.std(estimates, axis=0, ddof=1) / spread
    assert_close(np.log(ratio), 0 * centre, 4 / (2 * DRAWS) ** 0.5, "the log ratio of the spreads")


@pytest.mark.parametrize(
    "setting",
    [
        setting_of("auc", "strata"),
        setting_of("brier", "strata"),
        setting_of("brier", "Known"),
        setting_of("incident_auc", "strata", window=2),
        replace(setting_of("incident_auc", "strata"), horizons=(1.0, 3.0)),
        setting_of("concordance", "strata"),
        setting_of("auc", "Imputed by strata"),
    ],
    ids=str,
)
def test_samples_spread_as_the_standard_error_and_the_bootstrap_say(setting):
    truth, rng = Truth(setting), np.random.default_rng(0)
    everyone = truth.rows.as_copies()
    result = call(setting, everyone)
    estimates = [call(setting, sample(everyone, len(everyone), rng)).estimate for _ in range(DRAWS)]
    resampled = result.bootstrap(DRAWS, rng=rng)
    if setting.has_standard_error:
        assert_spread(estimates, truth.estimate, result.standard_error)
        assert_spread(resampled.replicates, truth.estimate, result.standard_error)
    else:  # The two spreads are both estimates.
        spread = np.sqrt(resampled.standard_error * np.std(estimates, axis=0))
        assert_spread(estimates, truth.estimate, spread)
        assert_spread(resampled.replicates, truth.estimate, spread)


@pytest.mark.parametrize("estimator", ["auc", "brier"])
def test_the_standard_error_allows_for_the_sample_that_g_comes_from(estimator):
    setting, rng = setting_of(estimator, "another sample"), np.random.default_rng(0)
    truth, results = Truth(setting), []
    for _ in range(DRAWS):
        other = sample(truth.rows, 300, rng)
        censoring = tdauc.KaplanMeier(sample=(other.time, other.status))
        model = replace(setting.model, censoring=lambda *_, censoring=censoring: censoring)
        with suppress(tdauc.UndefinedError):  # By chance, a total can be clearly off.
            results.append(call(replace(setting, model=model), sample(truth.rows, 1000, rng)))
    standard_error = np.mean([result.standard_error for result in results], axis=0)
    assert_spread([result.estimate for result in results], truth.estimate, standard_error)


@pytest.mark.parametrize("figure", ["standard_error", "low", "high"])
def test_an_incident_auc_that_rests_on_one_case_shows_no_uncertainty(figure):
    rows = tdauc.incident_auc([1, 2, 3, 4, 5], [1, 1, 1, 0, 0], [6, 3, 4, 2, 7]).to_dict()["rows"]
    assert [row.get(figure) for row in rows] == [None] * 3


@pytest.mark.parametrize("weighted", [False, True])
def test_independent_censoring_is_seldom_called_dependent(weighted):
    rng, pvalues = np.random.default_rng(0), []
    for _ in range(400):
        time, status, score = rng.exponential(size=200), rng.integers(2, size=200), rng.normal(size=200)
        weight = rng.exponential(size=200) if weighted else None
        pvalues.append(tdauc.auc(time, status, score, 1, sample_weight=weight).diagnostics.censoring_pvalue)
    assert 0.06 < np.mean(np.less(pvalues, 0.1)) < 0.14
    assert 0.42 < np.mean(np.less(pvalues, 0.5)) < 0.58


@pytest.fixture(scope="module")
def proportional_censoring():
    """Everyone, with 200 quantiles of an exponential censoring time, whose rate depends on the group."""
    people = cohort(UNCENSORED)
    rows = people[np.repeat(np.arange(len(people)), 200)]
    chance = np.tile((np.arange(200) + 0.5) / 200, len(people))
    censored_at = -np.log(chance) / np.where(rows.group, 0.3, 0.05)
    seen = rows.time <= censored_at
    return replace(rows, time=np.minimum(rows.time, censored_at), status=np.where(seen, rows.status, 0))


@pytest.mark.parametrize(
    ("estimator", "name"),
    [
        ("auc", "estimate"),
        ("concordance", "estimate"),
        ("brier", "estimate"),
        ("brier", "scaled"),
        ("brier", "observed_expected"),
    ],
)
def test_cox_weights_find_the_population_where_kaplan_meier_weights_do_not(
    proportional_censoring, estimator, name
):
    truth = getattr(Truth(setting_of(estimator, "strata")), name)
    # A quantile stands for 1/200 of the chance of being uncensored.
    assert_close(getattr(call(setting_of(estimator, "Cox"), proportional_censoring), name), truth, 0.004)
    marginal = getattr(call(setting_of(estimator, "Kaplan–Meier"), proportional_censoring), name)
    assert abs(marginal - truth).max() > 0.004


@pytest.mark.parametrize("model", ["Kaplan–Meier", "strata", "truncated", "Imputed by score"])
def test_a_whole_weight_gives_the_estimate_of_so_many_copies(model):
    """Not under Cox, where Efron's rule takes copies for tied censorings."""
    setting = setting_of("auc", model)
    rows = cohort(setting.model.eighths)
    assert_close(call(setting, rows).estimate, call(setting, rows.as_copies()).estimate)


def test_weights_from_a_cohort_that_was_followed_differently_do_not_add_up():
    rows, other = cohort(INDEPENDENT).as_copies(), cohort(DEPENDENT[[1, 1]]).as_copies()
    arguments = rows.time, rows.status, SCORE[rows.kind], 4
    options = {"cause": 1, "censoring": tdauc.KaplanMeier(sample=(other.time, other.status))}
    people = cohort(UNCENSORED)
    # Each person's true G(Y−), or G(4), over the other cohort's.
    ratio = np.select([people.time == 1, people.time == 2, people.time == 3], [1, 7 / 5, 5 / 3], 4 / 2)
    diagnostics = tdauc.auc(*arguments, controls="event-free", **options).diagnostics
    assert_close(diagnostics.total_weight, np.average(ratio, weights=people.weight))
    with pytest.raises((tdauc.InputError, tdauc.UndefinedError)):
        tdauc.brier(*arguments, **options)
