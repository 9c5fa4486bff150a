"""Says exactly what another AUC implementation computes.

- `check(f)` tests a function, and `assert_agrees(f)` does so in a test suite.
- `Command` makes a program in any language into such a function.
- `check_peer(name)` tests a known package.
- `reproduce(...)` lists the conventions that give a number which another tool printed for your own data.
- `vectors()` gives inputs with exact answers, and `tdauc.crosscheck.strategies` has hypothesis strategies.
"""

from importlib import import_module
from types import ModuleType

from tdauc.crosscheck.checking import assert_agrees, check
from tdauc.crosscheck.command import Command
from tdauc.crosscheck.exact_vectors import vectors
from tdauc.crosscheck.peers import PEERS, check_peer
from tdauc.crosscheck.report import Counterexample, Finding, Report
from tdauc.crosscheck.reproduction import Reproduction, reproduce
from tdauc.crosscheck.symptoms import SYMPTOMS

__all__ = [
    "PEERS",
    "SYMPTOMS",
    "Command",
    "Counterexample",
    "Finding",
    "Report",
    "Reproduction",
    "assert_agrees",
    "check",
    "check_peer",
    "reproduce",
    "vectors",
]


def __getattr__(name: str) -> ModuleType:
    if name == "strategies":  # on demand, since hypothesis is slow to import
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
