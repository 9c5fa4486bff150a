"""Runs an example as a prompt would: the value of each expression is shown."""

import ast
import io
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import tdauc

FILENAME = "<example>"
LONGEST_OUTPUT = 20_000  # characters


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__", "tdauc": tdauc}


def execute(code: str, namespace: dict[str, Any]) -> tuple[str, BaseException | None]:
    """What the code printed, and the error that stopped it."""
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        try:
            for statement in ast.parse(code, FILENAME).body:
                if isinstance(statement, ast.Expr):
                    exec(compile(ast.Interactive([statement]), FILENAME, "single"), namespace)
                else:
                    exec(compile(ast.Module([statement], []), FILENAME, "exec"), namespace)
        except (Exception, SystemExit) as error:
            return printed.getvalue(), error
    return printed.getvalue(), None


def named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def located(error: BaseException) -> str:
    """The error, with the last line of the reader's own code that led to it."""
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILENAME
    ]
    return named(error) + (f" (line {lines[-1]})" if lines else "")


def run(earlier: list[str], code: str) -> dict[str, Any]:
    """Run an example after the page's earlier ones, afresh, so that the order of clicks does not matter."""
    namespace = new_namespace()
    for source in earlier:
        execute(source, namespace)
    output, error = execute(code, namespace)
    if len(output) > LONGEST_OUTPUT:
        output = f"{output[:LONGEST_OUTPUT]}\n… and {len(output) - LONGEST_OUTPUT:,} more characters\n"
    return {"output": output + (located(error) if error else ""), "failed": error is not None}
