"""Visit everything that a result leads to, and hold each of its public names to that name's row."""

import traceback
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from math import isclose, isnan
from typing import Any

import numpy as np

from tests.quantities.truths import Truth


@dataclass
class Found:
    """Something that the public API returned. Its `kind` says how it was reached, and not its class."""

    kind: str
    value: Any
    truth: Truth
    # The true values, by public name, and whatever else its rows need.
    expected: dict = field(default_factory=dict)
    # The same thing, from the cohort with its sampling weights nudged up (1) or down (−1): see `nudging`.
    nudged: Callable | None = None
    route: str = ""

    @property
    def setting(self):
        return self.truth.setting


@dataclass(frozen=True)
class NoQuantity:
    reason: str


@dataclass(frozen=True)
class Slow:
    """A witness that runs only in the thorough settings."""

    witness: Callable


def assert_close(value, truth, tolerance=1e-10, what="the value"):
    value, truth = np.array(value, float, ndmin=1), np.array(truth, float, ndmin=1)
    agree = value.shape == truth.shape and all(
        isclose(x, y, rel_tol=tolerance, abs_tol=tolerance) or (isnan(x) and isnan(y))
        for x, y in zip(value.ravel().tolist(), truth.ravel().tolist(), strict=True)
    )
    assert agree, f"{what} is {value}, and the truth is {truth}"


class Walk:
    """A row is a function of (found, name) that asserts, and returns whatever the name leads to."""

    def __init__(self, rows):
        self.rows = rows
        self.names = set()
        self.witnessed = Counter()
        self.failures = defaultdict(list)

    def visit(self, found, route=""):
        route = f"{route}{found.route}"
        for name in dir(found.value):
            if name.startswith("_"):
                continue
            self.names.add((found.kind, name))
            row = self.rows.get(found.kind, {}).get(name)
            if isinstance(row, Slow):
                row = row.witness if found.setting.thorough else None
            if row is None or isinstance(row, NoQuantity):
                continue
            self.witnessed[found.kind, name] += 1
            try:
                for further in row(found, name) or ():
                    self.visit(further, f"{route}.{name}")
            except Exception as error:  # It is raised again by that row's test, so that one fault fails once.
                line = traceback.extract_tb(error.__traceback__)[-1].line
                self.failures[found.kind, name].append(
                    f"{found.setting}{route}.{name}: {error!r} at `{line}`"
                )
