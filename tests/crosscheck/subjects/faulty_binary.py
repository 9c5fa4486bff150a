"""Binary outcomes: faults with ties, sampling weights and empty classes."""

import numpy as np

from .correct import binary
from .pieces import class_weights, pair_average


def ignores_weights(outcome, score, sample_weight=None):
    """Accepts sampling weights and never uses them."""
    return binary(outcome, score)


def weights_cases_only(outcome, score, sample_weight=None):
    """Applies sampling weights to the cases alone."""
    return pair_average(score, class_weights(outcome, sample_weight)[0], outcome == 0)


def whole_number_weights(outcome, score, sample_weight=None):
    """Rounds sampling weights up to whole copies of a row."""
    return pair_average(score, *np.ceil(class_weights(outcome, sample_weight)))


def roc_by_rectangles(outcome, score, sample_weight=None):
    """Sums rectangles under the ROC curve, so that ties earn nothing."""
    return pair_average(score, *class_weights(outcome, sample_weight), tie=0)


def sorts_score_outcome_pairs(outcome, score, sample_weight=None):
    """Ranks (score, outcome) tuples, so that cases win every tie."""
    return binary(outcome, np.argsort(np.lexsort((outcome, score))), sample_weight)


def thresholds_the_score(outcome, score, sample_weight=None):
    """Scores the predicted label instead of the probability."""
    return binary(outcome, score > 0.5, sample_weight)


def rounds_scores(outcome, score, sample_weight=None):
    """Rounds the scores to ten decimals."""
    return binary(outcome, np.round(score, 10), sample_weight)


def half_for_one_class(outcome, score, sample_weight=None):
    """Returns one half when a class is empty."""
    return float(np.nan_to_num(binary(outcome, score, sample_weight), nan=0.5))


def normalises_callers_weights(outcome, score, sample_weight=None):
    """Returns the right value, but rescales the caller's weights in place."""
    if sample_weight is not None:
        sample_weight /= sample_weight.sum()
    return binary(outcome, score, sample_weight)
