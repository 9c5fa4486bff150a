"""The ROC curve: how the weight of each group divides at every cut-off."""

import math
from collections import defaultdict
from fractions import Fraction

from tdauc.engines.exact.arithmetic import precise
from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.pairs import Group
from tdauc.engines.exact.weights import groups
from tdauc.numeric import Array, Number, objects


def weight_above(group: Group, scores: list[Number]) -> Array:
    """Σ w·I(R > c) below every score, and then with each score as c."""
    at: dict[Number, Number] = defaultdict(Fraction)
    for score, weight in group:
        at[score] += weight
    above: list[Number] = [Fraction(0)]
    for score in reversed(scores):
        above.append(above[-1] + at[score])
    return objects(reversed(above))


def predictive_value(right: Number, wrong: Number) -> Number:
    return right * (1 / (right + wrong)) if right + wrong != 0 else math.nan


@precise
def roc(fit: Fit, k: int) -> tuple[Array, Array, Array, Array, Array]:
    """The distinct scores; and sensitivity, specificity and both predictive values below and at each."""
    cases, controls = groups(fit, k)
    scores = sorted({score for score, _ in (*cases, *controls)})
    true_positive, false_positive = weight_above(cases, scores), weight_above(controls, scores)
    false_negative, true_negative = -true_positive + true_positive[0], -false_positive + false_positive[0]
    return (
        objects(scores),
        objects(true_positive * (1 / true_positive[0])),
        objects(true_negative * (1 / false_positive[0])),
        objects(map(predictive_value, true_positive, false_positive, strict=True)),
        objects(map(predictive_value, true_negative, false_negative, strict=True)),
    )
