"""The ROC curve: how the weight of each group divides at every cut-off."""

import math
from collections import defaultdict
from fractions import Fraction

from tdauc.engines.exact.censoring import Fit
from tdauc.engines.exact.pairs import Group, total
from tdauc.engines.exact.weights import groups
from tdauc.estimand.numbers import Array, Number, objects


def weight_above(group: Group, scores: list[Number]) -> list[Number]:
    """Σ w·I(R > c) below every score, and then with each score as c."""
    at: dict[Number, Number] = defaultdict(Fraction)
    for score, weight in group:
        at[score] += weight
    above: list[Number] = [Fraction(0)]
    for score in reversed(scores):
        above.append(above[-1] + at[score])
    return above[::-1]


def roc(fit: Fit, k: int) -> tuple[Array, Array, Array, Array, Array]:
    """The distinct scores; and sensitivity, specificity and both predictive values below and at each."""
    cases, controls = groups(fit, k)
    scores = sorted({score for score, _ in (*cases, *controls)})
    all_cases, all_controls = total(cases), total(controls)
    points = []
    for place, (true_positive, false_positive) in enumerate(
        zip(weight_above(cases, scores), weight_above(controls, scores), strict=True)
    ):
        false_negative, true_negative = all_cases + -true_positive, all_controls + -false_positive
        points.append((
            true_positive * (1 / all_cases),
            true_negative * (1 / all_controls),
            true_positive * (1 / (true_positive + false_positive)) if place < len(scores) else math.nan,
            true_negative * (1 / (true_negative + false_negative)) if place > 0 else math.nan,
        ))  # fmt: skip
    sensitivity, specificity, positive, negative = map(objects, zip(*points, strict=True))
    return objects(scores), sensitivity, specificity, positive, negative
