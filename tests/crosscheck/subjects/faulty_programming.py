"""Censored data: the right estimator, programmed wrongly."""

import math

import numpy as np

from . import pieces
from .pieces import auc, auc_with_estimator, ipcw, pair_average, pairwise

# Row order and side effects


def score_ties_by_row(time, status, score, horizon):
    """Ranks by a double argsort, so row order breaks tied scores."""
    return auc(time, status, np.argsort(np.argsort(score, kind="stable")), horizon)


def time_ties_by_row(time, status, score, horizon):
    """Builds G row by row, so row order decides whether a tied event or censoring is first."""
    order = np.argsort(time, kind="stable")
    place = np.argsort(order)
    return auc(place, status, score, np.count_nonzero(time <= horizon) - 0.5)


def score_left_unsorted(time, status, score, horizon):
    """Sorts the times and statuses but not the scores."""
    order = np.argsort(time, kind="stable")
    return auc(time[order], status[order], score, horizon)


def skips_last_row(time, status, score, horizon):
    """Stops the loop over cases one row early."""
    case, control = ipcw(time, status, horizon)
    case[-1] = 0
    return pair_average(score, case, control)


def drops_duplicate_rows(time, status, score, horizon):
    """Keeps one of each set of identical rows."""
    _, kept = np.unique(np.rec.fromarrays([time, status, score]), return_index=True)
    return auc(time[kept], status[kept], score[kept], horizon)


def sorts_callers_arrays(time, status, score, horizon):
    """Returns the right value, but sorts the caller's arrays in place."""
    order = np.argsort(time, kind="stable")
    for column in (time, status, score):
        column[:] = column[order]
    return auc(time, status, score, horizon)


def overwrites_late_events(time, status, score, horizon):
    """Returns the right value, but censors the caller's events after the horizon in place."""
    status[time > horizon] = 0
    return auc(time, status, score, horizon)


# Precision and range


def rounds_result(*data):
    """Rounds the answer to six decimals."""
    return round(auc(*data), 6)


def single_precision_curve(*data):
    """Stores G in float32."""
    return auc_with_estimator(lambda *counts: pieces.reverse_km(*counts).astype("f4"), *data)


def epsilon_in_weights(*data):
    """Adds 1e-6 to G to avoid dividing by zero."""
    return auc(*data, lookup=lambda *where: pieces.just_before(*where) + 1e-6)


def left_limit_by_epsilon(*data):
    """Finds G(Y-) as G(Y - 1e-8), which fails on very close or very large times."""
    return auc(*data, lookup=lambda grid, curve, t: pieces.value_at(grid, curve, t - 1e-8))


def single_precision_scores(time, status, score, horizon):
    """Casts the scores to float32, which merges close ones."""
    return auc(time, status, score.astype(np.float32), horizon)


def tie_tolerance(time, status, score, horizon):
    """Treats scores within 1e-8 of each other as tied."""
    return pairwise(
        score,
        *ipcw(time, status, horizon),
        lambda mine, theirs: np.where(abs(mine - theirs) <= 1e-8, 0.5, mine > theirs),
    )


def saturating_sigmoid(time, status, score, horizon):
    """Turns scores into probabilities first, which ties the huge ones and the tiny ones."""
    return auc(time, status, np.exp(-np.logaddexp(0, -score)), horizon)


def negative_scores_clipped(time, status, score, horizon):
    """Assumes that no score is below zero."""
    return auc(time, status, np.maximum(score, 0), horizon)


def zero_score_is_missing(time, status, score, horizon):
    """Tests a score's truth to see whether it is missing, so a score of 0 is dropped."""
    case, control = ipcw(time, status, horizon)
    return pair_average(score, case * (score != 0), control * (score != 0))


def whole_number_times(time, status, score, horizon):
    """Truncates the times to whole numbers."""
    return auc(np.trunc(time), status, score, horizon)


def time_zero_events_lost(time, status, score, horizon):
    """Takes cases from (0, horizon], losing events at time 0."""
    case, control = ipcw(time, status, horizon)
    return pair_average(score, case * (time > 0), control)


def lookup_wraps_around(*data):
    """Reads G at index -1, the end of the curve, for a case at the earliest time."""
    return auc(*data, lookup=lambda grid, curve, t: curve[np.searchsorted(grid, t) - 1])


# Exceptions on valid input, and numbers where there is no answer


def needs_a_censoring(time, status, score, horizon):
    """Raises when nobody is censored, by taking the minimum of an empty array."""
    if horizon < time[status == 0].min():
        return pair_average(score, time <= horizon, time > horizon)
    return auc(time, status, score, horizon)


def refuses_late_zero(time, status, score, horizon):
    """Raises when G reaches zero, even after the horizon."""
    if not pieces.censoring_curve(time, status)[1].all():
        raise ValueError("the censoring survival function is zero")
    return auc(time, status, score, horizon)


def constant_score_is_nan(time, status, score, horizon):
    """Rescales the ranks to [0, 1], and so has no answer for a constant score."""
    rank = np.unique(score, return_inverse=True)[1]
    return auc(time, status, rank / rank.max(), horizon) if rank.max() else math.nan


def half_without_cases(time, status, score, horizon):
    """Returns one half when there are no cases."""
    return auc(time, status, score, horizon) if status[time <= horizon].any() else 0.5


def zero_without_controls(time, status, score, horizon):
    """Returns zero when there are no controls."""
    return auc(time, status, score, horizon) if (time > horizon).any() else 0.0


# Faults that need a large sample


def risk_sets_in_uint8(*data):
    """Counts the risk sets in 8 bits, which wrap past 255 subjects."""
    return auc_with_estimator(
        lambda c, d, later: pieces.product_limit(c, (c + later).astype(np.uint8)), *data
    )


def pair_count_in_int16(time, status, score, horizon):
    """Counts the pairs in 16 bits, which overflow past 32,767."""
    case, control = ipcw(time, status, horizon)
    pairs = np.array(np.count_nonzero(case) * np.count_nonzero(control))
    return pair_average(score, case, control) * pieces.ratio(pairs, pairs.astype(np.int16))


def ranks_in_half_precision(time, status, score, horizon):
    """Stores ranks in float16, which merges them past 2,048 distinct scores."""
    return auc(time, status, np.unique(score, return_inverse=True)[1].astype(np.float16), horizon)


def last_block_forgotten(time, status, score, horizon):
    """Works through large samples in blocks of 1,024 rows, and forgets the partial block."""
    case, control = ipcw(time, status, horizon)
    end = len(time) // 1024 * 1024 or len(time)
    return pair_average(score[:end], case[:end], control[:end])


def thins_thresholds(time, status, score, horizon):
    """Draws the ROC curve through at most 1,000 thresholds."""
    levels, rank = np.unique(score, return_inverse=True)
    return auc(time, status, rank // math.ceil(len(levels) / 1000), horizon)
