"""Looks for faults that appear only in large samples."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from time import perf_counter, process_time

from tdauc.crosscheck.command import Command
from tdauc.crosscheck.designed import mostly_censored, simulated
from tdauc.crosscheck.identify import only_at_edges
from tdauc.crosscheck.inputs import Input, Sketch
from tdauc.crosscheck.judge import Judge
from tdauc.crosscheck.shrinking import shrink
from tdauc.departures.evaluation import Combination

LARGEST = 140_000  # enough for more than 2³¹ pairs in a cohort, and 2³² for a binary outcome
SMALLEST = 100
ALWAYS_TRIED = 300
ALWAYS_COMPARED = 2500
SECONDS_A_CALL = 1.0
SHRINK_UP_TO = 70
# A fault's name, a sample that shows it, and the most rows needed. The first finds what is affordable.
SHAPES: tuple[tuple[str, Callable[[int, int], Sketch], int | None], ...] = (
    ("large-samples", partial(simulated, ticks=2000, levels=10_000), None),
    ("large-samples", partial(simulated, ticks=5, levels=2), 20_000),
    ("extreme-weights", mostly_censored, 10_000),
)


def climb(judge: Judge, sample: Input, timed: bool) -> list[int]:
    """Try twice as many of the sample's rows each time, until a call would take too long."""
    seconds: dict[int, float] = {}
    for size in [size for k in reversed(range(32)) if (size := len(sample) >> k) >= SMALLEST]:
        given, wall, cpu = sample.take(range(size)), perf_counter(), process_time()
        if "MemoryError" in (judge.tested.ask(given).error or ""):
            break
        wall, cpu = perf_counter() - wall, process_time() - cpu
        # Processor time is steadier on a busy machine, but misses work done in another process.
        elsewhere = isinstance(judge.tested.function, Command) or cpu < wall / 20
        seconds[size] = taken = wall if elsewhere else min(cpu, wall)
        # A quadratic function is stopped early, since it may be filling the memory too.
        quadratic = all(later > 2.4 * earlier for earlier, later in pairwise([*seconds.values()][-3:]))
        if timed and 2 * size > ALWAYS_TRIED and taken * (10 if quadratic else 2) > SECONDS_A_CALL:
            break
    return list(seconds)


def first_failure(judge: Judge, model: Combination, sample: Input, low: int, high: int) -> Input:
    """Bisect for the number of rows at which the answers go wrong, to within a sixteenth."""
    while high - low > max(1, high // 16):
        middle = (low + high) // 2
        low, high = (low, middle) if judge.mismatch(sample.take(range(middle)), model) else (middle, high)
    given = sample.take(range(high))
    if high > SHRINK_UP_TO:
        return given
    return shrink(judge.contract, given, lambda x: judge.mismatch(x, model) == judge.mismatch(given, model))


def try_large_samples(
    judge: Judge, model: Combination, largest: int | None, seed: int
) -> tuple[int, tuple[str, Input] | None]:
    """The most rows tried; and if an input fails, the name of the fault and that input."""
    # Departures at the edges change nothing here, and without them the fast engine may do.
    model = tuple(entry for entry in model if not only_at_edges(entry))
    reached = LARGEST if largest is None else largest
    for fault, shape, most in SHAPES:
        size = min(reached, most or reached)
        if shape is mostly_censored:  # where no weight exceeds the number of rows
            size = int(min(size, judge.contract.largest_weight))
        if size < SMALLEST or not (sample := next(judge.contract.inputs(shape(size, seed)), None)):
            continue
        sizes = [size]
        if most is None:
            sizes = climb(judge, sample, timed=largest is None)
            reached = max(sizes, default=0)
        passed = 0
        for size in (size for size in sizes if size <= ALWAYS_COMPARED or size == sizes[-1]):
            if judge.mismatch(sample.take(range(size)), model):
                return reached, (fault, first_failure(judge, model, sample, passed, size))
            passed = size
    return reached, None
