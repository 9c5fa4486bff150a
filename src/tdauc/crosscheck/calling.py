"""Calls the function under test, and remembers what it said."""

import inspect
import math
import reprlib
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input, Values
from tdauc.errors import InputError

BY_KEYWORD = ("cause", "landmark")


class Unusable(InputError):
    """The function cannot be checked any further, as when its process has died."""


class Answer(NamedTuple):
    """A value for each number asked for, None where there was none, and the error if one was raised."""

    values: Values
    error: str | None = None


def signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except ValueError:  # compiled functions need not have one
        return inspect.signature(lambda *arguments, **keywords: None)


def declared(function: Callable[..., Any], target: type[Contract]) -> tuple[str, ...]:
    """What the function's signature says that it takes."""
    names = list(signature(function).parameters)
    found = {*names, *("weights" for name in names[2:3] if "weight" in name or name == "w")}
    return tuple(extra for extra in target.may_take if extra in found & {"weights", *BY_KEYWORD})


def read_values(returned: Any, count: int) -> Values:
    """Anything that is not finite stands for "no answer"."""
    if returned is None:
        return (None,) * count
    try:
        numbers = np.asarray(returned, dtype=float).reshape(count)
    except TypeError, ValueError, OverflowError:
        wanted = "a number" if count == 1 else f"{count} numbers"
        raise TypeError(f"the function returned {reprlib.repr(returned)}, not {wanted}") from None
    return tuple(value if math.isfinite(value) else None for value in numbers.tolist())


class FunctionUnderTest:
    """The function under test.

    Attributes:
        answers: Every input tried, with its answer.
        changed: The inputs whose arrays it changed, with the name of the argument.
    """

    def __init__(self, function: Callable[..., Any], contract: Contract) -> None:
        self.function, self.contract = function, contract
        self.answers: dict[Input, Answer] = {}
        self.changed: dict[Input, str] = {}
        third = list(signature(function).parameters.values())[2:3]
        self.needs_weights = "weights" in contract.takes and any(
            p.default is p.empty and p.kind is not p.VAR_POSITIONAL for p in third
        )
        self.by_keyword = {*BY_KEYWORD, *(p.name for p in third if p.kind is p.KEYWORD_ONLY)}

    def ask(self, given: Input) -> Answer:
        if given not in self.answers:
            self.answers[given] = self.call(given)
        return self.answers[given]

    def values(self, given: Input) -> Values:
        return self.ask(given).values

    def bind(self, given: Input) -> tuple[dict[str, Any], list[Any], dict[str, Any]]:
        """Fresh arrays: all of them by name, then as positional and keyword arguments."""
        named = self.contract.arguments(given)
        if self.needs_weights:
            named.setdefault("sample_weight", [1.0] * len(given))
        arrays = {name: np.array(x) if isinstance(x, list) else x for name, x in named.items()}
        keywords = {name: x for name, x in arrays.items() if name in self.by_keyword}
        return arrays, [x for name, x in arrays.items() if name not in keywords], keywords

    def check_signature(self, given: Input) -> None:
        arrays, positional, keywords = self.bind(given)
        try:
            signature(self.function).bind(*positional, **keywords)
        except TypeError as error:
            raise InputError(
                "wrong-signature", arguments=", ".join(arrays), error=str(error), target=self.contract.target
            ) from None

    def call(self, given: Input) -> Answer:
        count = len(given.horizons) if self.contract.lists_answers else 1
        arrays, positional, keywords = self.bind(given)
        originals = {name: np.copy(array) for name, array in arrays.items()}
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                answer = Answer(read_values(self.function(*positional, **keywords), count))
        except Unusable, KeyboardInterrupt:
            raise
        except BaseException as error:  # an exit, or a panic in compiled code, is an answer like any other
            message = "".join(filter(str.isprintable, " ".join(str(error).split())))[:300]
            answer = Answer((None,) * count, f"{type(error).__name__}: {message}".removesuffix(": "))
        for name, original in originals.items():
            if not np.array_equal(arrays[name], original):
                self.changed.setdefault(given, name)
        return answer
