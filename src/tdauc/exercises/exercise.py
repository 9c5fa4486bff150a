"""What every exercise has, and those whose answer is a choice or a number."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from tdauc.errors import InputError
from tdauc.exercises.markdown import listed, paragraphs
from tdauc.exercises.marking import Mark, Mistake, mark_number
from tdauc.exercises.problems import Question
from tdauc.exercises.reader import read_answer

LEVELS = {1: "first steps", 2: "standard", 3: "hard"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise(ABC):
    """One exercise. Its texts are Markdown, with no LaTeX.

    Attributes:
        id: Such as "ranking-1", or "practice-ties-7" for a practice problem.
        topic: The chapter that it belongs to.
        level: 1 for first steps, 2 for standard, 3 for hard.
        title: A short heading.
        question: The opening of `text`, without the data or the options.
        hint: A nudge, which leaves the work to the learner.
        kind: "choice", "number" or "code".
    """

    kind: ClassVar[str]
    id: str
    topic: str
    level: int
    title: str
    question: str
    hint: str

    @property
    @abstractmethod
    def text(self) -> str:
        """Everything that the learner is given."""

    @property
    @abstractmethod
    def solution(self) -> str:
        """The answer, and the way to it."""

    @abstractmethod
    def _mark(self, answer: Any) -> Mark:
        """Mark an answer, or raise an InputError if it cannot be read."""

    def check(self, answer: object) -> Mark:
        """Mark an answer: a letter, a number or its text, or a function."""
        try:
            return self._mark(answer)
        except InputError as error:
            return Mark("unreadable", str(error))

    def __repr__(self) -> str:
        return paragraphs(f"## {self.id}: {self.title} ({LEVELS[self.level]})", self.text)

    _repr_markdown_ = __repr__


class Option(NamedTuple):
    """One of the answers on offer, and why it is or is not right."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True, kw_only=True, repr=False)
class Choice(Exercise):
    """A multiple-choice question. `options` maps each letter to its option."""

    kind = "choice"
    options: Mapping[str, Option]

    @property
    def answer(self) -> str:
        (letter,) = (letter for letter, option in self.options.items() if option.right)
        return letter

    @property
    def text(self) -> str:
        options = [f"- ({letter}) {option.text}" for letter, option in self.options.items()]
        return paragraphs(self.question, "\n".join(options))

    @property
    def solution(self) -> str:
        right = self.options[self.answer]
        others = [f"- Not ({letter}). {o.why}" for letter, o in self.options.items() if not o.right]
        return paragraphs(f"({self.answer}) {right.text}", right.why, "\n".join(others))

    def _mark(self, answer: object) -> Mark:
        option = self.options.get(str(answer).strip().strip("().").lower())
        if option is None:
            raise InputError("answer-is-a-letter", letters=listed(self.options))
        return Mark.of(option.right, option.why)


@dataclass(frozen=True, kw_only=True, repr=False)
class Numerical(Exercise):
    """A question whose answer is a number.

    Attributes:
        problem: The data, from which the answer and the mistakes are computed.
        traps: The names of the mistakes that the data were chosen to expose.
        moral: What to take away.
    """

    kind = "number"
    problem: Question
    traps: Sequence[str]
    moral: str = ""

    @property
    def text(self) -> str:
        return paragraphs(self.question, self.problem.statement())

    @property
    def solution(self) -> str:
        return paragraphs(self.problem.working(), self.moral)

    def mistakes(self) -> Iterator[Mistake]:
        """The known mistakes. The traps come first, so that the rest are seldom computed."""
        yield from filter(None, map(self.problem.mistake, self.traps))
        yield from (mistake for mistake in self.problem.mistakes if mistake.name not in self.traps)

    def _mark(self, answer: object) -> Mark:
        typed = " ".join(str(answer).split())
        mark = mark_number(typed, read_answer(typed), self.problem.answer, self.mistakes())
        return Mark.of(True, self.moral) if mark else mark
