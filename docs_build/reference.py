"""The reference pages' content, read from the package so that it cannot go stale."""

import inspect
import io
import json
import os
import pkgutil
import re
import textwrap
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest import mock

from tdauc import cli
from tdauc.exercises.markdown import listed, paragraphs

__all__ = ["api", "commands", "constant", "new_measure", "source"]


def constant(name: str) -> str:
    """A number that the package defines, such as "results.concerns:FEW"."""
    return f"{pkgutil.resolve_name(f'tdauc.{name}'):,}"


def source(*names: str, package: str = "tdauc.engines.exact") -> str:
    """The package's own code, for names such as "pairs:phi"."""
    code = [textwrap.dedent(inspect.getsource(pkgutil.resolve_name(f"{package}.{n}"))) for n in names]
    files = listed(dict.fromkeys(f"{name.split(':')[0].replace('.', '/')}.py" for name in names))
    title = "/".join([*package.split(".")[1:], files])
    return f'```python title="{title}"\n' + "\n\n".join(code) + "```"


def new_measure() -> str:
    """The files of the measure that the contributing page adds."""
    folder = Path(__file__).parent / "new_measure"
    paths = sorted(folder.rglob("*.py"), key=lambda path: len(path.parts))
    return paragraphs(
        *(f'```python title="{p.relative_to(folder).as_posix()}"\n{p.read_text()}```' for p in paths)
    )


def api(module: str, *names: str, **options: object) -> str:
    """mkdocstrings' entries for these names, or for all of the module's with its functions first.

    Classes that are named one by one are results, which nobody constructs, so their arguments are not shown.
    """
    owner, entries = pkgutil.resolve_name(module), []
    for name in names or sorted(owner.__all__, key=lambda name: name[0].isupper()):
        if callable(member := getattr(owner, name)):
            # An estimator is a bound method, and is shown under the name by which it is called.
            shown = {"heading": name, "toc_label": name, "merge_init_into_class": not names} | options
            entries.append(f"::: {member.__module__}.{member.__qualname__}\n    options: {json.dumps(shown)}")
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
