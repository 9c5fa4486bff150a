"""Competing risks: the other cause mishandled."""

import math

import numpy as np

from . import pieces
from .correct import competing


def _with_weights(case, control, time, status, score, horizon):
    defined = pieces.positivity_holds(time, status, horizon)
    return pieces.pair_average(score, case, control) if defined else math.nan


def any_event_is_a_case(time, status, score, horizon):
    """Counts both causes as the target."""
    return competing(time, np.minimum(status, 1), score, horizon)


def competing_events_censored(time, status, score, horizon):
    """Recodes the other cause as censoring."""
    return competing(time, np.where(status == 2, 0, status), score, horizon)


def first_cause_seen_is_target(time, status, score, horizon):
    """Numbers the causes in order of appearance, so that row order picks the target."""
    swapped = 2 in status[status > 0][:1]
    return competing(time, np.where(swapped & (status > 0), 3 - status, status), score, horizon)


def other_cause_lowers_g(time, status, score, horizon):
    """Keeps competing events as controls, but fits G as if they were censorings."""
    weights = pieces.ipcw(time, status, horizon, fit=lambda y, d: pieces.censoring_curve(y, d == 1))
    return _with_weights(*weights, time, status, score, horizon)


def controls_unweighted(time, status, score, horizon):
    """Gives all controls one weight, which is harmless only with a single cause."""
    case, control = pieces.ipcw(time, status, horizon)
    return _with_weights(case, control > 0, time, status, score, horizon)


def control_weight_from_left_limit(time, status, score, horizon):
    """Pairs the strict indicator Y > horizon with the inclusive weight 1/G(horizon-)."""
    case, control = pieces.ipcw(time, status, horizon)
    before = pieces.just_before(*pieces.censoring_curve(time, status), horizon)
    control[time > horizon] = pieces.inverse(before)
    return _with_weights(case, control, time, status, score, horizon)


def late_competing_counted_twice(time, status, score, horizon):
    """Adds a competing event after the horizon to both groups of controls."""
    case, control = pieces.ipcw(time, status, horizon)
    control[(status == 2) & (time > horizon)] *= 2
    return _with_weights(case, control, time, status, score, horizon)


def ignores_positivity(*data):
    """Compares cases with competing events alone once follow-up has run out."""
    return pieces.auc(*data)
