"""The `tdauc` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import tdauc
from tdauc.cli.terminal import say, tolerate_any_encoding
from tdauc.cli.wording import CommandLine
from tdauc.errors import InputError, UndefinedError
from tdauc.messages import LONGEST
from tdauc.numeric import abridged

SUBCOMMANDS = {
    "demo": "show the AUC on a real cohort that ships with tdauc",
    "auc": "compute the AUC from a table with one row a subject",
    "validate": "give discrimination, calibration and net benefit of predicted risks, with a report",
    "transition": "compute the AUC for a transition, from a table of histories",
    "landmarks": "compute the AUC at several landmarks, from repeated measurements",
    "crosscheck": "say what another AUC implementation computes",
    "vectors": "print test inputs with their exact answers, as JSON",
    "exercise": "list, show and mark exercises",
}
UNUSABLE_INPUT = 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


class Once(argparse.Action):
    """Stores a flag's value, and refuses a second one, which would win in silence."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        if self in parser.given:
            raise argparse.ArgumentError(self, "is given twice, and takes only one value.")
        parser.given.add(self)
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    """Its subcommands' parsers are of this class too."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.given: set[argparse.Action] = set()
        self.register("action", None, Once)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand and return its exit status."""
    tolerate_any_encoding()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        print("tdauc: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except (OSError, ModuleNotFoundError, MemoryError) as error:
        say(f"tdauc: {'out of memory.' if isinstance(error, MemoryError) else error}", file=sys.stderr)
        return UNUSABLE_INPUT


def _run(words: list[str]) -> int:
    parser = Parser(
        prog="tdauc",
        description="The time-dependent AUC, exact and fast.",
        epilog="Begin with `tdauc demo`. Each command has its own --help.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name, summary in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        # Only the chosen subcommand is imported, which keeps start-up quick.
        if words[:1] == [name]:
            module = import_module(f"tdauc.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(words or ["--help"])
    if arguments.version:
        print("tdauc", tdauc.__version__)
        return 0
    if "run" not in arguments:
        parser.error("name a COMMAND first")
    try:
        return int(arguments.run(arguments))
    except (InputError, UndefinedError) as error:
        parts = getattr(error, "argument", None), CommandLine(arguments).say(error.problem)
        say(f"tdauc: {abridged(': '.join(filter(None, parts)), LONGEST)}", file=sys.stderr)
        return UNUSABLE_INPUT
