"""The smallest cohorts and the last horizons that still have an answer, worked by hand."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tdauc
from tdauc import Imputed, KaplanMeier, Known
from tdauc.results.bootstrap import Bootstrap
from tests.core.twins import assert_close

COHORT = TIME, STATUS, SCORE = [1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0], [9, 4, 5, 7, 5, 1]


def test_two_subjects_have_a_standard_error():
    # The squared errors are 0 and 1/4, so their mean's standard error is 1/8.
    assert tdauc.brier([1, 3], [1, 0], [1, 0.5], 2).standard_error == pytest.approx(1 / 8)


def test_an_undefined_horizon_leaves_the_others_their_own_columns():
    score = np.column_stack([TIME, SCORE, TIME])
    model = Known(before_event=[1] * 6, at_horizon=[1, 0.8, 0.5])
    result = tdauc.auc(TIME, STATUS, score, [0, 3, 4], censoring=model, undefined="nan")
    assert_close(result.estimate, [np.nan, 0.75, 0])
    assert_close(result.diagnostics.smallest_g, [np.nan, 0.8, 0.5])
    assert not result.estimate.flags.writeable


def test_the_total_weight_needs_the_weights_of_competing_events():
    for g, total in (None, np.nan), (0, np.nan), (0.5, 4 / 3):
        model = Known(before_event=[1, g, 1], at_horizon=1)
        result = tdauc.auc(
            [1, 1, 3], [1, 2, 0], [3, 2, 1], [2], cause=1, controls="event-free", censoring=model
        )
        assert_close(result.diagnostics.total_weight, [total])


def test_a_control_at_the_very_horizon():
    competing = tdauc.auc([1, 2], [1, 2], [2, 1], 2, cause=1, censored=None, controls="non-case")
    censored = tdauc.auc([1, 2], [1, 0], [2, 1], 2, boundary="inclusive")
    assert (competing.estimate, censored.estimate, censored.diagnostics.censored) == (1, 1, 0)
    with pytest.raises(tdauc.UndefinedError, match="no controls"):
        tdauc.auc([0.5, 1], [1, 1], [2, 1], 1, boundary="inclusive")
    # The one who is censored at the horizon is a control, and so needs a G.
    with pytest.raises(tdauc.InputError, match="at_horizon"):
        tdauc.auc(
            [1, 2],
            [1, 0],
            [2, 1],
            2,
            boundary="inclusive",
            censoring=Known(before_event=[1, 1], at_horizon=0),
        )


def test_imputed_groups_are_found_horizon_by_horizon():
    def reasons(status, horizons, **chances):
        result = tdauc.auc([1, 5], status, [2, 1], horizons, censoring=Imputed(**chances), undefined="nan")
        return [reason and reason.values["reason"].code for reason in result.reasons]

    assert reasons([0, 1], [2, 3], case=[[0, 0.5], [0, 0]]) == ["no-cases", None]
    assert reasons([0, 1], [5, 5], case=[[1, 0.5], [0, 0]]) == ["no-controls", None]


def test_the_concordance_needs_a_control_only_at_the_first_event():
    assert tdauc.concordance([1, 2], [1, 1], [2, 1], 2).estimate == 1


def test_two_cases_at_one_time_have_a_standard_error_and_one_has_none():
    result = tdauc.incident_auc([1, 1, 2, 3, 4], [1, 1, 1, 0, 0], [5, 1, 4, 3, 2], 1)
    assert (result.diagnostics.cases, result.standard_error > 0) == (2, True)
    every = tdauc.incident_auc(*COHORT)
    assert every.horizons.tolist() == [1, 3, 4]
    assert every.summary().notes[-1].code == "lone-incident-case"
    assert every.integrate("events").standard_error > 0


def test_the_imputed_estimator_points_to_the_bootstrap():
    result = tdauc.auc(*COHORT, 4, censoring=Imputed(score_groups=1))
    assert result.summary().notes[-1].code == "bootstrap-only"


@pytest.mark.parametrize("model", [tdauc.Unweighted(), KaplanMeier(sample=([0.5, 9], [0, 0]))])
def test_events_are_weighted_by_the_cohorts_own_incidence(model):
    # It rises by 4/24 at 1, and by 5/24 at 3.
    assert_close(tdauc.auc(*COHORT, [1, 3], censoring=model).integrate("events").weights, [4 / 9, 5 / 9])


def test_an_integral_skips_no_undefined_horizon():
    with pytest.raises(tdauc.UndefinedError, match="Horizon 0 "):
        tdauc.auc(*COHORT, [3, 0], undefined="nan").integrate()


@pytest.mark.parametrize("kind", [np.int64, np.array])
def test_a_code_may_be_a_numpy_scalar(kind):
    estimand = tdauc.auc(*COHORT, 4, censored=kind(0), cause=kind(1)).estimand
    assert [(code, type(code)) for code in estimand.censored] == [(0, int)]


@pytest.mark.parametrize("status", [np.array([2, 0, 2]), np.array([2.0, 0, 2]), np.array([-1, 0, -1])])
def test_a_lone_cause_may_have_any_code(status):
    assert tdauc.auc([1, 3, 4], status, [3, 2, 1], 2).estimand.cause == status[0]


def test_booleans_keep_their_names():
    assert tdauc.auc([1, 3], np.array([True, False]), [2, 1], 2).estimand.censored[0] is False


@pytest.mark.parametrize("gap", [pd.NA, pd.NaT])
def test_pandas_gaps_are_missing(gap):
    with pytest.raises(tdauc.InputError, match="missing value"):
        tdauc.binary_auc([1, 0], [1, gap])


def test_frames_give_their_columns_and_their_order():
    columns = {"a": SCORE, "b": TIME}
    for frame in pl.DataFrame(columns), pd.DataFrame(columns).set_axis(["a", "a"], axis=1):
        assert tdauc.auc(TIME, STATUS, frame, [1, 1]).estimate.tolist() == [1, 0]
    assert (
        tdauc.auc(
            TIME, STATUS, SCORE, 1, censoring=KaplanMeier(pl.DataFrame({"a": [1] * 6, "b": [2] * 6}))
        ).estimate
        == 1
    )
    with pytest.raises(tdauc.InputError, match="index differs"):
        tdauc.binary_auc(pd.Series([1, 0]), pd.Series([1, 0])[::-1])


def test_an_interval_at_zero_and_for_an_empty_group():
    assert tdauc.binary_auc([1, 1, 0, 0], [0, 0, 1, 1]).confidence_interval().low == 0
    # With no case, the limits are Wilson's for one trial in each of the four controls.
    result = tdauc.brier([3] * 4, [0] * 4, [0] * 4, 2)
    assert result.confidence_interval(math.erf(2 / 2**0.5)) == pytest.approx((0, 0.5))


def test_the_status_is_named_and_may_hold_no_event_at_all():
    with pytest.raises(tdauc.InputError, match=r"^status: has 1 rows"):
        tdauc.auc([1, 2], [1], [2, 1], 1)
    assert tdauc.brier([3, 3], [0.0, 0.0], [0.5, 0.5], 2).estimate == 0.25
    assert tdauc.auc([1, 3], np.array([True, False]), [2, 1], 2).estimand.cause is True


def test_without_competing_events_there_is_one_kind_of_control():
    assert tdauc.auc(*COHORT, 4, controls="non-case").estimand.controls == "event-free"


def test_a_frame_of_one_column_is_that_column_with_its_index():
    frame = pd.DataFrame({"time": TIME})
    assert tdauc.auc(frame, STATUS, SCORE, 1).estimate == 1
    with pytest.raises(tdauc.InputError, match="index differs"):
        tdauc.auc(frame, pd.Series(STATUS)[::-1], SCORE, 1)


def test_an_empty_column_of_durations():
    with pytest.raises(tdauc.InputError, match=r"^cases: it is a date"):
        tdauc.pairwise_auc(np.zeros(0, "m8[D]"), [1])


def test_given_weights_by_name_by_time_and_as_a_row():
    def smallest(at_horizon, **options):
        model = Known(before_event=[1] * 6, at_horizon=at_horizon)
        return tdauc.auc(*COHORT, [1, 3], censoring=model, **options).diagnostics.smallest_g

    assert_close(smallest(["a", "b"], data={"a": [0.9] * 6, "b": [0.8] * 6}), [0.9, 0.8])
    assert_close(smallest(pd.Series([0.8, 0.9], [3, 1])), [0.9, 0.8])
    with pytest.raises(tdauc.InputError, match="has 1 rows"):
        smallest([[0.9, 0.8]])


def test_the_concordance_needs_more_than_given_weights():
    with pytest.raises(tdauc.InputError, match="every observed time"):
        tdauc.concordance(*COHORT, 3, censoring=Known(before_event=[1] * 6, at_horizon=1))


def test_a_stratum_that_ends_in_censoring_stops_the_estimate():
    with pytest.raises(tdauc.UndefinedError, match="stratum 'a'"):
        tdauc.auc(*COHORT, 3, censoring=KaplanMeier(list("aabbbb")))
    # Where the cohort ends at the same time, it is the one to name.
    with pytest.raises(tdauc.UndefinedError, match="follow-up of the cohort"):
        tdauc.auc(*COHORT, 6, censoring=KaplanMeier(["a"] * 6))


def test_a_bootstrap_needs_two_defined_replicates():
    statistic = tdauc.auc(*COHORT, [3, 4]).statistic
    shown = Bootstrap(statistic, np.array([[0.25, 0.5], [0.75, np.nan], [np.nan, np.nan]]))
    assert_close(shown.standard_error, [0.125**0.5, np.nan])
    assert_close(shown.confidence_interval(0.5), [[0.375, np.nan], [0.625, np.nan]])


def test_a_group_of_one_keeps_its_interval_in_a_plot():
    assert tdauc.binary_auc([1, 0, 0], [3, 1, 2]).inference.shown().any


def test_a_population_that_the_landmark_empties_is_undefined_under_cox_too():
    with pytest.raises(tdauc.UndefinedError, match="population is empty"):
        tdauc.auc(*COHORT, 1, landmark=9, censoring=tdauc.Cox(SCORE))


def test_a_rising_minority_shows_that_risks_are_no_survival_probabilities():
    risks = [[0.5, 0.4]] * 5 + [[0.5, 0.6]]
    assert tdauc.brier(TIME, STATUS, risks, [0.5, 0.6]).estimate == pytest.approx(
        [0.25, (5 * 0.16 + 0.36) / 6]
    )
