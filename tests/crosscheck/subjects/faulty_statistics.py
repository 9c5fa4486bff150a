"""Censored data: the wrong roles, weights or censoring model."""

import numpy as np

from . import pieces
from .pieces import auc, auc_with_estimator, censoring_curve, ipcw, pair_average, product_limit


def _with_case_weights(change, time, status, score, horizon):
    case, control = ipcw(time, status, horizon)
    return pair_average(score, change(case), control)


def complete_cases(*data):
    """Drops those censored early and weights nobody."""
    return _with_case_weights(np.sign, *data)


def squared_weights(*data):
    """Borrows the squared inverse weight of Uno's concordance."""
    return _with_case_weights(np.square, *data)


def weights_not_inverted(*data):
    """Weights cases by G instead of 1/G."""
    return _with_case_weights(pieces.inverse, *data)


def capped_weights(*data):
    """Silently caps the case weights at 20."""
    return _with_case_weights(lambda case: np.minimum(case, 20), *data)


def censored_as_controls(time, status, score, horizon):
    """Takes everyone who is not a case as a control."""
    case = (time <= horizon) & (status == 1)
    return pair_average(score, case, ~case)


def censored_as_cases(time, status, score, horizon):
    """Ignores the status."""
    return pair_average(score, time <= horizon, time > horizon)


def controls_must_fail(time, status, score, horizon):
    """Multiplies the control weights by the event indicator too."""
    case, control = ipcw(time, status, horizon)
    return pair_average(score, case, control * status)


def late_events_excluded(time, status, score, horizon):
    """Takes as controls only those who never have the event."""
    case, control = ipcw(time, status, horizon)
    return pair_average(score, case, control * (status == 0))


def case_is_its_own_control(time, status, score, horizon):
    """Counts an event at the horizon as both a case and a control."""
    return pair_average(score, ipcw(time, status, horizon)[0], time >= horizon)


def controls_weighted_at_own_time(time, status, score, horizon):
    """Weights a control by 1/G(Y-) instead of 1/G(horizon)."""
    weight = pieces.inverse(pieces.just_before(*censoring_curve(time, status), time))
    return pair_average(score, weight * status * (time <= horizon), weight * (time > horizon))


def divides_by_head_count(time, status, score, horizon):
    """Divides the weighted wins by the unweighted number of cases."""
    case, control = ipcw(time, status, horizon)
    return pair_average(score, case, control) * pieces.ratio(case.sum(), np.count_nonzero(case))


def no_left_limit(*data):
    """Weights a case by 1/G(Y) instead of 1/G(Y-)."""
    return auc(*data, lookup=pieces.value_at)


def interpolated_curve(*data):
    """Joins the left limits of G by straight lines between censoring times."""

    def lookup(grid, curve, t):
        before = pieces.just_before(grid, curve, grid)
        knots = (curve < before) | (grid == grid[0])
        return np.interp(t, grid[knots], before[knots], right=curve[-1])

    return auc(*data, lookup=lookup)


def survival_for_censoring(*data):
    """Fits G to the events: the status is never flipped."""
    return auc_with_estimator(lambda c, d, later: product_limit(d, c + d + later), *data)


def flipped_status_km(*data):
    """Keeps tied events at risk of censoring, as a status-flipped Kaplan-Meier fit does."""
    return auc_with_estimator(lambda c, d, later: product_limit(c, c + d + later), *data)


def risk_set_one_too_large(*data):
    """Counts one subject too many in every risk set."""
    return auc_with_estimator(lambda c, d, later: product_limit(c, c + later + 1), *data)


def tied_censorings_count_once(*data):
    """Lets G drop by one subject at a time where several are censored."""
    return auc_with_estimator(lambda c, d, later: product_limit(c > 0, c + later), *data)


def nelson_aalen_weights(*data):
    """Takes exp(-cumulative hazard) for the product limit."""
    return auc_with_estimator(lambda c, d, later: np.exp(-np.cumsum(c / np.maximum(c + later, 1))), *data)


def empirical_censoring_curve(*data):
    """Takes G as the share not yet censored, with no risk sets."""
    return auc_with_estimator(lambda c, d, later: 1 - np.cumsum(c) / (c + d).sum(), *data)


def fitted_without_controls(time, status, score, horizon):
    """Fits G only on those who leave by the horizon."""
    early = time <= horizon
    grid, curve = censoring_curve(time[early], status[early])
    weight = pieces.inverse(pieces.just_before(grid, curve, time))
    return pair_average(score, weight * status * early, ~early)


def reversed_direction(*data):
    """Reads a higher score as a lower risk."""
    return 1 - auc(*data)


def guesses_direction(*data):
    """Flips any AUC below one half."""
    return 0.5 + abs(auc(*data) - 0.5)


def ties_lose(time, status, score, horizon):
    """Gives tied scores no credit."""
    return pair_average(score, *ipcw(time, status, horizon), tie=0)


def ties_win(time, status, score, horizon):
    """Gives tied scores full credit."""
    return pair_average(score, *ipcw(time, status, horizon), tie=1)


def tied_pairs_dropped(time, status, score, horizon):
    """Leaves pairs with tied scores out of the denominator."""
    wins = ties_lose(time, status, score, horizon)
    losses = 1 - ties_win(time, status, score, horizon)
    return pieces.ratio(wins, wins + losses)


def horizon_snapped_forward(time, status, score, horizon):
    """Moves the horizon on to the next observed time."""
    ahead = time[time >= horizon]
    return auc(time, status, score, ahead.min() if ahead.size else horizon)
