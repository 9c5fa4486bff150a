"""States what an error or a note must carry: its code, its place and its values."""

from typing import Any, NamedTuple

import pytest

import tdauc
from tdauc.numeric import show


class Problem(NamedTuple):
    code: str
    argument: str | None
    row: int | None
    values: dict[str, Any]


def problem(code, argument=None, row=None, **values):
    return Problem(code, argument, row, values)


def assert_says(message, expected):
    """Values are compared as their owner would type them, so that 0.5 is ½ and NaN is NaN."""
    if isinstance(expected, Problem):
        assert message.code == expected.code
        for name, value in expected.values.items():
            assert_says(message.values[name], value)
    elif isinstance(expected, list):
        for pair in zip(message, expected, strict=True):
            assert_says(*pair)
    else:
        assert show(message) == show(expected)


def assert_refused(expected, call, /, *arguments, **options):
    with pytest.raises((tdauc.InputError, tdauc.UndefinedError)) as caught:
        call(*arguments, **options)
    error = caught.value
    assert_says(error.problem, expected)
    assert (getattr(error, "argument", None), getattr(error, "row", None)) == expected[1:3]


def table(rows):
    """A test for each (question, problem)."""
    return pytest.mark.parametrize(("question", "expected"), rows, ids=[row[1].code for row in rows])
