"""Finds an exercise by its id."""

import re
from difflib import get_close_matches

from tdauc.errors import InputError
from tdauc.exercises.chapters import TOPICS, chapter
from tdauc.exercises.exercise import Exercise
from tdauc.exercises.marking import Mark
from tdauc.exercises.sheets import practice

PRACTICE_ID = re.compile(r"practice-([a-z]+)-([0-9]{1,18})")


def list_exercises(topic: str | None = None) -> list[Exercise]:
    """The exercises of one topic, or of the whole course, in order."""
    return [
        exercise for name in (TOPICS if topic is None else [topic]) for exercise in chapter(name).exercises
    ]


def get(id: str) -> Exercise:
    """The exercise or practice problem with this id."""
    wanted = str(id).strip().lower()
    if match := PRACTICE_ID.fullmatch(wanted):
        return practice(match[1], int(match[2]))
    course = {exercise.id: exercise for exercise in list_exercises()}
    if wanted not in course:
        (nearest,) = get_close_matches(wanted, course, n=1) or ["ranking-1"]
        raise InputError("no-such-exercise", id=id, nearest=nearest)
    return course[wanted]


def hint(id: str) -> str:
    """An exercise's hint."""
    return get(id).hint


def solution(id: str) -> str:
    """An exercise's worked solution, in Markdown."""
    return get(id).solution


def check(id: str, answer: object) -> Mark:
    """Mark an answer: a letter, a number, text such as "5/6" or "83%", or a function.

    An answer that cannot be read gives a mark that says so. Only an unknown id raises an InputError.
    """
    return get(id).check(answer)
