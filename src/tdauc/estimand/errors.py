"""The two errors that tdauc raises.

A message puts a Python option in backticks, as in `boundary="inclusive"`, so that the command line can
respell it as a flag.
"""


class InputError(ValueError):
    """The input cannot be used.

    Attributes:
        problem: What is wrong and what to do about it.
        argument: The argument at fault, if there is one.
        row: The first offending row of that argument, counting from 0.
    """

    def __init__(self, problem: str, argument: str | None = None, row: int | None = None) -> None:
        self.problem = problem
        self.argument = argument
        self.row = row
        place = argument if row is None else f"{argument}, row {row} (counting from 0)"
        super().__init__(f"{place}: {problem}" if place else problem)


class UndefinedError(ValueError):
    """The input is valid, but the quantity asked for does not exist."""
