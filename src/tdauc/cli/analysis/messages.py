"""Says where an error is in the user's terms: flags, columns and the lines of their file."""

from collections.abc import Iterator
from contextlib import contextmanager

from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.wording import flag
from tdauc.errors import InputError
from tdauc.files.sheet import listed

# Arguments whose flag has another name.
FLAGS = {
    "weighting": "integrate",
    "replicates": "bootstrap",
    "horizon": "figure_at",
    "risk": "score",
    "start": "range",
    "stop": "range",
} | dict.fromkeys(("covariates", "sample", "score_groups", "control"), "censoring")


@contextmanager
def in_users_terms(inputs: Inputs) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.problem, _place(error, inputs)) from None


def _place(error: InputError, inputs: Inputs) -> str | None:
    origin = inputs.origins.get(error.argument or "")
    if origin is None or not origin.columns or (error.row is None and error.argument in FLAGS):
        name = FLAGS.get(error.argument or "", error.argument)
        return flag(name, inputs.arguments) if name and name in inputs.arguments else name
    file, table, columns = origin
    row = "" if error.row is None else f"{table.place(error.row)}, "
    return f"{file}: {row}column{'s' if len(columns) > 1 else ''} {listed(columns)}"
