"""Says the library's messages in the user's terms: flags, columns and the lines of their file."""

import argparse
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from tdauc.cli.analysis.inputs import Inputs
from tdauc.errors import InputError, UndefinedError
from tdauc.files.sheet import listed
from tdauc.inputs.reader import MISSING

# Arguments whose flag has another name.
FLAGS = {
    "weighting": "integrate",
    "replicates": "bootstrap",
    "horizon": "figure_at",
    "risk": "score",
    "start": "range",
    "stop": "range",
} | dict.fromkeys(("covariates", "sample", "score_groups", "control"), "censoring")
PHRASES = {
    "Use the result's bootstrap method.": "Use --bootstrap N.",
    "until you ask for them.": "until you ask with --standard-errors.",
    "negate it.": "add --negate COL.",
    "p, pass 1 − p.": "p, give them with --survival in place of --score.",
    "pass 1 − p. Otherwise": "give them with --survival in place of --score. Otherwise",
    "Give a column for each, or": "Give a column for each, as in --score COL1,COL2, or",
    "If they are times, make them floats. ": "If they are times, name them 0.0, 1.0, …. ",
    "pass a plain array, with a column a horizon.": "give the columns names that are not numbers.",
    "try a Cox censoring model on": "try --censoring cox:COL on",
    "Use KaplanMeier or Cox.": "Use km, strata or cox.",
    "Use the fast engine, which": "Leave out --exact: the fast engine",
    "use the fast engine's diagnostics.": "use --diagnostics.",
    "a horizon, a function, or one of": "a horizon, or one of",
    "must be a function, or one of": "must be one of",
    "give `strata`.": "use imputed-strata:COL.",
    ". Pass a comparison, such as outcome == the value for a case": "",
    f"nan {MISSING}": "the value is missing. Fill it in, or remove the row",
}


def respell(text: str, arguments: argparse.Namespace) -> str:
    """`censored=None` as --censored none, and likewise for every option that this command has."""

    def as_flag(match: re.Match[str]) -> str:
        name, value = match[1], match[2]
        if name not in arguments:
            return match[0]
        if value in (None, "True"):
            return flag(name)
        value = "none" if value == "None" else value.strip('"')
        return f"{flag(name)}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"

    for python, shell in PHRASES.items():
        text = text.replace(python, shell)
    return re.sub(r"`(\w+)(?:=([^`]*))?`", as_flag, text)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def in_users_terms(inputs: Inputs) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = _place(error, inputs)
        problem = respell(error.problem, inputs.arguments)
        if error.argument in ("score", "risk") and MISSING in error.problem:
            problem = problem.replace("remove the row", "use --drop-missing")
        raise InputError(f"{place}: {problem}" if place else problem) from None
    except UndefinedError as error:
        raise UndefinedError(respell(str(error), inputs.arguments)) from None


def _place(error: InputError, inputs: Inputs) -> str | None:
    origin = inputs.origins.get(error.argument or "")
    if origin is None or not origin.columns or (error.row is None and error.argument in FLAGS):
        name = FLAGS.get(error.argument or "", error.argument)
        return flag(name) if name and name in inputs.arguments else name
    file, table, columns = origin
    row = "" if error.row is None else f"{table.place(error.row)}, "
    return f"{file}: {row}column{'s' * (len(columns) > 1)} {listed(columns)}"
