"""The two errors that tdauc raises. Each takes a code of `tdauc.messages` with its values, or a `Message`."""

from typing import Any

from tdauc.messages import LONGEST, Message
from tdauc.numeric import abridged


class InputError(ValueError):
    """The input cannot be used.

    Attributes:
        problem: What is wrong and what to do about it. Its `code` names the kind of fault.
        argument: The argument at fault, if there is one.
        row: The first offending row of that argument, counting from 0.
    """

    def __init__(
        self, code: str, /, argument: str | None = None, row: int | None = None, **values: Any
    ) -> None:
        self.problem = code if isinstance(code, Message) else Message(code, **values)
        self.argument, self.row = argument, row
        super().__init__(self.problem)

    def __str__(self) -> str:
        place = self.argument if self.row is None else f"{self.argument}, row {self.row} (counting from 0)"
        return abridged(f"{place}: {self.problem}" if place else str(self.problem), LONGEST)


class UndefinedError(ValueError):
    """The input is valid, but the quantity asked for does not exist.

    Attributes:
        problem: Why, and what would work. Its `code` names the kind of reason.
    """

    def __init__(self, code: str, /, **values: Any) -> None:
        self.problem = code if isinstance(code, Message) else Message(code, **values)
        super().__init__(self.problem)
