"""Hypothesis strategies for small cohorts that favour what implementations get wrong.

Times and scores come from small pools, so that ties of every kind are the rule: tied scores, events tied
with censorings, times on the horizon, time 0 and empty groups.
"""

from itertools import pairwise
from typing import Any

from hypothesis import strategies as st

from tdauc.crosscheck.inputs import Sketch

TIME_POOLS = (
    (0, 1, 2, 3, 4, 5),
    (1, 2, 3),
    tuple(range(1, 16)),
    (0.0, 0.1, 0.2, 0.3, 0.7, 0.8, 1.0),  # 0.1 + 0.7 falls short of 0.8 in floats
)
SCORE_POOLS = (
    (0.1, 0.5, 0.9),
    tuple(step / 20 for step in range(21)),
    (-2.0, -1.0, -0.0, 0.0, 1.0, 2.0),
    (1e-9, 2e-9, 3e-9, 4e-9),
    (-1e308, -5e-324, 0.0, 5e-324, 1e-300, 1e300, 1.7e308),
    (1.0, 1.0000000000000002, 1.0000000000000004, 0.9999999999999999),
    (2**53, 2**53 + 1, 2**53 + 2, -(2**62)),
)


def _column(values: st.SearchStrategy[Any], size: int) -> st.SearchStrategy[list[Any]]:
    return st.lists(values, min_size=size, max_size=size)


def scores(size: int, *, probabilities: bool = False) -> st.SearchStrategy[list[Any]]:
    """Scores that are tied, negative, huge, tiny, or one rounding step apart."""
    pools = [pool for pool in SCORE_POOLS if not probabilities or 0 <= min(pool) <= max(pool) <= 1]
    return st.sampled_from(pools).flatmap(lambda pool: _column(st.sampled_from(pool), size))


def sample_weights(size: int) -> st.SearchStrategy[list[Any]]:
    """Whole and fractional weights, some of them 0."""
    return _column(st.sampled_from((1, 2, 0.5, 3, 0.1, 40, 0)), size)


@st.composite
def cohorts(
    draw: st.DrawFn,
    *,
    causes: int = 1,
    min_size: int = 1,
    max_size: int = 12,
    max_horizons: int = 3,
    probabilities: bool = False,
    defined: bool = False,
) -> Sketch:
    """A small, hard cohort.

    Args:
        causes: How many causes there can be.
        min_size: The fewest subjects.
        max_size: The most subjects.
        max_horizons: The most horizons. They are distinct, and in any order.
        probabilities: Keep the scores within [0, 1].
        defined: Add a case of cause 1 and a subject censored late, so that every horizon has an AUC.
    """
    pool = draw(st.sampled_from(TIME_POOLS))
    rows = st.tuples(st.sampled_from(pool), st.sampled_from((1, 0, *range(2, causes + 1))))
    added = 2 * defined
    subjects = draw(st.lists(rows, min_size=max(min_size - added, 0), max_size=max_size - added))
    between = [(low + high) / 2 for low, high in pairwise(pool[:3])]
    horizons = draw(
        st.lists(st.sampled_from([*pool, *between]), min_size=1, max_size=max_horizons, unique=True)
    )
    if defined:
        early = draw(st.sampled_from([time for time in pool if time <= min(horizons)]))
        subjects = draw(st.permutations([*subjects, (early, 1), (pool[-1] + 1, 0)]))
    time, status = [time for time, _ in subjects], [status for _, status in subjects]
    return Sketch(time, status, draw(scores(len(time), probabilities=probabilities)), horizons)
