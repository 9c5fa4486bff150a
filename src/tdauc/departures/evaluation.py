"""The value of a problem under any departure, or any combination of them."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from tdauc.departures.calculation import Calculation
from tdauc.departures.catalogue import CATALOGUE
from tdauc.departures.departure import Departure
from tdauc.departures.examples import EXAMPLES
from tdauc.departures.problems import Integral, Problem
from tdauc.departures.steps import Recipe
from tdauc.errors import InputError
from tdauc.numeric import fraction

Combination = tuple[Departure, ...]


def find(departure: str | Departure) -> Departure:
    """The catalogue's entry of that name."""
    if isinstance(departure, Departure):
        return departure
    if departure not in CATALOGUE:
        nearest = get_close_matches(departure, CATALOGUE, n=1, cutoff=0)[0]
        raise InputError("no-such-departure", name=departure, nearest=nearest)
    return CATALOGUE[departure]


def compatible(departures: Iterable[Departure]) -> bool:
    """Whether they all replace different steps."""
    steps = [step for departure in departures for step in departure.steps]
    return len(steps) == len(set(steps))


def recipe(departures: Iterable[str | Departure]) -> Recipe:
    found = [find(departure) for departure in departures]
    if not compatible(found):
        names = " and ".join(departure.name for departure in found)
        raise InputError("departures-clash", names=names)
    return Recipe(**{step: how for departure in found for step, how in departure.steps.items()})


def evaluate(problem: Problem, *departures: str | Departure) -> Any:
    """The exact answer to a problem under some departures; with none, the right answer.

    Returns:
        A `Fraction`, or None where the answer is undefined. `Horizons` gives a tuple of those.

    Examples:
        >>> from tdauc.departures import Pairs
        >>> ties = Pairs(cases=[0.7, 0.5], controls=[0.7, 0.4])
        >>> print(evaluate(ties), evaluate(ties, "ties-win"), evaluate(ties, "ties-win", "survival-as-risk"))
        5/8 3/4 1/4
    """
    for departure in map(find, departures):
        if departure.targets == (Integral.target,) and not isinstance(problem, Integral):
            raise InputError("departure-needs-cohort", name=departure.name)
    return Calculation(recipe(departures), fraction).answer(problem)


def in_floats(departures: Iterable[Departure]) -> Calculation:
    """The same calculation in floats, for screening. Integers stay whole, to keep their order."""
    return Calculation(recipe(departures), lambda value: value if isinstance(value, int) else float(value))


def combine(departures: Sequence[Departure], at_most: int) -> Iterator[Combination]:
    """Every compatible choice of up to `at_most` of the departures, the empty one first."""
    for size in range(at_most + 1):
        yield from filter(compatible, combinations(departures, size))


def mistakes(problem: Problem, at_most: int = 1) -> dict[Combination, Any]:
    """The other answers that someone working by hand might reach, each under the departures that give it.

    Single departures come first, and commoner ones before rarer ones. Two entries may share a value. A
    combination is listed only if each of its members changes the answer.

    Examples:
        >>> from tdauc.departures import Pairs
        >>> for (departure,), value in mistakes(Pairs([0.7, 0.5], [0.7, 0.4])).items():
        ...     print(value, "if", departure.clause.split(",")[0])
        3/4 if a tie counts as a win
        1/2 if a tie counts as a loss
        2/3 if tied pairs are left out
        3/8 if a lower score is taken for a higher risk
    """
    plausible = [entry for entry in CATALOGUE.values() if entry.on_paper and problem.target in entry.targets]
    values = {choice: evaluate(problem, *choice) for choice in combine(plausible, at_most)}
    return {
        choice: value
        for choice, value in values.items()
        if choice
        and value not in (None, values[()])
        and all(value != values[fewer] for fewer in combinations(choice, len(choice) - 1))
        # Falling back on a stock number is no mistake of method where the answer exists.
        and not (values[()] is not None and any("when_undefined" in entry.steps for entry in choice))
    }


def example(departure: str | Departure) -> Problem:
    """A small problem on which the departure changes the answer, from one number to another if it can.

    Examples:
        >>> problem = example("g-at-event")
        >>> print(evaluate(problem), evaluate(problem, "g-at-event"))
        2/5 1/2
    """
    entry = find(departure)
    answers = [
        (problem, evaluate(problem), evaluate(problem, entry))
        for problem in EXAMPLES
        if problem.target in entry.targets
    ]
    showing = [(problem, None in (right, other)) for problem, right, other in answers if right != other]
    return min(showing, key=lambda shown: shown[1])[0]
