"""A progress bar on standard error. It shows only on a terminal, and only once the work has taken a while."""

from typing import Any

PATIENCE = 0.5  # seconds


def progress(steps: Any, name: str, **options: Any) -> Any:
    """`options` are tqdm's."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # its watchdog needs a thread, and the browser has none

    return Bar(steps, desc=name, leave=False, disable=None, **{"delay": PATIENCE} | options)
