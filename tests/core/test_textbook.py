"""Both engines compute what `textbook.py` says: on drawn cohorts, and on every small one."""

import math
import os
from fractions import Fraction as F
from itertools import chain, combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact, textbook
from tdauc.crosscheck import strategies

# TDAUC_SUBJECTS=5 tries every cohort of up to five subjects.
SIZES = range(1, int(os.environ.get("TDAUC_SUBJECTS", "3")) + 1)
COUNTS = {1: (2, 3), 2: (19, 42), 3: (244, 802), 4: (4_105, 20_163), 5: (85_958, 632_013)}


def tie_patterns(size):
    """Each way to say how many subjects share the first time, the second, and so on."""
    return [(first, *rest) for first in range(1, size + 1) for rest in tie_patterns(size - first)] or [()]


def every_cohort(ties):
    """Once each, up to the order of the rows and the spacing of times and scores. The times are even."""
    kinds = list(product((0, 1, 2), range(sum(ties))))
    at_each_time = (
        combinations_with_replacement([(2 * k, *kind) for kind in kinds], tied)
        for k, tied in enumerate(ties, 1)
    )
    for groups in product(*at_each_time):
        subjects = list(chain(*groups))
        scores = {score for _, _, score in subjects}
        if max(scores) < len(scores):
            yield subjects


def assert_engines_follow_the_textbook(subjects, horizons, controls, boundary):
    rules = {"non_case": controls == "non-case", "inclusive": boundary == "inclusive"}
    expected = [textbook.auc(subjects, tau, **rules) for tau in horizons]
    time, status, score = map(list, zip(*subjects, strict=True))
    options = {"cause": 1, "censored": 0 if 0 in status else None, "controls": controls, "boundary": boundary}
    for engine, tolerance in [(exact, 0), (tdauc, 1e-14)]:
        try:
            got = engine.auc(time, status, score, horizons, undefined="nan", **options).estimate
        except tdauc.InputError:
            assert 1 not in status  # a cause that nobody has is refused outright
            got = [math.nan] * len(horizons)
        for tau, value, right in zip(horizons, got, expected, strict=True):
            agrees = math.isnan(value) if right is None else abs(value - right) <= tolerance
            assert agrees, f"{engine.__name__}: {value}, not {right}, for {subjects} at {tau} with {options}"


def test_the_five_patients_worked_by_hand():
    # G falls to 3/4 at 7. The cases weigh 1 and 4/3, and outrank both controls and one: (1 + 2/3) / (7/3).
    assert textbook.auc([(4, 1, 8), (9, 1, 6), (7, 0, 9), (13, 0, 3), (16, 1, 7)], 12) == F(5, 7)


@given(
    strategies.cohorts(causes=3, defined=True),
    st.sampled_from(("event-free", "non-case")),
    st.sampled_from(("strict", "inclusive")),
)
def test_drawn_cohorts(cohort, controls, boundary):
    *columns, horizons = cohort
    assert_engines_follow_the_textbook(list(zip(*columns, strict=True)), horizons, controls, boundary)


@pytest.mark.parametrize("size", SIZES)
def test_no_cohort_is_missed(size):
    one_cause = [
        all(status < 2 for _, status, _ in subjects)
        for ties in tie_patterns(size)
        for subjects in every_cohort(ties)
    ]
    assert (sum(one_cause), len(one_cause)) == COUNTS[size]


@pytest.mark.parametrize("boundary", ["strict", "inclusive"])
@pytest.mark.parametrize("ties", [ties for size in SIZES for ties in tie_patterns(size)], ids=str)
def test_every_cohort_at_every_horizon(ties, boundary):
    horizons = list(range(1, 2 * len(ties) + 2))  # before, at, between and after the times
    for subjects in every_cohort(ties):
        competing = any(status == 2 for _, status, _ in subjects)
        for controls in ("event-free", "non-case") if competing else (None,):
            assert_engines_follow_the_textbook(subjects, horizons, controls, boundary)
