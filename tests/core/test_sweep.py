"""The sweep over horizons, against a table of every pair."""

from unittest.mock import patch

import numpy as np
import pytest

from tdauc.engines.fast import ranking, sweep


@pytest.mark.parametrize("leaf", [sweep.LEAF, 40])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("levels", [7, 10**9])
@pytest.mark.parametrize(("size", "count"), [(3, 2), (32, 33), (33, 20), (129, 128), (300, 5), (600, 400)])
def test_the_pairs_that_straddle_each_cut(size, count, levels, weighted, leaf):
    rng = np.random.default_rng(size)
    score, (early, late) = rng.integers(levels, size=size), rng.random((2, size))
    cuts = np.sort(rng.choice(size + 1, count, replace=False))
    credit = (np.sign(score[:, None] - score) + 1) / 2 * early[:, None] * (late if weighted else 1)
    expected = [
        [credit[:cut, cut:].sum() for cut in cuts],
        [credit[previous:cut, cut:].sum() for previous, cut in zip([0, *cuts], cuts, strict=False)],
    ]
    with patch.object(sweep, "LEAF", leaf):
        got = sweep.sweep(ranking.rank(score), cuts, early, late if weighted else None)
    np.testing.assert_allclose(got, expected, rtol=1e-13, atol=0)
