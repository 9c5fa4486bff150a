"""The command line's own words for a message."""

import argparse
import shlex

from tdauc.messages import Interface


def flag(name: str, arguments: argparse.Namespace | None = None) -> str:
    """A command may have `renamed` a flag that it shares with others."""
    return getattr(arguments, "renamed", {}).get(name) or "--" + name.replace("_", "-")


class CommandLine(Interface):
    """`censored=None` is --censored none, and likewise for every option that this command has."""

    name = "cli"

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments

    def option(self, name: str, value: str | None) -> str:
        if name not in self.arguments:
            return super().option(name, value)
        if value is None or value == "True":
            return flag(name, self.arguments)
        value = "none" if value == "None" else value.removeprefix('"').removesuffix('"')
        return f"{flag(name, self.arguments)}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
