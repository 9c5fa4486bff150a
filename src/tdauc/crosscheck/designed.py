"""The ordinary inputs: plain scores and small whole times, in every pattern of ties and roles.

Together with the probes they tell every two entries of the catalogue apart, which a test proves.
"""

import random
from collections.abc import Iterator

import numpy as np

from tdauc.crosscheck.inputs import Sketch

SKETCHES = (
    # Every kind of subject before, at and after each horizon. It comes first because it refutes most guesses.
    Sketch(
        [5, 2, 8, 3, 1, 5, 9, 3, 7, 5, 2, 4, 10],
        [1, 0, 1, 1, 1, 0, 0, 0, 2, 2, 2, 1, 0],
        [2, 6, 5, 7, 9, 8, 1, 3, 4, 5, 8, 4, 3],
        [5, 3, 8],
    ),
    # Heavy censoring between early cases that are ranked well and late ones that are not.
    Sketch([1, 2, 2, 2, 2, 3, 4, 6], [1, 0, 0, 0, 0, 1, 2, 0], [9, 5, 5, 5, 5, 1, 6, 4], [1, 2, 5]),
    # The same, with the censorings tied with an event.
    Sketch([1, 1, 1, 1, 1, 2, 3, 5, 6], [1, 1, 0, 0, 0, 1, 1, 0, 0], [9, 9, 5, 5, 5, 1, 2, 4, 6], [2, 3, 4]),
    Sketch([3, 5, 6, 9, 10], [1, 1, 0, 1, 0], [9, 1, 5, 4, 6], [1, 3, 5]),  # an event 3 after a landmark of 2
    Sketch([1, 1, 2, 3], [1, 0, 1, 0], [9, 1, 2, 5], [1, 1.5, 2]),  # an event tied with a censoring
    Sketch([1, 3, 3, 5, 6, 7], [1, 1, 0, 1, 0, 0], [8, 2, 9, 4, 1, 6], [1, 3, 6]),  # both at the horizon
    Sketch([1, 2, 3, 4, 6, 7], [1, 0, 2, 1, 1, 0], [2, 3, 7, 5, 6, 4], [1, 4, 6]),  # a score that misleads
    Sketch([1, 2, 3, 5], [1, 1, 2, 1], [7, 4, 5, 4], [1, 2, 4]),  # nobody is censored
    Sketch([1, 2, 3, 4, 5], [1, 0, 1, 2, 0], [5, 5, 5, 5, 5], [1, 2, 4]),  # one score for everyone
    Sketch([1, 2, 4, 4], [1, 1, 1, 0], [9, 1, 2, 5], [1, 2, 3]),  # G reaches zero after the horizon
    Sketch([1, 1, 1, 1, 2, 3], [1, 0, 0, 0, 1, 0], [9, 5, 5, 5, 1, 4], [1, 2, 2.5]),  # G's variance is large
    Sketch([1, 2], [1, 0], [2, 1], [1, 1.25, 1.5]),  # a single pair
    # The answer is undefined at some or all of these horizons.
    Sketch([1, 3, 4, 6], [0, 1, 1, 0], [3, 8, 2, 5], [2, 3, 5]),
    Sketch([1, 2, 3, 5, 5], [1, 0, 1, 0, 0], [9, 5, 3, 4, 1], [1, 3, 5]),
    Sketch([1, 2, 3, 4], [1, 2, 2, 0], [5, 1, 9, 3], [2, 4, 5]),
    Sketch([1, 2, 3, 4], [1, 0, 2, 1], [9, 3, 5, 1], [3, 4, 5]),
    Sketch([1, 2, 3], [1, 2, 1], [5, 1, 9], [1, 3, 4]),
    Sketch([1, 2, 3], [1, 1, 1], [5, 1, 9], [1, 2, 3]),
    Sketch([1, 2, 3], [0, 0, 0], [5, 1, 9], [1, 2, 2.5]),
)


def shuffled_sketches() -> Iterator[Sketch]:
    """Cohorts of 8 to 60 rows, the same in every run."""
    uniform = random.Random(0).random  # the one method whose stream Python promises to keep
    for size in (8, 10, 12, 16, 24, 40, 60):
        span = size * 2 // 3
        time = [1 + int(span * uniform()) for _ in range(size)]
        status = [(0, 0, 1, 1, 2)[int(5 * uniform())] for _ in range(size)]
        score = [int(span * uniform()) - t // 2 for t in time]
        yield Sketch(time, status, score, [span // 3, span // 2 + 0.5, span - 1])


DESIGNED = (*SKETCHES, *shuffled_sketches())


def mostly_censored(size: int, seed: int) -> Sketch:
    """All but five subjects leave early, so that a late case stands in for thousands."""
    lost = size - 5
    return Sketch(
        [1, 3, 3, 5, 6] + [2] * lost, [1, 1, 2, 1, 0] + [0] * lost, [9, 1, 7, 4, 5] + [6] * lost, [3, 4]
    )


def simulated(size: int, seed: int, ticks: int, levels: int) -> Sketch:
    """About as many cases as controls. The fewer the ticks and levels, the more times and scores are tied."""
    rng = np.random.default_rng(seed)
    risk = rng.normal(size=size)
    event, censoring = rng.exponential(np.exp(-risk)), np.minimum(rng.exponential(4, size), 3)
    observed = np.minimum(event, censoring)
    time = np.floor(observed * ticks) + 1
    status = np.where(event < censoring, rng.choice([1, 2], size, p=[0.85, 0.15]), 0)
    return Sketch(
        time.tolist(), status.tolist(), np.round(risk * levels).tolist(), [0.8 * ticks, 1.2 * ticks]
    )
