"""Spreads large pieces of work over the cores. numpy lets go of the GIL while it runs."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")

WORTH_A_THREAD = 50_000  # subjects
MOST_THREADS = 2  # each needs its own working arrays, and more would pass 150 bytes a subject


def map_in_threads(function: Callable[[_Item], _Answer], items: Sequence[_Item], size: int) -> list[_Answer]:
    if size < WORTH_A_THREAD or len(items) < 2 or sys.platform == "emscripten":
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(MOST_THREADS, os.cpu_count() or 1)) as pool:
        return list(pool.map(function, items))
