"""What every numerical problem offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from tdauc import departures
from tdauc.exercises.marking import Mistake
from tdauc.numeric import fraction

# Subjects are lettered. G is left out, as it names the censoring curve.
NAMES = "ABCDEFHIJKLMNOPQRSTUVWXYZ"


class Question(ABC):
    """Some data and a quantity to find. The answer is never stored: the exact engine computes it."""

    @abstractmethod
    def statement(self) -> str:
        """The data and the request, in Markdown."""

    @abstractmethod
    def solve(self) -> Fraction: ...

    @abstractmethod
    def working(self) -> str:
        """The way to the answer, in Markdown."""

    def catalogued(self) -> departures.Problem | None:
        """The same problem as the catalogue of departures states it, if it can."""
        return None

    def other_mistakes(self) -> Iterable[Mistake]:
        """The mistakes that the catalogue cannot express."""
        return ()

    @cached_property
    def answer(self) -> Fraction:
        return self.solve()

    @cached_property
    def _other_mistakes(self) -> dict[str, Mistake]:
        return {mistake.name: mistake for mistake in self.other_mistakes()}

    def mistake(self, name: str) -> Mistake | None:
        """Where one named mistake leads, or None if it leads to no number."""
        if name in self._other_mistakes:
            return self._other_mistakes[name]
        problem = self.catalogued()
        if problem is None or name not in departures.CATALOGUE:
            return None
        value = departures.evaluate(problem, name)
        return None if value is None else departure(name, value)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Every known mistake that changes the answer."""
        problem = self.catalogued()
        found = {} if problem is None else departures.mistakes(problem)
        catalogued = [departure(entry.name, value) for (entry,), value in found.items()]
        return [made for made in [*self._other_mistakes.values(), *catalogued] if made.value != self.answer]


def departure(name: str, value: Fraction) -> Mistake:
    """A mistake that takes its explanation from the catalogue."""
    return Mistake(name, value, departures.CATALOGUE[name].clause)


def fractions(values: Iterable[float | Fraction]) -> list[Fraction]:
    """Each number as the decimal that it is written as."""
    return [fraction(value) for value in values]


def letters(subjects: Sequence[object]) -> str:
    return NAMES[: len(subjects)]
