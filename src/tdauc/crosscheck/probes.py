"""Changes to an input that cannot change the right answer. A function whose answer moves has a fault."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tdauc.crosscheck.inputs import Input


class Probe(NamedTuple):
    """A change, and the name of the fault that it exposes.

    Attributes:
        change: Completes "the answer moves when …".
        may_refuse: An error is a fair response; only another number is a fault.
    """

    fault: str
    change: str
    apply: Callable[[Input], Input]
    may_refuse: bool = False


def on_scores(fault: str, change: str, level: Callable[[int, int], float], may_refuse: bool = False) -> Probe:
    return Probe(fault, f"the scores, in the same order, {change}", lambda x: x.rescored(level), may_refuse)


def on_rows(order: str, key: Callable[[Input, int], tuple[float, ...]]) -> Probe:
    return Probe("row-order", f"the rows are {order}", lambda x: x.sorted_by(partial(key, x)))


def on_times(fault: str, change: str, clock: Callable[[Fraction], Fraction]) -> Probe:
    return Probe(fault, f"the times and horizons {change}", lambda x: x.retimed(clock))


def on_weights(change: str, factor: float) -> Probe:
    return Probe(
        "weight-scale",
        f"all the weights are {change}",
        lambda x: replace(x, weight=x.weight and tuple(w * factor for w in x.weight)),
    )


def from_time_zero(given: Input) -> Input:
    first = given.moments()[0]
    if given.landmark is not None or first >= min(given.horizons):
        return given
    return given.retimed(lambda time: time - first)


def with_whole_times(given: Input) -> Input:
    stretched = given.retimed(lambda time: 4 * time)
    return replace(stretched, time=tuple(map(int, stretched.time)))


def with_weightless_row(given: Input) -> Input:
    if given.weight is None:
        return given
    return replace(given.take([*range(len(given)), 0]), weight=(*given.weight, 0.0))


def with_causes_swapped(given: Input) -> Input:
    return replace(given, status=tuple((0, 2, 1)[k] for k in given.status), cause=2)


def with_third_cause(given: Input) -> Input:
    first = given.status.index(2) if 2 in given.status else -1
    return replace(given, status=tuple(3 if i == first else k for i, k in enumerate(given.status)))


ROW_ORDERS = (
    on_rows("reversed", lambda x, i: (-i,)),
    on_rows("sorted by time, events first", lambda x, i: (x.time[i], -x.status[i], x.scores[0][i])),
    on_rows("sorted by score", lambda x, i: (x.scores[0][i], x.status[i])),
)
SCORES = (
    on_scores("score-range", "are negative", lambda k, m: float(k - m)),
    on_scores("score-range", "lie on both sides of zero", lambda k, m: float(k - m // 2)),
    on_scores("score-range", "run from exactly 0 to exactly 1", lambda k, m: k / max(m - 1, 1)),
    on_scores("score-range", "are above 1", lambda k, m: 100.0 * (k + 1)),
    on_scores("score-range", "are very large", lambda k, m: float(f"{k + 1}e30")),
    on_scores("score-range", "are huge", lambda k, m: float(f"{k + 1}e300")),
    on_scores("score-range", "are hugely negative", lambda k, m: float(f"{k - m}e300")),
    on_scores("score-range", "are an array of integers", lambda k, m: k + 1, may_refuse=True),
    on_scores("score-precision", "are small", lambda k, m: float(f"{k + 1}e-5")),
    on_scores("score-precision", "are very small", lambda k, m: float(f"{11 * (k + 1)}e-9")),
    on_scores("score-precision", "are tiny", lambda k, m: float(f"{9 * (k + 1)}e-9")),
    on_scores("score-precision", "are close together", lambda k, m: round(0.5 + k * 1e-6, 6)),
    on_scores("score-precision", "differ in the 9th decimal", lambda k, m: round(0.5 + k * 3e-9, 9)),
    on_scores("score-precision", "are vanishingly small", lambda k, m: float(f"{k + 1}e-20")),
    on_scores("score-precision", "differ in the 13th decimal", lambda k, m: round(0.5 + k * 1e-13, 13)),
    on_scores("score-precision", "are minute", lambda k, m: float(f"{k + 1}e-300")),
)
TIMES = (
    Probe("time-zero", "the clock starts at the first observed time", from_time_zero),
    on_times("time-scale", "are divided by 10", lambda time: time / 10),
    on_times("time-scale", "are divided by 16", lambda time: time / 16),
    # In floats, a landmark of 2 × 0.47 and a horizon of 3 × 0.47 fall short of 5 × 0.47.
    on_times("time-scale", "are multiplied by 0.47", lambda time: time * 47 / 100),
    on_times("time-scale", "are multiplied by 1024", lambda time: time * 1024),
    on_times("time-scale", "are tiny", lambda time: time / 10**12),
    on_times("time-scale", "are huge", lambda time: time * 10**12),
    on_times("time-scale", "are late and close together", lambda time: time + 10**9),
    Probe("time-scale", "the times are an array of integers", with_whole_times, may_refuse=True),
)
WEIGHTS = (
    on_weights("divided by 8", 1 / 8),
    on_weights("tiny", 2.0**-50),
    on_weights("huge", 2.0**50),
    Probe("weight-scale", "a row of weight 0 is added", with_weightless_row),
)
CAUSES = (
    Probe("cause-labels", "the target cause is called 2, and the other 1", with_causes_swapped),
    Probe("cause-labels", "one competing event is called cause 3", with_third_cause),
)
HORIZON_ORDERS = (
    Probe(
        "horizon-order",
        "the first horizon is moved to the end",
        lambda x: x.take_horizons([*range(1, len(x.horizons)), 0]),
        may_refuse=True,
    ),
)
