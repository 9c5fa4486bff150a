"""The two engines, which hold arithmetic only. Each is a package, and both have modules of the same names."""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from tdauc.numeric import Number

HEAVIEST = 5  # how many subjects count as "the heaviest few"


class WeightSummary(NamedTuple):
    smallest_g: Number
    largest_weight: Number
    heaviest_share: Number
    effective_cases: Number
    effective_controls: Number


@cache
def module(path: str) -> Any:
    """A module of an engine, such as "fast.measures.brier". It loads on first use, and has no default."""
    return import_module(f"{__name__}.{path}")


class Engine:
    """An engine's modules as attributes: `FAST.roc` is `tdauc.engines.fast.roc`."""

    def __init__(self, name: str, instant_work: int) -> None:
        self.name = name
        self.instant_work = instant_work  # subjects × horizons whose standard errors are quick to print

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := module(f"{self.name}.{name}"))
        return found


EXACT, FAST = Engine("exact", 1_000), Engine("fast", 100_000_000)
