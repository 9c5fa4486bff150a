"""The `tdauc` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from tdauc.estimand.errors import InputError, UndefinedError

SUBCOMMANDS = {
    "demo": "show the AUC on a real cohort that ships with tdauc",
    "auc": "compute the AUC from a table with one row a subject",
    "transition": "compute the AUC for a transition, from a table of histories",
    "crosscheck": "say what another AUC implementation computes",
    "vectors": "print test inputs with their exact answers, as JSON",
    "exercise": "list, show and mark exercises",
}
UNUSABLE_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="tdauc", description="The time-dependent AUC, exact and fast.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen subcommand is imported, which keeps start-up quick.
        if words[:1] == [name]:
            module = import_module(f"tdauc.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except (InputError, UndefinedError, OSError) as error:
        print(f"tdauc: {error}", file=sys.stderr)
        return UNUSABLE_INPUT
