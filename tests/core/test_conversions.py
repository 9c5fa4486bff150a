"""A result keeps its engine's numbers, and whatever it derives from its request asks the same question."""

import re
from fractions import Fraction as F
from unittest.mock import patch

import numpy as np
import pytest
import sympy

import tdauc
from tdauc import Cox, Imputed, KaplanMeier, Known, exact
from tests.core.twins import assert_close, assert_exactly, both_engines

COHORT = TIME, STATUS, SCORE = [1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0], [9, 4, 5, 7, 5, 1]
W = sympy.Symbol("w", positive=True)


@pytest.mark.parametrize(
    "options",
    [
        {"censoring": KaplanMeier(sample=([0.1, 2.5, 4.2, 9], [0, 0, 0, 1])), "landmark": 0.1},
        {"censoring": KaplanMeier(list("ababab")), "truncate_at": 1.1},
        {"censoring": Known(before_event=[0.3] * 6, at_horizon=0.7), "sample_weight": [0.1, 0, 1, 1, 1, 1]},
        {"censoring": Imputed(case=[0.1] * 6)},
    ],
)
def test_the_fast_engine_explains_in_the_fractions_of_the_exact_one(options):
    shown = tdauc.auc(*COHORT, 4.4, **options).explain()
    assert shown.estimate == exact.auc(*COHORT, 4.4, **options).estimate
    assert all(isinstance(pair.weight, F | int) for pair in shown.pairs)
    assert [pair[:2] for pair in shown.pairs] == [(i, j) for i in shown.cases for j in shown.controls]
    assert all(isinstance(subject.g_used, str) for subject in shown.subjects)


def test_the_exact_engine_stays_in_fractions():
    third = F(1, 3)
    window = exact.incident_auc(*COHORT, 1 + third, window=2 * third)
    assert window.range == (1, 1 + 2 * third)
    assert exact.pairwise_auc([2, 0], [1], [W, 1]) == W / (W + 1)
    assert exact.pairwise_auc([1], [2, 0], None, [third, 1]) == F(3, 4)
    assert exact.auc(*COHORT, [third + 1, 3]).integrate([third, 1]).weights.tolist() == [F(1, 4), F(3, 4)]
    assert exact.auc(*COHORT, [1, 3]).integrate([W, 1]).weights[0] == W / (W + 1)
    assert exact.auc(*COHORT, [1, 3]).integrate(lambda h: W * h).weights.tolist() == [F(1, 4), F(3, 4)]
    assert exact.auc([1, 2], [1, 0], [2, 1], 1, truncate_at=1 + third).estimand.truncate_at == 1 + third
    assert exact.auc([1, 2], [1, 0], [2, 1], third, landmark=2 * third).estimand.landmark == 2 * third
    visits = tdauc.Measurements([1, 2, 1], [0, 0, third + F(1, 10**30)], [2, 1, 0])
    by_landmark = exact.landmark_auc([1, 2], [1, 2], [1, 0], visits, third, 1)
    assert (by_landmark.landmarks, by_landmark.estimate) == (third, 1)
    stays = tdauc.Histories([1, 2], [0, 0], [third, third + F(1, 10**30)], ["a", "a"], ["b", None])
    for origin in "entry", F(1, 7):
        horizon = third if origin == "entry" else third - origin
        moved = exact.transition_auc(
            stays, [2, 1], horizon, source="a", target="b", rule="next", origin=origin
        )
        assert (moved.estimate, moved.estimand.transition) == (1, ("a", "b", "next", origin, ("b",)))


def test_a_function_of_floats_can_weigh_fractions():
    assert_close(exact.auc(*COHORT, [1, 4]).integrate(np.sqrt).weights, [1 / 3, 2 / 3])


@both_engines
@pytest.mark.parametrize(
    ("start", "shares"), [(1, [5, 0, 6.25, 6.25]), (2, [0, 1, 1]), (3, [1, 1]), (3.5, [1])]
)
def test_events_count_from_the_start_of_the_range(engine, start, shares):
    # The incidence rises by 1/6 at 1, and by 5/24 at each of 3 and 4.
    integral = engine.auc_curve(*COHORT).integrate("events", start=start, stop=4)
    assert_close(integral.weights, np.divide(shares, sum(shares)))


@both_engines
def test_a_range_takes_the_steps_that_it_overlaps(engine):
    integral = engine.auc_curve(*COHORT).integrate(start=2, stop=4)
    assert_exactly([integral.horizons, integral.weights], [[2, 3], [F(1, 2)] * 2], engine)


