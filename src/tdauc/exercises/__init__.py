"""A course of exercises that explain a wrong answer.

Examples:
    >>> from tdauc import exercises
    >>> exercises.check("ranking-1", "1")
    Not right. 1 is what you get if a tie counts as a win.
    >>> exercises.check("ranking-1", "75%").status
    'right'
"""

from tdauc.exercises.chapters import TOPICS, Chapter, chapter
from tdauc.exercises.exercise import LEVELS, Exercise
from tdauc.exercises.lookup import check, get, hint, solution
from tdauc.exercises.lookup import list_exercises as list
from tdauc.exercises.marking import Mark
from tdauc.exercises.sheets import practice, sheet

__all__ = [
    "LEVELS",
    "TOPICS",
    "Chapter",
    "Exercise",
    "Mark",
    "chapter",
    "check",
    "get",
    "hint",
    "list",
    "practice",
    "sheet",
    "solution",
]
