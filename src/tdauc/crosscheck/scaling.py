"""Looks for faults that appear only in large samples."""

from time import perf_counter

from tdauc.crosscheck.comparison import Comparison
from tdauc.crosscheck.designed import large
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.shrinking import shrink
from tdauc.departures.evaluation import Combination

LARGEST = 140_000  # enough for more than 2³¹ pairs in a cohort, and 2³² for a binary outcome
SMALLEST = 100
ALWAYS_TRIED = 300
ALWAYS_COMPARED = 2500
SECONDS_A_CALL = 1.0
SHRINK_UP_TO = 70


def climb(comparison: Comparison, sample: Input, timed: bool) -> list[int]:
    """Try twice as many of the sample's rows each time, until a call would take too long."""
    sizes = [size for k in reversed(range(32)) if (size := len(sample) >> k) >= SMALLEST]
    tried: list[int] = []
    earlier = float("inf")
    for size in sizes:
        given = sample.take(range(size))
        start = perf_counter()
        error = comparison.subject.ask(given).error
        seconds = perf_counter() - start
        if error and "MemoryError" in error:
            break
        tried.append(size)
        growth = min(max(seconds / earlier, 2), 8)
        if timed and 2 * size > ALWAYS_TRIED and seconds * growth > SECONDS_A_CALL:
            break
        earlier = seconds
    return tried


def first_failure(comparison: Comparison, model: Combination, sample: Input, low: int, high: int) -> Input:
    """Bisect for the number of rows at which the answers go wrong, to within a sixteenth."""
    while high - low > max(1, high // 16):
        middle = (low + high) // 2
        low, high = (low, middle) if comparison.fit(sample.take(range(middle)), model) else (middle, high)
    given = sample.take(range(high))
    if high > SHRINK_UP_TO:
        return given
    return shrink(
        comparison.contract, given, lambda x: comparison.fit(x, model) == comparison.fit(given, model)
    )


def try_large_samples(
    comparison: Comparison, model: Combination, largest: int | None, seed: int
) -> tuple[int, Input | None]:
    """The most rows tried, and an input that fails if there is one."""
    reached = 0
    for coarse in (False, True):
        size = reached or (LARGEST if largest is None else largest)
        if size < SMALLEST or (sample := large(comparison.contract, size, seed, coarse=coarse)) is None:
            continue
        sizes = [size] if reached else climb(comparison, sample, timed=largest is None)
        reached, passed = max(sizes, default=0), 0
        for size in (size for size in sizes if size <= ALWAYS_COMPARED or size == reached):
            if comparison.fit(sample.take(range(size)), model):
                return reached, first_failure(comparison, model, sample, passed, size)
            passed = size
    return reached, None
