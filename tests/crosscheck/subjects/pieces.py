"""A correct estimator in replaceable parts: most faulty subjects swap exactly one of them."""

import math

import numpy as np


def risk_table(time, status):
    """The distinct times, and at each the numbers censored, failing and followed longer."""
    grid, slot, leaving = np.unique(time, return_inverse=True, return_counts=True)
    censored = np.bincount(slot[status == 0], minlength=len(grid))
    return grid, censored, leaving - censored, len(time) - np.cumsum(leaving)


def product_limit(leaving, at_risk):
    return np.cumprod(1 - leaving / np.maximum(at_risk, 1))


def reverse_km(censored, events, later):
    return product_limit(censored, censored + later)


def censoring_curve(time, status, estimator=reverse_km):
    grid, *counts = risk_table(time, status)
    return grid, estimator(*counts)


def just_before(grid, curve, t):
    return np.append(1.0, curve)[np.searchsorted(grid, t, side="left")]


def value_at(grid, curve, t):
    return np.append(1.0, curve)[np.searchsorted(grid, t, side="right")]


def inverse(probability):
    """A subject who could not have been observed has no weight."""
    return np.divide(1, probability, out=np.zeros(np.shape(probability)), where=probability > 0)


def ipcw(time, status, horizon, *, fit=censoring_curve, lookup=just_before):
    """Every subject's weight as a case, and as a non-case control."""
    grid, curve = fit(time, status)
    if_failed = (time <= horizon) * inverse(lookup(grid, curve, time))
    if_event_free = (time > horizon) * inverse(value_at(grid, curve, horizon))
    return (status == 1) * if_failed, (status == 2) * if_failed + if_event_free


def positivity_holds(time, status, horizon):
    past_follow_up = horizon > time.max() and (status == 0).any()
    return value_at(*censoring_curve(time, status), horizon) > 0 and not past_follow_up


def ratio(numerator, denominator):
    return float(numerator / denominator) if denominator else math.nan


def pair_average(score, case, control, *, tie=0.5):
    _, level = np.unique(score, return_inverse=True)
    cases, controls = np.bincount(level, case), np.bincount(level, control)
    beaten = np.cumsum(controls) - (1 - tie) * controls
    return ratio(cases @ beaten, cases.sum() * controls.sum())


def pairwise(score, case, control, compare):
    """The pair average with `compare(case score, control scores)` as its kernel."""
    rivals, rival_weight = score[control > 0], control[control > 0]
    wins = sum(case[i] * (compare(score[i], rivals) @ rival_weight) for i in np.flatnonzero(case))
    return ratio(wins, case.sum() * control.sum())


def auc(time, status, score, horizon, **parts):
    return pair_average(score, *ipcw(time, status, horizon, **parts))


def auc_with_estimator(estimator, time, status, score, horizon):
    """The AUC when G is `estimator(censored, events, later)` of the risk table."""
    return auc(time, status, score, horizon, fit=lambda y, d: censoring_curve(y, d, estimator))


def auc_curve(time, status, score, horizons):
    return np.array([auc(time, status, score, horizon) for horizon in horizons])


def trapezoid(x, y):
    return float(np.diff(x) @ (y[1:] + y[:-1]) / 2)


def trapezoid_mean(x, y):
    return ratio(trapezoid(x, y), x[-1] - x[0])


def class_weights(outcome, sample_weight):
    weight = np.ones(len(outcome)) if sample_weight is None else np.asarray(sample_weight, float)
    return weight * (outcome == 1), weight * (outcome == 0)
