"""`Imputed(score_groups=k)` puts each score in the quantile group where its mid-rank lies."""

from fractions import Fraction

import numpy as np
import pytest

import tdauc
from tdauc import Imputed
from tests.core.twins import assert_close


def weights(scores, model):
    """Each score has a loss, and then a case or a survivor whose weight tells the score from the others.

    Every score has a survivor of its own too, so a loss's chance of being a case tells who shares its group.
    """
    count = len(scores)
    time, status = np.repeat([1, 2, 4], count), np.repeat([0, 1, 0], count)
    weight = np.concatenate([np.ones(count), 2.0 ** np.arange(count), np.ones(count)])
    result = tdauc.auc(time, status, np.tile(scores, 3), 3, censoring=model, sample_weight=weight)
    return result.diagnostics.weights().case[:count]


def chances(groups):
    same = np.equal.outer(groups, groups)
    cases = same @ 2.0 ** np.arange(len(groups))
    return cases / (cases + same.sum(axis=1))


@pytest.mark.parametrize(
    ("scores", "count", "groups"),
    [
        ([1, 2, 3, 4], 2, "aabb"),
        ([1, 1, 1, 2], 2, "aaab"),  # the ties fill 0 to 3/4, whose middle is in the first half
        ([1, 2, 2, 2], 2, "abbb"),  # and here 1/4 to 1, whose middle is in the second
        ([1, 2, 2, 3], 2, "abbb"),  # a middle on the border goes up
        ([3, 1, 2, 2, 2, 2, 1, 4, 4], 3, "cabbbbacc"),
        ([5, 1, 3], 1, "aaa"),
        ([5, 1, 3], 10**30, "cab"),
    ],
)
def test_groups_by_hand(scores, count, groups):
    assert_close(weights(scores, Imputed(score_groups=count)), chances([ord(group) for group in groups]))


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_groups_by_counting(count):
    for scores in np.random.default_rng(count).integers(6, size=(15, 9)):
        middles = [Fraction(int((scores < s).sum() + (scores <= s).sum()), 2 * len(scores)) for s in scores]
        groups = [int(count * middle) for middle in middles]
        assert_close(weights(scores, Imputed(score_groups=np.int64(count))), chances(groups))


def test_the_groups_are_counted_as_they_came_out():
    result = tdauc.auc([1, 2, 4, 4], [0, 1, 0, 0], [1, 2, 1, 2], 3, censoring=Imputed(score_groups=4))
    assert "within 2 quantile groups of the score" in " ".join(str(result).split())
