"""Marks, and the marking of a number."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from tdauc.exercises.reader import Typed
from tdauc.exercises.rounding import roundings

FIGURES = 2
NEAR = Fraction(1, 100)
FLOAT_NOISE = Fraction(1, 10**12)  # in the last digits of a value that was worked out in floating point


@dataclass(frozen=True, repr=False)
class Mark:
    """The verdict on an answer. It is true only if the answer is right.

    Attributes:
        status: "right", "wrong", "imprecise" (more digits are needed) or "unreadable".
        message: What to tell the learner, as plain text. It never holds the right answer to a question.
    """

    status: Literal["right", "wrong", "imprecise", "unreadable"]
    message: str

    @classmethod
    def of(cls, right: bool, why: str = "") -> Mark:
        return cls("right", f"Right. {why}".strip()) if right else cls("wrong", f"Not right. {why}")

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return self.message


class Mistake(NamedTuple):
    """A known way to go wrong.

    Attributes:
        name: Its name, which is the departure's if the catalogue has it.
        value: The number that it gives.
        cause: Completes the sentence "That is what you get if …".
    """

    name: str
    value: Fraction
    cause: str


def stands_for(number: Typed, value: Fraction, figures: int) -> bool:
    """Whether the number is the value, or the value rounded to at least so many significant figures."""
    if abs(number.value - value) <= FLOAT_NOISE * abs(value):
        return True
    # Trying fewer figures than were typed forgives padding with zeros, as in 0.830 for 0.83.
    typed = range(figures, (number.figures or 0) + 1)
    return any(number.value in roundings(value, count) for count in typed)


def mark_number(typed: str, number: Typed, answer: Fraction, mistakes: Iterable[Mistake]) -> Mark:
    """Mark a number. A wrong one is put down to the first of the mistakes that gives it."""
    if stands_for(number, answer, FIGURES):
        return Mark.of(True)
    too_coarse = stands_for(number, answer, 1)
    more_digits = f"give a fraction, or at least {FIGURES} significant figures."
    for mistake in mistakes:
        if stands_for(number, mistake.value, FIGURES):
            rounded = f" If you rounded, more digits are needed: {more_digits}" if too_coarse else ""
            return Mark.of(False, f"{typed} is what you get if {mistake.cause}.{rounded}")
    if too_coarse:
        return Mark("imprecise", f"More digits are needed: {more_digits}")
    if answer <= 1 < number.value <= 100 and (number.figures or 0) >= FIGURES:
        return Mark.of(False, f"If {typed} is a percentage, add the % sign.")
    if abs(number.value - answer) <= NEAR * abs(answer):
        return Mark(
            "wrong", "Not right, but near. Keep fractions until the last step, then round to nearest."
        )
    return Mark("wrong", f"Not right, and {typed} is not one of the usual slips. Try the hint.")
