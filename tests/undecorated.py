"""Copies the project to a folder, with `f = property(f)` for `@property`, which mutmut would skip."""

import ast
import shutil
import sys
from pathlib import Path


def undecorated(source):
    lines = source.split("\n")
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda function: -function.lineno):
        name, decorator = function.name, " ".join(map(ast.unparse, function.decorator_list))
        if decorator in ("property", "cached_property"):
            lines.insert(function.end_lineno, " " * function.col_offset + f"{name} = {decorator}({name})")
            del lines[function.decorator_list[0].lineno - 1]
    return "\n".join(lines)


if __name__ == "__main__":
    (copy,) = map(Path, sys.argv[1:])
    for folder in "src", "tests", "exercises":
        shutil.copytree(folder, copy / folder)
    shutil.copy("pyproject.toml", copy)
    for file in (copy / "src").rglob("*.py"):
        file.write_text(undecorated(file.read_text("utf-8")), "utf-8")
