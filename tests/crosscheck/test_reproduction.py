"""Explaining a number that another tool printed."""

import numpy as np
import pytest

import tdauc
from tdauc.crosscheck import reproduce
from tests.crosscheck.subjects import faulty_statistics

SMALL = ([1, 2, 3, 4], [1, 0, 1, 0], [0.9, 0.1, 0.2, 0.5])
COMPETING = ([1, 2, 3, 4, 5, 7, 8, 9], list("acbabcac"), [7, 4, 9, 5, 2, 6, 3, 1], 6)


def test_a_cohort_of_thousands():
    rng = np.random.default_rng(1)
    score = rng.normal(size=3000)
    event, censoring = np.ceil(10 * rng.exponential([np.exp(-score), np.full(3000, 2)]))
    cohort = np.minimum(event, censoring), (event <= censoring).astype(int), score, 12
    found = reproduce(*cohort, f"{faulty_statistics.no_left_limit(*cohort):.7f}")
    assert (found.verdict, [match.names for match in found.matches]) == ("differs", [["g-at-event"]])
    assert found.reference[0].value == tdauc.auc(*cohort).estimate


def test_both_definitions_of_the_controls_are_tried():
    found = reproduce(*COMPETING, f"{9 / 13:.6f}", cause="a", censored="c")
    assert (found.verdict, found.matches[0].controls, found.matches[0].names) == ("agrees", "non-case", [])


def test_a_pair_of_departures():
    found = reproduce(*SMALL, 3, f"{1 - 4 / 13:.8f}")
    assert ["survival-as-risk", "squared-case-weights"] in [match.names for match in found.matches]


def test_the_last_digit_sets_the_tolerance():
    assert reproduce(*SMALL, 3, "0.40").verdict == "agrees"
    found = reproduce(*SMALL, 3, "0.4001")
    assert (found.matches, found.nearest[0].value) == ([], pytest.approx(0.4))
    assert "No departure" in str(found)


def test_an_integral_and_a_landmark():
    time, status = [1, 2, 3, 4, 5, 7, 8, 9], [1, 1, 0, 1, 1, 1, 0, 0]
    found = reproduce(time, status, [9, 3, 5, 7, 1, 6, 2, 4], [1, 2, 6], f"{503 / 726:.6f}")
    assert (found.verdict, found.matches[0].names) == ("convention", ["weighted-by-events"])
    found = reproduce(
        time, [1, 1, 1, 0, 1, 1, 0, 0], [9, 8, 7, 5, 3, 4, 2, 6], 4, f"{41 / 51:.6f}", landmark=2
    )
    assert found.matches[0].names == ["no-landmark-filter"]


@pytest.mark.parametrize("value", ["high", "nan", "1e999999", "", "1"])
def test_a_value_that_cannot_be_used(value):
    with pytest.raises(tdauc.InputError, match="value"):
        reproduce(*SMALL, 3, value)
