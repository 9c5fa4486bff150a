import joblib
import numpy as np
import pytest

import tdauc


@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_the_same_replicates_on_any_backend(backend):
    options = {"data": tdauc.datasets.pbc(), "cause": 2, "controls": "non-case"}
    result = tdauc.auc("time", "status", "bili", 1000, censoring=tdauc.Cox(["age"]), **options)
    alone = result.bootstrap(30, rng=3).replicates
    with joblib.parallel_config(backend, n_jobs=2):
        np.testing.assert_array_equal(result.bootstrap(30, rng=3).replicates, alone)
