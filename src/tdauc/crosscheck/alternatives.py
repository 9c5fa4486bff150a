"""Recognises two families of conventions that are too large to list in the catalogue."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tdauc.crosscheck.comparison import Comparison, predict
from tdauc.crosscheck.designed import Sketch, fitted
from tdauc.crosscheck.inputs import Input

WEIGHTINGS_SOLVED = 25
SE_ROWS = 1200
SE_GAP = 0.01


def unnamed_convention(comparison: Comparison, ordinary: Sequence[Input]) -> str | None:
    """The name of the family that the function belongs to, if any."""
    if comparison.contract.target == "integrated" and is_proper_weighting(comparison, ordinary):
        return "another-weighting"
    if comparison.contract.target == "se" and is_asymptotically_equal(comparison):
        return "asymptotically-equal"
    return None


def is_proper_weighting(comparison: Comparison, ordinary: Sequence[Input]) -> bool:
    """Whether each answer is a weighted average of the right AUCs, whatever the scores."""
    pointwise = replace(comparison.contract, target="censored", weighting="uniform", takes=("horizons",))
    rng = np.random.default_rng(0)
    answered = [x for x in ordinary if None not in comparison.subject.ask(x).values + comparison.predict(x)]
    for given in answered[:WEIGHTINGS_SOLVED]:
        shuffles = [
            replace(given, scores=tuple(tuple(rng.permutation(column).tolist()) for column in given.scores))
            for _ in range(len(given.horizons) + 4)
        ]
        got = np.array([comparison.subject.ask(x).values[0] for x in shuffles] + [1], dtype=float)
        # The last equation says that the weights add up to 1.
        aucs = np.array([predict(pointwise, x, ()) for x in shuffles] + [[1] * len(given.horizons)], float)
        if np.isnan(got).any():
            return False
        weights, _, rank, _ = np.linalg.lstsq(aucs, got)
        negative = rank == len(weights) and weights.min() < -100 * comparison.tolerance
        if negative or not all(map(comparison.close, aucs @ weights, got, strict=True)):
            return False
    return bool(answered) and all(within_curve(comparison, x, predict(pointwise, x, ())) for x in answered)


def within_curve(comparison: Comparison, given: Input, curve: Sequence[float | None]) -> bool:
    aucs, value = np.array(curve, dtype=float), np.float64(comparison.subject.ask(given).values[0])
    return comparison.close(value, np.clip(value, aucs.min(), aucs.max()))


def is_asymptotically_equal(comparison: Comparison) -> bool:
    """Whether the standard error is within 1% of the reference on cohorts where each of its terms matters.

    Censoring is heavy, and early cases are ranked far better than late ones. That makes the term for
    estimating G, which is usually slight, several times the gap allowed. The scores have ties.
    """
    rng = np.random.default_rng(0)
    for levels in (3, 30):
        event, censoring = rng.exponential(1, SE_ROWS), rng.exponential(0.7, SE_ROWS)
        time = np.ceil(np.minimum(event, censoring) * 100_000)
        status = np.where(event < censoring, rng.choice([1, 2], SE_ROWS, p=[0.8, 0.2]), 0)
        risk = np.select([event < 0.5, event < 1], [1, -1]) + rng.normal(0, 0.4, SE_ROWS)
        sketch = Sketch(time.tolist(), status.tolist(), np.round(risk * levels / 3).tolist(), [100_000.5])
        for given in fitted(comparison.contract, sketch):
            (got,), (right,) = comparison.subject.ask(given).values, comparison.predict(given)
            if got is None or right is None or abs(got / right - 1) > SE_GAP:
                return False
    return True
