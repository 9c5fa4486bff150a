"""The reference pages' content, read from the package so that it cannot go stale."""

import inspect
import io
import os
import pkgutil
import re
import textwrap
from contextlib import redirect_stdout, suppress
from unittest import mock

from tdauc import cli
from tdauc.exercises.markdown import listed, paragraphs

__all__ = ["api", "commands", "constant", "source"]


def constant(name: str) -> str:
    """A number that the package defines, such as "results.concerns:FEW"."""
    return f"{pkgutil.resolve_name(f'tdauc.{name}'):,}"


def source(*names: str) -> str:
    """The exact engine's own code, for names such as "pairs:phi"."""
    code = [
        textwrap.dedent(inspect.getsource(pkgutil.resolve_name(f"tdauc.engines.exact.{n}"))) for n in names
    ]
    files = listed(dict.fromkeys(f"{name.split(':')[0]}.py" for name in names))
    return f'```python title="engines/exact/{files}"\n' + "\n\n".join(code) + "```"


def api(module: str, *names: str, prefix: str | None = None, members: list[str] | None = None) -> str:
    """mkdocstrings' entry for each name, or for all of the module's, under the name by which it is called."""
    owner, entries = pkgutil.resolve_name(module), []
    for name in names or owner.__all__:
        if callable(member := getattr(owner, name)):
            heading = f"{module}.{name}" if prefix is None else prefix + name
            options = f"    options:\n      heading: {heading}\n      toc_label: {name}"
            if members:
                options += f"\n      inherited_members: true\n      members: {members}"
            entries.append(f"::: {member.__module__}.{member.__qualname__}\n{options}")
    return paragraphs(*entries)


def _help(*words: str) -> str:
    with (
        mock.patch.dict(os.environ, COLUMNS="88"),
        redirect_stdout(io.StringIO()) as text,
        suppress(SystemExit),
    ):
        cli.main([*words, "--help"])
    return text.getvalue()


def commands() -> str:
    """Every subcommand's help, and that of its own subcommands."""
    sections = []
    for name in cli.SUBCOMMANDS:
        text = _help(name)
        nested = re.findall(r"^    (\w+)(?:  |$)", text, re.M)
        helps = [text, *(_help(name, action) for action in nested)]
        sections += [f"## tdauc {name}", *(f"```text\n{text}```" for text in helps)]
    return paragraphs(*sections)
