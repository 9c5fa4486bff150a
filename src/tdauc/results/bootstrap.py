"""The bootstrap: resamples subjects and repeats the whole estimation."""

from typing import Any

import numpy as np
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from tqdm import tqdm

from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import Array
from tdauc.estimand.reader import read_rng
from tdauc.results import wording
from tdauc.results.display import Displayed, Summary, Table, shown_rows, with_uncertainty
from tdauc.results.estimates import Estimates, shaped
from tdauc.results.intervals import Interval, read_level

BATCH = 25  # replicates that go to a worker together


class _Progress(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # its watchdog needs a thread, and the browser has none


def _replicates(result: Estimates, seeds: Array) -> Array:
    size = result._request.cohort.size
    values = np.full((len(seeds), len(result._values)), np.nan)
    for row, seed in zip(values, seeds, strict=True):
        try:
            row[:] = result._refitted(np.random.default_rng(seed).integers(size, size=size))._values
        except InputError:  # its Cox model cannot be fitted, so it counts as undefined
            continue
    return values


class Bootstrap(Displayed):
    """A result's replicates, and what they say about its uncertainty."""

    def __init__(self, result: Estimates, replicates: int, rng: Any, n_jobs: int | None) -> None:
        if not isinstance(replicates, int | np.integer) or replicates < 2:
            raise InputError(f"{replicates!r} is not a whole number of at least 2.", "replicates")
        if n_jobs is not None and (not isinstance(n_jobs, int | np.integer) or n_jobs == 0):
            raise InputError(
                f"{n_jobs!r} is not a number of workers. Give 1 or more, or -1 for all.", "n_jobs"
            )
        # A seed for each replicate makes the answer independent of how they are shared out.
        seeds = read_rng(rng).integers(2**63, size=replicates, dtype=np.int64)
        batches = np.split(seeds, range(BATCH, replicates, BATCH))
        done = []
        with _Progress(total=replicates, desc="Bootstrap", leave=False, disable=None) as progress:
            # The multiprocessing backend hands over nothing until it has everything.
            streams = get_active_backend()[0].supports_return_generator
            workers = Parallel(n_jobs, return_as="generator" if streams else "list")
            for values in workers(delayed(_replicates)(result, batch) for batch in batches):
                done.append(values)
                progress.update(len(values))
        self._result, self._values = result, np.concatenate(done)

    def _over_defined(self, statistic: Any) -> Array:
        columns = (column[~np.isnan(column)] for column in self._values.T)
        return np.array([statistic(column) if len(column) > 1 else np.nan for column in columns])

    @property
    def estimate(self) -> Any:
        """The estimate on the cohort itself."""
        return self._result.estimate

    @property
    def replicates(self) -> Any:
        """The estimates, with a row a replicate and a column a horizon, and NaN where undefined."""
        return shaped(self._values[:, 0] if self._result._single else self._values, single=False)

    @property
    def undefined(self) -> Any:
        """How many replicates had no estimate. The standard error and the interval rest on the others."""
        return shaped(np.isnan(self._values).sum(axis=0), self._result._single)

    @property
    def standard_error(self) -> Any:
        """The standard deviation of the replicates."""
        return shaped(self._over_defined(lambda column: column.std(ddof=1)), self._result._single)

    def confidence_interval(self, level: float = 0.95) -> Interval:
        """The percentile interval, `low, high`."""
        tail = (1 - read_level(level)) / 2
        limits = (self._over_defined(lambda column, q=q: np.quantile(column, q)) for q in (tail, 1 - tail))
        return Interval(*(shaped(limit, self._result._single) for limit in limits))

    def summary(self) -> Summary:
        result, names = self._result, self._result._row_names()
        errors, low, high, undefined = map(
            np.atleast_1d, (self.standard_error, *self.confidence_interval(), self.undefined)
        )
        rows = [
            [
                names[k],
                *with_uncertainty(result._values[k], errors[k], low[k], high[k]),
                f"{undefined[k]:,}",
            ]
            for k in shown_rows(len(names))
        ]
        header = ["Horizon", result._label, "SE", "95% percentile interval", "Undefined"]
        note = (
            f"Up to {undefined.max():,} replicates had no estimate. The standard error and the interval "
            "rest on the others, and may be too narrow."
        )
        return Summary(
            f"{wording.title(result.estimand)}: bootstrap of {len(self._values):,} replicates",
            wording.facts(result._request),
            [wording.timed(result.estimand, Table(header, rows))],
            [note] * bool(undefined.any()),
        )
