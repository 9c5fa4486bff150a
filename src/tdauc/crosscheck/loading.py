"""Finds the function that the command line names."""

import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from tdauc.errors import InputError


def load_function(reference: str) -> Callable[..., Any]:
    """Run FILE.py or import MODULE, as Python would from the current folder, and take its FUNCTION."""
    source, _, name = reference.rpartition(":")
    if not source or not name:
        raise InputError("no-function-named", reference=reference)
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise InputError("no-python-file", source=source)
    sys.path.insert(0, str(Path(source).resolve().parent if is_file else Path.cwd()))
    try:
        names = runpy.run_path(source) if is_file else vars(import_module(source))
    except (Exception, SystemExit) as error:
        raise InputError(
            "module-not-loaded", source=source, kind=type(error).__name__, error=str(error)
        ) from None
    function = names.get(name)
    if not callable(function):
        found = [key for key, value in names.items() if callable(value) and not key.startswith("_")]
        raise InputError("no-such-function", source=source, name=name, names=", ".join(found[:20]) or "none")
    return function  # type: ignore[no-any-return]
