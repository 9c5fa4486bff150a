"""Loads the course: one TOML file for each topic."""

import tomllib
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from tdauc.errors import InputError
from tdauc.exercises.coding import Coding
from tdauc.exercises.exercise import Choice, Exercise, Numerical, Option
from tdauc.exercises.markdown import listed
from tdauc.exercises.problems import KINDS

TOPICS = ("ranking", "censoring", "ties", "competing", "transitions", "integration", "uncertainty", "limits")
# A wheel carries the course inside this package; a checkout has it at the top.
PACKAGE = Path(__file__).resolve().parent
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[2] / "exercises"


class Chapter(NamedTuple):
    """A topic's title, the rules that its exercises need (in Markdown), and those exercises."""

    title: str
    primer: str
    exercises: tuple[Exercise, ...]


@cache
def chapter(topic: str) -> Chapter:
    """The chapter on one of the `TOPICS`."""
    if topic not in TOPICS:
        raise InputError("no-such-topic", topic=topic, names=listed(TOPICS))
    data = tomllib.loads((COURSE / f"{topic}.toml").read_text(encoding="utf-8"))
    exercises = tuple(_exercise(topic=topic, **_unwrapped(entry)) for entry in data["exercise"])
    return Chapter(data["title"], data["primer"].strip(), exercises)


def _exercise(**fields: Any) -> Exercise:
    if "option" in fields:
        options = (Option(**_unwrapped(entry)) for entry in fields.pop("option"))
        return Choice(options=dict(zip(ascii_lowercase, options, strict=False)), **fields)
    if "opening" in fields:
        return Coding(**fields)
    data = fields.pop("problem")
    return Numerical(problem=KINDS[data.pop("kind")](**data), **fields)


def _unwrapped(entry: dict[str, Any]) -> dict[str, Any]:
    """The entry with each piece of prose on one line, for whoever shows it to wrap."""
    return entry | {key: " ".join(entry[key].split()) for key in entry.keys() & {"question", "why"}}
