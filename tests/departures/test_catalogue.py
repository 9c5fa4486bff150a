"""Each expected value was worked out by hand, or printed by the package that has the departure."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tdauc import InputError
from tdauc.departures import (
    CATALOGUE,
    Cohort,
    Curve,
    Horizons,
    Integral,
    Pairs,
    evaluate,
    example,
    mistakes,
)


def over(cohort, *horizons):
    return Horizons([replace(cohort, horizon=horizon) for horizon in horizons])


TIES = Pairs([0.7, 0.5], [0.7, 0.4])
WEIGHTED = Pairs([0.8, 0.6], [0.7, 0.3], [2, 1], [1, 2])
TIED_TIMES = Cohort([1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.5, 0.1, 0.5], 2.5)
LATE_CASE = Cohort([1, 2, 3, 4, 6, 7, 8], [1, 0, 0, 1, 1, 0, 0], [9, 10, 6, 3, 5, 2, 4], 5)
AT_HORIZON = Cohort([1, 3, 3, 5, 6, 7], [1, 1, 0, 1, 0, 0], [8, 2, 9, 4, 1, 6], 3)
TIMES = [1, 2, 3, 4, 5, 7, 8, 9]
COMPETING = Cohort(TIMES, [1, 0, 2, 1, 2, 0, 1, 0], [7, 4, 9, 5, 2, 6, 3, 1], 6)
LANDMARK = Cohort(TIMES, [1, 1, 1, 0, 1, 1, 0, 0], [9, 8, 7, 5, 3, 4, 2, 6], 4, landmark=2)
DECIMAL = Cohort([0.3, 0.8, 1, 2], [1, 1, 0, 0], [9, 1, 5, 4], 0.7, landmark=0.1)
UNEVEN = Integral(over(Cohort(TIMES, [1, 1, 0, 1, 1, 1, 0, 0], [9, 3, 5, 7, 1, 6, 2, 4], 1), 1, 2, 6))
GIVEN_G = Cohort(
    [4, 9, 7, 13, 16],
    [1, 1, 0, 0, 1],
    [0.8, 0.6, 0.9, 0.3, 0.7],
    12,
    g_before_event=[0.8, 0.5, None, None, None],
    g_at_horizon=0.4,
)
CURVE = Curve([1, 2, 4], [0.9, 0.8, 0.6])
THREE = Cohort([1, 2, 3], [1, 1, 0], [0.9, 0.1, 0.5], 2)
NO_CASES = Cohort([1, 2, 3], [0, 1, 0], [0.9, 0.1, 0.2], 1)
ONLY_COMPETING = Cohort([1, 2, 3], [1, 2, 0], [0.9, 0.1, 0.5], 4, controls="non-case")

VALUES = [
    (TIES, "", "5/8"),
    (TIES, "ties-win", "3/4"),
    (TIES, "ties-lose", "1/2"),
    (TIES, "ties-dropped", "2/3"),
    (TIES, "survival-as-risk", "3/8"),
    (Pairs([2], [1, 5, 8]), "never-below-half", "2/3"),
    (Pairs([2], [1, 5, 8]), "direction-from-medians", "2/3"),
    (Pairs([3e-9], [2e-9, 1e-9]), "tie-tolerance", "1/2"),
    (Pairs([1.00000005], [1]), "float32-scores", "1/2"),
    (WEIGHTED, "", "8/9"),
    (WEIGHTED, "unweighted", "3/4"),
    (WEIGHTED, "weights-upside-down", "5/9"),
    (WEIGHTED, "weights-added", "5/6"),
    (WEIGHTED, "divided-by-pair-count", "2"),
    (WEIGHTED, "controls-unweighted", "5/6"),
    (TIED_TIMES, "", "2/5"),
    (TIED_TIMES, "g-at-event", "1/2"),
    (TIED_TIMES, "status-flipped-kaplan-meier", "3/7"),
    (TIED_TIMES, "g-at-event status-flipped-kaplan-meier", "1/2"),
    (LATE_CASE, "", "3/5"),
    (LATE_CASE, "weights-upside-down", "11/15"),
    (LATE_CASE, "unweighted", "2/3"),
    (LATE_CASE, "censored-as-controls", "1/2"),
    (LATE_CASE, "event-curve-as-g", "25/39"),
    (LATE_CASE, "event-flag-as-label", "1/2"),
    (LATE_CASE, "harrell-concordance", "8/11"),
    (LATE_CASE, "truncated-concordance", "2/3"),
    (LATE_CASE, "uno-concordance", "29/51"),
    (Cohort([1, 2, 3, 4], [1, 0, 1, 0], [0.9, 0.1, 0.2, 0.5], 3), "squared-case-weights", "4/13"),
    (AT_HORIZON, "", "2/3"),
    (AT_HORIZON, "inclusive-boundary", "1/2"),
    (AT_HORIZON, "cases-before-horizon", "1"),
    (AT_HORIZON, "horizon-events-as-controls", "4/5"),
    (AT_HORIZON, "horizon-events-in-both-groups", "11/20"),
    (replace(AT_HORIZON, boundary="inclusive"), "strict-boundary", "2/3"),
    (Cohort([0.1, 0.3, 0.4], [1, 1, 0], [0.9, 0.1, 0.5], 0.3), "float32-times", "1"),
    (COMPETING, "", "32/39"),
    (COMPETING, "competing-as-censored", "29/36"),
    (COMPETING, "non-case-controls", "9/13"),
    (LANDMARK, "", "17/27"),
    (LANDMARK, "no-landmark-filter", "41/51"),
    (LANDMARK, "landmark-time-kept", "29/39"),
    (DECIMAL, "", "1/2"),
    (DECIMAL, "landmark-float-sum", "1"),
    (GIVEN_G, "", "9/13"),
    (GIVEN_G, "weights-upside-down", "21/26"),
    (GIVEN_G, "g-at-horizon", "3/4"),
    (UNEVEN, "", "73/110"),
    (UNEVEN, "weighted-by-events", "503/726"),
    (UNEVEN, "plain-mean", "74/99"),
    (replace(UNEVEN, weighting="events"), "", "503/726"),
    (CURVE, "", "3/4"),
    (CURVE, "left-rectangles", "5/6"),
    (CURVE, "right-rectangles", "2/3"),
    (CURVE, "area-not-divided", "9/4"),
    (CURVE, "divided-by-last-horizon", "9/16"),
    (replace(CURVE, weighting=lambda h: h), "", "7/10"),
    (Curve([1, 3, 2], [1, "2/3", "1/2"]), "unsorted-grid", "13/12"),
    (Curve([1, 2, 4], [None, 0.8, 0.6]), "", None),
    (Curve([1, 2, 4], [None, 0.8, 0.6]), "undefined-horizons-skipped", "7/10"),
    (NO_CASES, "", None),
    (NO_CASES, "undefined-as-half", "1/2"),
    (ONLY_COMPETING, "", None),
    (ONLY_COMPETING, "no-positivity-check", "1"),
    (Cohort([1, 2, 2], [1, 1, 0], [0.9, 0.1, 0.2], 1), "refuses-zero-g-later", None),
]


@pytest.mark.parametrize(("problem", "names", "expected"), VALUES)
def test_known_values(problem, names, expected):
    value = evaluate(problem, *names.split())
    assert value == (expected and Fraction(expected))
    assert value is None or isinstance(value, Fraction)


def test_sorted_horizons_lose_their_columns():
    problem = Horizons(
        [replace(THREE, score=[0.9, 0.8, 0.1]), replace(THREE, score=[0.5, 0.1, 0.3], horizon=1)]
    )
    assert evaluate(problem) == (1, 1)
    assert evaluate(problem, "horizons-sorted") == (1, Fraction(1, 2))


@pytest.mark.parametrize("name", CATALOGUE)
def test_each_departure_has_an_example_with_exact_answers(name):
    problem = example(name)
    right, other = evaluate(problem), evaluate(problem, name)
    assert right != other
    assert all(isinstance(value, Fraction | None) for value in (other if type(other) is tuple else [other]))


def test_a_combination_is_a_mistake_only_if_each_part_matters():
    found = {tuple(entry.name for entry in choice): value for choice, value in mistakes(TIES, 2).items()}
    assert found[("ties-win", "survival-as-risk")] == Fraction(1, 4)
    assert ("ties-win", "unweighted") not in found


def test_bad_names_are_refused():
    with pytest.raises(InputError, match="nearest name is 'ties-win'"):
        evaluate(TIES, "tie-wins")
    with pytest.raises(InputError, match="cannot be combined"):
        evaluate(TIES, "ties-win", "ties-lose")
    with pytest.raises(InputError, match="needs the cohort"):
        evaluate(CURVE, "weighted-by-events")