@pytest.mark.parametrize(
    ("model", "words", "fitted_here", "may_be_off"),
    [
        (KaplanMeier(), "^inverse Kaplan–Meier weights$", True, False),
        (KaplanMeier("g"), "within 2 strata of g$", True, False),
        (KaplanMeier(["g", "h"]), "within 2 strata of g × h$", True, False),
        (KaplanMeier([0, 1] * 3), "within 2 strata$", True, False),
        (KaplanMeier(sample=COHORT[:2]), "from another sample of 6", False, True),
        (Cox({"x": [0, 2, 1, 4, 3, 2]}), "a Cox model on x,", True, True),
        (Known(before_event=[1] * 6, at_horizon=1), "^inverse weights from the given G", False, True),
        (tdauc.Unweighted(), "^no weights, .* biased", False, False),
        (Imputed(strata="g"), "by Aalen–Johansen within 2 strata of g$", True, False),
        (Imputed(case=[0] * 6), "imputed from the given chances$", False, True),
    ],
)
def test_what_each_censoring_model_says_of_itself(model, words, fitted_here, may_be_off):
    result = tdauc.auc(*COHORT, 3, censoring=model, data={"g": [0, 1] * 3, "h": list("ababab")})
    read = result.statistic.request.censoring
    assert re.search(words, read.describe())
    assert (read.fitted_here, read.may_be_off) == (fitted_here, may_be_off)


def test_some_horizons_of_a_difference():
    def difference(horizons):
        return tdauc.compare(tdauc.auc(*COHORT, horizons), tdauc.auc(TIME, STATUS, TIME, horizons))

    part = difference([1, 3, 4]).inference.only(np.array([2, 1]))
    alone = difference([4, 3])
    assert_close([part.statistic.values, part.errors], [alone.estimate, alone.standard_error])


def test_landmarks_pass_on_their_options_and_keep_every_note():
    visits = tdauc.Measurements(TIME, [0] * 6, SCORE)
    result = tdauc.landmark_auc(TIME, TIME, STATUS, visits, [0, 0.5], 4)
    each = [one.confidence_interval(0.8, method="wald") for one in result.results]
    assert_close(result.confidence_interval(0.8, method="wald"), np.transpose(each))
    assert {note.values["landmark"] for note in result.summary().notes} == {0, 0.5}
    assert result.to_dict()["estimand"]["measure"] == result.results[0].to_dict()["estimand"]["measure"]
    assert "subjects" not in result.to_dict()["estimand"]


def test_an_occupancy_has_no_sensitivity_to_events():
    stays = tdauc.Histories([1, 1, 2], [0, 1, 0], [1, 9, 9], list("aba"), ["b", None, None])
    result = tdauc.transition_auc(stays, [2, 2, 1], [2, 3], source="a", target="b", rule="occupy")
    assert list(result.integrate().sensitivity()) == ["uniform", "early", "late"]


def test_standard_errors_that_would_take_long_wait_until_they_are_asked_for():
    result = exact.auc(*(column * 20 for column in COHORT), np.linspace(3, 5, 20))
    assert result.summary().notes[-1].code == "errors-wait"
    assert result.to_dict()["rows"][0]["standard_error"] is None


def test_a_request_converts_both_ways_without_a_trace():
    options = {"censoring": KaplanMeier(sample=([0.1, 9], [0, 1])), "truncate_at": 1.1, "window": 0.2}
    fast, slow = (engine.incident_auc(*COHORT, 3.1, **options).statistic.request for engine in (tdauc, exact))

    def numbers(request):
        arrays = (
            request.horizons,
            request.starts,
            request.ends,
            request.censoring.sample.time,
            request.cohort.ending,
        )
        return [(array.dtype, array.tolist()) for array in arrays], request.estimand.truncate_at

    assert numbers(fast.converted(exact=True)) == numbers(slow)
    assert numbers(slow.converted(exact=False)) == numbers(fast)


def test_a_replicate_weighs_each_subject_by_their_copies():
    for engine, kind in (tdauc, float), (exact, F):
        weight = (
            engine.auc(*COHORT, 3).statistic.request.resampled(np.array([0, 0, 5])).cohort.weight.tolist()
        )
        assert (weight, type(weight[0])) == ([2, 1], kind)


def test_a_result_finds_a_horizon_that_no_float_holds():
    assert exact.auc(*COHORT, [F(4, 3), 3]).roc(F(4, 3)).horizon == F(4, 3)


def test_standard_errors_are_shown_once_they_have_been_asked_for():
    result = tdauc.auc(*COHORT, [3, 4])
    with patch.object(result.statistic.engine, "instant_work", 6):
        for shown in result, result.integrate():
            assert not shown.inference.shown().any
        errors = result.standard_error
        assert_close(result.inference.shown().errors, errors)
        assert_close(result.inference.only(np.array([1, 0])).shown().errors, errors[::-1])


def test_the_numbers_of_a_transition_are_its_engines():
    question = {"source": "a", "target": "b", "rule": "next"}
    for times in [0.1, 2], [F(1, 10), 2]:
        stays = tdauc.Histories([1, 2], [0, 0], times, ["a", "a"], ["b", None])
        for engine, expected in (tdauc, 0.1), (exact, F(1, 10)):
            assert (
                engine.transition_auc(stays, [2, 1], 1, **question).statistic.request.cohort.time[0]
                == expected
            )
    huge = tdauc.Histories([1, 2], [0, 0], [1, 10**400], ["a", "a"], ["b", None])
    with pytest.raises(tdauc.InputError, match=r"^histories.* out of range"):
        tdauc.transition_auc(huge, [2, 1], 1, **question)


def test_short_fractions_become_floats_in_the_fast_engine():
    assert tdauc.binary_auc([1, 0], [F(1, 2), 1]).statistic.request.cohort.score.dtype == float
