"""Which floats are merged into one time, and what that time is."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import tdauc
from tdauc.inputs.clocks import FLOAT32, FLOAT64, Clock, column_tolerance, difference, tolerances
from tests.core.twins import both_engines


def after(time, steps=1):
    return time + steps * np.spacing(time)


@pytest.mark.parametrize(
    ("times", "tolerance", "merged"),
    [
        ([after(0.3), 0.3, 0.7, after(0.3, -1)], FLOAT64, [0.3, 0.3, 0.7, 0.3]),
        ([after(0.3), after(0.3, -1)], FLOAT64, [0.3, 0.3]),  # the short decimal between them
        ([after(0.3, -1), 0.3], FLOAT64, [0.3, 0.3]),
        ([after(1 / 3), 1 / 3, after(1 / 3)], FLOAT64, [1 / 3] * 3),  # or else the first
        ([after(2 / 3), 2 / 3], FLOAT64, [2 / 3] * 2),
        ([0.29999998, 0.30000001], FLOAT32, [0.3, 0.3]),
        ([0.123456789 - 1e-17, 0.123456789 + 2e-17], FLOAT64, [0.123456789] * 2),
        ([-0.3, after(-0.3), 1e-9], FLOAT64, [-0.3, -0.3, 1e-9]),
        ([0.5, 0.5 + 1e-9, 1e6 + 0.5], FLOAT64, [0.5, 0.5 + 1e-9, 1e6 + 0.5]),
        ([1e12, 1e12 + 1, 0.5], FLOAT64, [1e12, 1e12 + 1, 0.5]),
        ([1, 1 + 8e-11, 1 + 16e-11, 2, after(2.0)], FLOAT64, [1, 1 + 8e-11, 1 + 16e-11, 2, 2]),
    ],
)
def test_merging(times, tolerance, merged):
    clock = Clock(np.array(times), tolerance).merged()
    assert clock.times.tolist() == merged
    assert clock.meet(after(np.array(merged)), FLOAT64).tolist() == merged
    exactly = Clock(np.array([Fraction(str(time)) for time in times]), tolerance).merged()
    assert exactly.times.tolist() == [Fraction(str(time)) for time in merged]


@pytest.mark.parametrize("kind", [float, Fraction])
def test_slack_merges_short_times_that_were_differences_of_long_ones(kind):
    times, horizons = (
        np.array([kind(str(x)) for x in row]) for row in ([0.001, 0.000999999], [0.001000001, 0.002])
    )
    clock = Clock(times, FLOAT64, slack=1e-8).merged()
    assert clock.times.tolist() == [times[0]] * 2
    assert clock.meet(horizons, 0).tolist() == [times[0], horizons[1]]


def test_a_fraction_that_no_float_holds_survives_the_merging_of_others():
    times = [Fraction(1, 3), Fraction(10**400), Fraction(1, 2)]
    assert Clock(np.array(times), FLOAT64).merged().times.tolist() == times


def test_only_floats_that_are_not_whole_have_a_tolerance():
    mixed = [2, 2.0, 0.5, 1.5, np.float32(0.5), np.float16(0.5), Fraction(1, 2), "0.5"]
    expected = [0, 0, FLOAT64, FLOAT64, FLOAT32, FLOAT32, 0, 0]
    assert list(tolerances(mixed)) == expected == [np.max(tolerances(time)) for time in mixed]
    assert [column_tolerance(np.array([2, time], dtype=object)) for time in mixed] == expected
    assert [column_tolerance(np.array(column)) for column in ([1, 2], [1.0, 2], [1, 2.5], [2.5, 1])] == [
        0,
        0,
        FLOAT64,
        FLOAT64,
    ]


@pytest.mark.parametrize("times", [[1.0, 2, 3], [0.5, 2, 3]])
def test_a_time_meets_only_an_observed_one_within_its_tolerance(times):
    clock, asked = Clock(np.array(times), 0), np.array([after(2.0), after(2.0, -1), after(3.0), 2.001, 0.25])
    assert clock.meet(asked, FLOAT64).tolist() == [2, 2, 3, 2.001, 0.25]
    assert clock.meet(asked, 0).tolist() == asked.tolist()
    assert clock.at(after(times[0], -1), FLOAT64) == times[0]


@pytest.mark.parametrize(
    ("later", "earlier", "expected"),
    [
        (0.3, 0.1, 0.2),
        (1.23456789012345, 1.1, 0.13456789012345),
        (0.9, 0.123456789012345, 0.776543210987655),
        (1 / 3, 0.1, 1 / 3 - 0.1),
        (0.7, 1 / 3, 0.7 - 1 / 3),
        (2e15, 0.25, 2e15 - 0.25),
    ],
)
def test_differences_of_short_decimals_are_short(later, earlier, expected):
    assert difference(np.array([later]), earlier).tolist() == [expected]


@both_engines
def test_a_result_takes_text_and_fractions_at_their_word(engine):
    result = engine.auc([0.1, 1], [1, 0], [2, 1], [0.3, 0.5])
    assert result.roc(0.1 + 0.2).horizon == result.horizons[0]
    for horizon in Fraction(3, 10) + Fraction(1, 10**14), "0.30000000000001":
        with pytest.raises(tdauc.InputError):
            result.roc(horizon)


def test_a_float_landmark_meets_whole_times():
    landmark, cohort = after(1.0, -1), ([1, 2, 4], [1, 1, 0])
    assert tdauc.auc(*cohort, [3, 2, 1], 2, landmark=landmark).diagnostics.excluded == 1
    visits = tdauc.Measurements([1, 2, 3], [0, 0, 0], [3, 2, 1])
    assert tdauc.landmark_auc([1, 2, 3], *cohort, visits, landmark, 2).results[0].diagnostics.excluded == 1


def test_labels_meet_horizons_by_rounding_and_by_nothing_more():
    def estimate(labels, horizon, **options):
        score = pd.DataFrame([[2, 1], [1, 2]], columns=labels)
        return tdauc.auc([1.2, 9], [1, 0], score, horizon, **options).estimate

    assert estimate([3.25, 2], 2, landmark=1) == 0
    with pytest.raises(tdauc.InputError, match="no columns for horizon 3"):
        estimate([3.25, 2], 3)
    with pytest.raises(tdauc.InputError, match="counted from the landmark"):
        estimate([5, 2], 3, landmark=1)


def test_a_narrow_float_finds_its_horizon():
    assert tdauc.auc([0.1, 1], [1, 0], [2, 1], [1 / 3, 0.5]).roc(np.float32(1 / 3)).horizon == 1 / 3


def test_a_cutoff_that_no_float_holds():
    third = Fraction(1, 3)
    roc = tdauc.exact.binary_auc([1, 0], [third + Fraction(1, 10**30), third]).roc()
    assert roc.at(str(third))[:2] == (1, 1)
