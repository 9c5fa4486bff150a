"""The interval and the test of a difference, at the edges of their formulas."""

import math
from statistics import NormalDist

import numpy as np
import pytest
import sympy

import tdauc
from tdauc.inference import wilson
from tdauc.inference.paired import PairedInference
from tdauc.inference.uncertainty import Inference
from tdauc.results.comparison import Comparison
from tests.core.twins import assert_close

COHORT = TIME, STATUS, SCORE = [1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0], [9, 4, 5, 7, 5, 1]
RIVAL = [1, 4, 5, 2, 3, 6]


def pair(estimates, errors, df=1e6, correction=1, dispersion=0.01):
    sides = (wilson.Proportion(*np.array([[x], [dispersion], [df]]), correction) for x in estimates)
    return wilson.pair(*sides, tuple(np.array(errors)[:, None]))


@pytest.mark.parametrize(
    ("error", "correlation"), [(0.5, 0), (0.3, 2 / 3), (0.6, -11 / 24), (0.05, 1), (0.8, -1)]
)
def test_the_correlation_follows_from_the_three_errors(error, correlation):
    found = pair([0.6, 0.5], [0.3, 0.4, error], correction=4)
    assert_close([found.correlation, found.error], [[correlation], [2 * error]])


def test_opposed_scores_have_the_sum_of_their_margins():
    # Wilson's limits for a half of 100 trials are 1/2 ± z / (2 √(100 + z²)).
    opposed = pair([0.5, 0.5], [0.001, 0.001, 0.002])
    assert_close(wilson.difference_limits(opposed, 2), [[-2 / 104**0.5], [2 / 104**0.5]], 1e-6)


def test_one_degree_of_freedom_is_cauchys_and_limits_stay_possible():
    narrow, wide = (pair([0.6, 0.5], [error] * 3, df=1, dispersion=1e-9) for error in (0.01, 0.5))
    margin, z = 0.01 * math.tan(0.475 * math.pi), NormalDist().inv_cdf(0.975)
    assert_close(wilson.difference_limits(narrow, z), [[0.1 - margin], [0.1 + margin]], 1e-8)
    assert_close(wilson.difference_p(narrow), [1 - 2 * math.atan(10) / math.pi], 1e-8)
    assert_close(wilson.difference_limits(wide, z), [[-1], [1]])


def test_a_measure_without_wilsons_interval_has_the_normal_test():
    class Wald(Inference):
        methods = ("wald",)

    one, other = (Wald(tdauc.auc(TIME, STATUS, score, [3, 4]).statistic) for score in (SCORE, RIVAL))
    paired = PairedInference(one, other)
    assert paired.methods == ("wald",)
    assert_close(
        paired.pvalues, [2 * NormalDist().cdf(-abs(z)) for z in paired.statistic.values / paired.errors]
    )
    assert np.isnan(PairedInference(one, one).pvalues).all()


@pytest.mark.parametrize("engine", [tdauc, tdauc.exact])
def test_an_undefined_horizon_is_nan_and_needs_no_further_note(engine):
    one, other = (engine.auc(TIME, STATUS, score, [0, 4], undefined="nan") for score in (SCORE, RIVAL))
    difference = tdauc.compare(one, other)
    assert math.isnan(difference.estimate[0])
    assert all(map(math.isnan, difference.influence[:, 0]))
    assert difference.summary().notes == []


def test_the_warning_names_the_one_reason():
    result = tdauc.auc(*COHORT, 4)
    for ask in Comparison.confidence_interval, lambda same: same.pvalue:
        with pytest.warns(UserWarning, match="standard error is 0") as caught:
            ask(tdauc.compare(result, result))
        assert len(caught) == 1


def test_the_code_for_censoring_may_differ():
    recoded = tdauc.auc(TIME, [code or 9 for code in STATUS], SCORE, 4, censored=9)
    assert tdauc.compare(recoded, tdauc.auc(*COHORT, 4)).estimate == 0


def test_unused_gaps_in_given_weights_do_not_hide_or_make_a_difference():
    def given(at_horizon):
        return tdauc.auc(*COHORT, 4, censoring=tdauc.Known(before_event=[1] * 6, at_horizon=at_horizon))

    gapped = [np.nan] * 4 + [0.5, 0.5]
    assert tdauc.compare(given(gapped), given(gapped)).estimate == 0
    with pytest.raises(tdauc.InputError, match="censoring models differ"):
        tdauc.compare(given(gapped), given([np.nan] * 4 + [0.5, 0.6]))


def test_a_symbolic_estimate_is_shown_without_uncertainty_or_notes():
    result = tdauc.exact.auc(*COHORT, 4, sample_weight=[sympy.Symbol("w", positive=True), 1, 1, 1, 1, 1])
    assert result.summary().notes == []
    assert [result.to_dict()["rows"][0][name] for name in ("standard_error", "low", "high")] == [None] * 3


def test_a_band_at_one_horizon_is_the_interval():
    result = tdauc.auc(*COHORT, 4)
    for seed, level in enumerate([0.5, 0.8, 0.9, 0.95, 0.99]):
        assert result.band(level, rng=seed) == result.confidence_interval(level)


def test_replicates_are_not_refused_for_their_balance():
    # The weights add up to the cohort, but not to a replicate that draws only survivors.
    time, model = np.repeat([1, 1.5, 3], 20), tdauc.Known(before_event=[1] * 60, at_horizon=0.5)
    result = tdauc.brier(time, time == 1, [0.5] * 60, 2, censoring=model)
    assert result.statistic.resampled(np.arange(40, 60)).values == [0.5]


def test_binary_outcomes_have_deviations_and_a_correction_for_few_subjects():
    one, other = (tdauc.binary_auc(STATUS, score, [1] * 6) for score in (SCORE, RIVAL))
    assert one.inference.proportion.correction == pytest.approx(3 / 2)  # m / (m − 1), for three cases
    plain = tdauc.binary_auc(STATUS, RIVAL).inference.largest_deviations(rng=0)
    assert np.mean(plain > NormalDist().inv_cdf(0.975)) == pytest.approx(0.05, abs=0.006)
    assert tdauc.compare(one, other).inference.group_sizes.tolist() == [
        [pytest.approx(3)],
        [pytest.approx(3)],
    ]


def test_a_p_value_of_one_stays_one_when_adjusted():
    result = tdauc.compare(
        *(tdauc.auc([1, 1, 3, 3], [1, 1, 0, 0], s, [1, 2]) for s in ([4, 1, 2, 3], [1, 4, 2, 3]))
    )
    assert_close(result.adjusted_pvalue, [1, 1], 1e-9)
