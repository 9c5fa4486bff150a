"""Correct implementations, each by a different algorithm."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from . import pieces


def double_loop(time, status, score, horizon):
    """The definition, one pair at a time."""
    case, _ = pieces.ipcw(time, status, horizon)
    rivals = score[time > horizon].tolist()
    wins = 0.0
    for mine, weight in zip(score[case > 0].tolist(), case[case > 0], strict=True):
        beaten = 0.0
        for theirs in rivals:
            beaten += 1 if mine > theirs else 0.5 if mine == theirs else 0
        wins += weight * beaten
    return pieces.ratio(wins, case.sum() * len(rivals))


def weighted_midranks(time, status, score, horizon):
    """Mann-Whitney: the cases' rank sum, less the least that it could be."""
    case, control = pieces.ipcw(time, status, horizon)
    if not (case.any() and control.any()):
        raise ValueError("the AUC needs a case and a control")
    # With each group's weight scaled to 1, the subtraction below loses no precision.
    case, control = case / case.sum(), control / control.sum()
    order = np.argsort(score)
    mass = np.append(0, np.cumsum((case + control)[order]))
    below = mass[np.searchsorted(score[order], score, side="left")]
    up_to = mass[np.searchsorted(score[order], score, side="right")]
    return float(np.clip(case @ (below + up_to) / 2 - 0.5, 0, 1))


def roc_trapezoid(time, status, score, horizon):
    """The area under the ROC curve, with a point for each distinct score."""
    case, control = pieces.ipcw(time, status, horizon)
    order = np.argsort(score)[::-1]
    last_of_tie = np.append(score[order][1:] != score[order][:-1], True)
    true_positive = np.append(0, np.cumsum(case[order])[last_of_tie])
    false_positive = np.append(0, np.cumsum(control[order])[last_of_tie])
    area = pieces.trapezoid(false_positive, true_positive)
    return pieces.ratio(area, true_positive[-1] * false_positive[-1])


def redistribute_to_the_right(time, status, score, horizon):
    """Efron's algorithm: each censored subject shares their mass among those followed longer."""
    mass = np.ones(len(time))
    for now in np.unique(time[(status == 0) & (time <= horizon)]):
        donors, heirs = (time == now) & (status == 0), time > now
        if not heirs.any():
            raise ValueError("nobody is followed past the horizon")
        mass[heirs] += mass[donors].sum() / heirs.sum()
        mass[donors] = 0
    return pieces.pair_average(score, mass * (time <= horizon), mass * (time > horizon))


def fenwick_tree(time, status, score, horizon):
    """Count the controls below each case in a binary indexed tree."""
    case, _ = pieces.ipcw(time, status, horizon)
    rank = np.unique(score, return_inverse=True)[1] + 1
    tree = [0] * (len(score) + 1)
    for node in rank[time > horizon].tolist():
        while node < len(tree):
            tree[node] += 1
            node += node & -node

    def count_up_to(node):
        return tree[node] + count_up_to(node & (node - 1)) if node else 0

    wins = sum(
        weight * (count_up_to(mine - 1) + count_up_to(mine)) / 2
        for mine, weight in zip(rank[case > 0].tolist(), case[case > 0], strict=True)
    )
    return pieces.ratio(wins, case.sum() * count_up_to(len(score)))


def matrix_product(time, status, score, horizon):
    """Case weights times the matrix of comparisons times control weights."""
    case, control = pieces.ipcw(time, status, horizon)
    rows, columns = score[case > 0, None], score[None, control > 0]
    kernel = (rows > columns) + 0.5 * (rows == columns)
    return pieces.ratio(case[case > 0] @ kernel @ control[control > 0], case.sum() * control.sum())


def survival_jumps(time, status, score, horizon):
    """No censoring curve: tied cases share the drop in the Kaplan-Meier survival curve."""
    grid, censored, events, later = pieces.risk_table(time, status)
    at_risk = censored + events + later
    survival = pieces.just_before(grid, pieces.product_limit(events, at_risk), time)
    share = survival / at_risk[np.searchsorted(grid, time)]
    return pieces.pair_average(score, share * (status == 1) * (time <= horizon), time > horizon)


def exact_fractions(time, status, score, horizon):
    """Rational arithmetic, by Horner's rule from the horizon back to time 0."""
    rivals = np.sort(score[time > horizon])
    half_wins = np.searchsorted(rivals, score, "left") + np.searchsorted(rivals, score, "right")
    leaving = Counter(time[time <= horizon].tolist())
    wins, cases, later = Fraction(0), Fraction(0), len(rivals)
    if not later:
        return math.nan
    for now in sorted(leaving, reverse=True):
        failed = (time == now) & (status == 1)
        failures = int(failed.sum())
        inflation = Fraction(later + leaving[now] - failures, later)
        wins = wins * inflation + Fraction(int(half_wins[failed].sum()), 2)
        cases = cases * inflation + failures
        later += leaving[now]
    return pieces.ratio(wins, cases * len(rivals))


def binary(outcome, score, sample_weight=None):
    """The pair average of the sampling weights."""
    return pieces.pair_average(score, *pieces.class_weights(outcome, sample_weight))


def competing(time, status, score, horizon):
    """Non-case controls, who cannot stand in for follow-up that has run out."""
    if not pieces.positivity_holds(time, status, horizon):
        return math.nan
    return pieces.auc(time, status, score, horizon)


def integrated(time, status, score, horizons):
    """The trapezoid on the sorted grid, over its length."""
    grid = np.sort(horizons)
    return pieces.trapezoid_mean(grid, pieces.auc_curve(time, status, score, grid))
