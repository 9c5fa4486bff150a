"""The two errors that tdauc raises.

A message puts a Python option in backticks, as in `boundary="inclusive"`, so that the command line can
respell it as a flag.
"""

LONGEST = 1_000  # characters in a message, which then fits a screen


def abridged(text: str, longest: int = LONGEST) -> str:
    """The text without its middle, if it is too long. A message ends with the remedy."""
    return text if len(text) <= longest else f"{text[: longest // 2 - 2]} … {text[2 - longest // 2 :]}"


class InputError(ValueError):
    """The input cannot be used.

    Attributes:
        problem: What is wrong and what to do about it.
        argument: The argument at fault, if there is one.
        row: The first offending row of that argument, counting from 0.
    """

    def __init__(self, problem: str, argument: str | None = None, row: int | None = None) -> None:
        self.problem = abridged(problem)
        self.argument = argument
        self.row = row
        place = argument if row is None else f"{argument}, row {row} (counting from 0)"
        super().__init__(abridged(f"{place}: {problem}" if place else problem))


class UndefinedError(ValueError):
    """The input is valid, but the quantity asked for does not exist."""

    def __init__(self, reason: str) -> None:
        super().__init__(abridged(reason))
