"""The bootstrap: resamples the independent units, and repeats the whole estimation."""

from typing import Any

import numpy as np
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from tdauc.errors import InputError, UndefinedError
from tdauc.fitting.statistic import Statistic
from tdauc.inputs.reader import read_rng
from tdauc.numeric import Array
from tdauc.progress import progress

BATCH = 25  # replicates that go to a worker together


def _batch(statistic: Statistic, seeds: Array) -> Array:
    request, values = statistic.request, np.full((len(seeds), len(statistic.values)), np.nan)
    for row, seed in zip(values, seeds, strict=True):
        try:
            row[:] = statistic.resampled(
                request.sampling.draw(request.cohort, np.random.default_rng(seed))
            ).values
        except InputError:  # its Cox model cannot be fitted, so it counts as undefined
            continue
    return values


def resample(statistic: Statistic, replicates: int, rng: Any, n_jobs: int | None) -> Array:
    """A row of estimates for each replicate, with NaN where it has none."""
    if reason := statistic.why_no_uncertainty():
        raise UndefinedError(reason)
    if not isinstance(replicates, int | np.integer) or replicates < 2:
        raise InputError("not-a-count", "replicates", value=replicates, least=2)
    if n_jobs is not None and (not isinstance(n_jobs, int | np.integer) or n_jobs == 0):
        raise InputError("not-workers", "n_jobs", value=n_jobs)
    # A seed for each replicate makes the answer independent of how they are shared out.
    seeds = read_rng(rng).integers(2**63, size=replicates, dtype=np.int64)
    # The multiprocessing backend hands over nothing until it has everything.
    workers = Parallel(
        n_jobs, return_as="generator" if get_active_backend()[0].supports_return_generator else "list"
    )
    done = []
    with progress(None, "Bootstrap", delay=0, total=replicates) as bar:
        for values in workers(
            delayed(_batch)(statistic, s) for s in np.split(seeds, range(BATCH, replicates, BATCH))
        ):
            done.append(values)
            bar.update(len(values))
    return np.concatenate(done)
