"""Reduces an input that shows a fault to one from which nothing more can be taken."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input

STARTS = 4
SMALL_ENOUGH = 4
PAIRS_UP_TO = 10


def fewer_rows(given: Input) -> Iterator[Input]:
    """The input without a half, then without a quarter, and so on down to single rows, then pairs of rows."""
    rows = range(len(given))
    width = len(given) // 2
    while width:
        for start in range(0, len(given), width):
            yield given.take(i for i in rows if not start <= i < start + width)
        width //= 2
    if SMALL_ENOUGH < len(given) <= PAIRS_UP_TO:
        yield from map(given.take, combinations(rows, len(given) - 2))


def simpler(contract: Contract, given: Input) -> Iterator[Input]:
    yield from fewer_rows(given)
    yield from contract.simpler(given)
    yield given.rescored(contract.plain_score)
    yield given.sorted_by(lambda i: (given.time[i], -given.status[i]))


def shrink(contract: Contract, given: Input, shows: Callable[[Input], bool]) -> Input:
    seen = {given}
    while True:
        for candidate in simpler(contract, given):
            if candidate not in seen and contract.admits(candidate) and shows(candidate):
                seen.add(given := candidate)
                break
        else:
            return given


def smallest(contract: Contract, inputs: Iterable[Input], shows: Callable[[Input], bool]) -> Input | None:
    """Shrink the first few inputs that show the fault, shortest first, and keep the best outcome."""
    shrunk = []
    for start in islice(filter(shows, sorted(inputs, key=len)), STARTS):
        shrunk.append(shrink(contract, start, shows))
        if len(shrunk[-1]) <= SMALL_ENOUGH:
            break
    return min(shrunk, key=len, default=None)
