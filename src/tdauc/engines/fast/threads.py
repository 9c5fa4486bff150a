"""Spreads large pieces of work over two cores. numpy lets go of the GIL while it runs."""

import sys
import threading
from collections.abc import Callable, Sequence

WORTH_A_THREAD = 50_000  # subjects
_NAME = "tdauc"
THREADS = 2  # each needs its own working arrays, and more would pass 150 bytes a subject


def map_in_threads[Item, Answer](
    function: Callable[[Item], Answer], items: Sequence[Item], size: int
) -> list[Answer]:
    """`function` of each item, where `size` subjects are involved. Work that is already shared stays put."""
    already_shared = threading.current_thread().name.startswith(_NAME)
    if size < WORTH_A_THREAD or len(items) < 2 or already_shared or sys.platform == "emscripten":
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(THREADS, _NAME) as pool:
        return list(pool.map(function, items))
