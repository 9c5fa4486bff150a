"""The fast engine takes its cheap routes. These tests count work; the benchmarks time it."""

import threading
from unittest.mock import Mock, patch

import numpy as np
import pytest

import tdauc
from tdauc.engines.fast import cox, integration, measures, ranking, sorting, subjects, sweep, threads
from tdauc.engines.fast.sorting import BLOCK

RNG = np.random.default_rng(0)


def cohort(size):
    return RNG.exponential(size=size), RNG.integers(0, 2, size), RNG.normal(size=size)


def calls(module, name, action):
    """The arguments of each call that the action makes to a function."""
    with patch.object(module, name, autospec=True, side_effect=getattr(module, name)) as spy:
        action()
    return [call.args for call in spy.call_args_list]


@pytest.mark.parametrize(
    "model",
    [tdauc.KaplanMeier(), tdauc.Unweighted(), tdauc.KaplanMeier(sample=([0.1, 9], [0, 0]))],
)
def test_marginal_weights_are_never_built_horizon_by_horizon(model):
    assert calls(measures, "by_horizon", lambda: tdauc.auc(*cohort(100), [0.5, 1], censoring=model)) == []


@pytest.mark.parametrize(
    ("size", "horizons", "weighted", "tied", "sweeps"),
    [
        (1_000, 60, False, False, False),
        (1_000, 61, False, False, True),
        (BLOCK, 12, True, True, False),
        (BLOCK, 13, False, False, True),
        (BLOCK + 1, 12, False, False, False),
        (BLOCK + 1, 3, True, False, False),
        (BLOCK + 1, 4, True, False, True),
        (BLOCK + 1, 4, False, True, True),
    ],
)
def test_many_horizons_are_swept_and_few_are_not(size, horizons, weighted, tied, sweeps):
    time, status, score = cohort(size)
    arguments = time, status, score.round(1) if tied else score, np.linspace(0.5, 1, horizons)
    weight = np.ones(size) if weighted else None
    assert bool(calls(sweep, "sweep", lambda: tdauc.auc(*arguments, sample_weight=weight))) == sweeps


def test_crowded_bins_are_halved_one_by_one_and_sparse_ones_side_by_side():
    time, status, score = cohort(20_000)
    crowded = np.quantile(time, np.arange(1, 16) / 16)
    assert calls(sweep, "side_by_side", lambda: tdauc.auc(time, status, score, crowded)) == []
    assert len(calls(sweep, "_halve", lambda: tdauc.auc(time, status, score, crowded))) == 31
    assert len(calls(sweep, "side_by_side", lambda: tdauc.auc_curve(time, status, score))) == 1
    leaves = calls(sweep, "side_by_side", lambda: tdauc.auc_curve(*cohort(3 * sweep.LEAF)))
    assert max(len(bins) for bins, *_ in leaves) <= sweep.LEAF


def test_rare_ties_are_pooled_on_their_own_and_common_ones_in_one_pass():
    time, status, score = cohort(2 * BLOCK)
    score[:10] = score[10:20]
    blocks = calls(ranking, "_within", lambda: tdauc.auc(time, status, score, 1))
    assert [len(block.order) for block, *_ in blocks if block.tie_starts is not None] == [20]
    blocks = calls(ranking, "_within", lambda: tdauc.auc(time, status, score.round(3), [0.5, 0.7, 1]))
    lengths = sorted(len(block.order) for block, *_ in blocks)
    assert sum(lengths) == 2 * BLOCK
    assert lengths[-1] == pytest.approx(4 * BLOCK / 3, abs=100)


def test_keys_that_fit_need_no_second_look():
    assert calls(sorting, "_settle_near_ties", lambda: sorting.sort_order(RNG.integers(-9, 9, 5_000))) == []
    assert calls(sorting, "_packed_sort", lambda: sorting.sort_order(np.zeros(sorting.SHORT - 1))) == []
    _, changes, rounded = sorting._packed_sort(RNG.normal(size=5_000))
    assert rounded
    assert changes.all()


def test_newtons_method_needs_few_steps():
    time, status, score = cohort(500)
    model = tdauc.Cox(score + status)
    assert len(calls(cox.Cox, "_evaluate", lambda: tdauc.auc(time, status, score, 1, censoring=model))) <= 5


def test_simpsons_rule_takes_a_cubic_in_one_step():
    weight = Mock(side_effect=lambda h: 1 + h**3)
    integration.interval_weights(np.array([1.0, 3, 8]), weight)
    assert weight.call_count == 1


def test_one_score_is_ranked_once_for_the_censoring_test():
    result = tdauc.auc(*cohort(100), [0.5, 1])
    assert len(calls(ranking.Ranking, "credits", lambda: result.diagnostics.censoring_pvalue)) == 1


def test_without_weights_or_strata_kaplan_meier_needs_no_running_sum():
    assert calls(subjects.Unstratified, "sum_after", lambda: tdauc.auc(*cohort(100), 1)) == []


def test_a_few_horizons_are_found_without_sorting_the_times_again():
    timeline = tdauc.auc(*cohort(8_000), 1)._fit.timeline
    assert calls(subjects.Timeline, "sorted", lambda: timeline.cuts(np.ones(399), False)) == []
    assert calls(subjects.Timeline, "sorted", lambda: timeline.cuts(np.ones(400), False)) != []


def test_tied_times_are_not_sorted_twice():
    time, status, _ = cohort(5_000)
    keys = subjects.time_keys(np.ceil(time * 9) - 1, status == 0)
    order, _, rounded = sorting._packed_sort(keys)
    assert rounded
    np.testing.assert_array_equal(order, keys.argsort(kind="stable"))


def test_threads_are_for_large_work_only_and_never_nest():
    def workers(items, size):
        return set(threads.map_in_threads(lambda _: threading.current_thread(), range(items), size))

    here, large = {threading.current_thread()}, threads.WORTH_A_THREAD
    assert workers(2, large - 1) == workers(1, large) == here
    assert workers(2, large).isdisjoint(here)
    assert len(workers(50, large)) <= threads.THREADS
    assert all(
        threads.map_in_threads(lambda _: workers(2, large) == {threading.current_thread()}, range(2), large)
    )
    with patch("sys.platform", "emscripten"):
        assert workers(2, large) == here


def test_small_whole_numbers_are_moved_in_small_types():
    time, status, score = cohort(20_000)
    horizons = np.quantile(time, np.arange(1, 256) / 300)
    (bins, *_), *_ = calls(sweep, "_halve", lambda: tdauc.auc(time, status, score, horizons))
    assert bins.dtype == np.uint8


def test_rising_horizons_are_not_sorted_again():
    order, early = ranking.rank(RNG.normal(size=99)), np.ones(99)
    assert calls(np, "unique", lambda: sweep.sweep(order, np.arange(50), early, None)) == []
