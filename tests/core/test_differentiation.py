"""The exact engine gets every standard error by differentiating its own arithmetic."""

from fractions import Fraction as F

import pytest

from tdauc.engines import exact, fast
from tdauc.engines.exact.arithmetic import gradient
from tdauc.estimand.numbers import objects
from tdauc.estimand.request import read_request


@pytest.mark.parametrize(
    ("function", "slopes"),
    [
        (lambda x, y: x * y + x, [6, 2]),
        (lambda x, y: 3 / x - y / 4, [F(-3, 4), F(-1, 4)]),
        (lambda x, y: (1 - x) / y, [F(-1, 5), F(1, 25)]),
        (lambda x, y: F(7), [0, 0]),
    ],
)
def test_the_rules_of_calculus(function, slopes):
    assert gradient(lambda point: function(*point), [F(2), F(5)]) == slopes


def test_a_new_measure_needs_no_code_for_its_derivative():
    def squared_weights(fit, k):
        return sum(subject.weight * subject.weight for subject in fit.subjects) * (k + 1)

    request = read_request([1, 2, 3], [1, 1, 0], [3, 2, 1], [1, 2], exact=True, sample_weight=[1, 2, 3])
    measure, fit = exact._measure(squared_weights), exact.ENGINE.fit(request)
    assert list(measure.values(fit)) == [14, 28]
    assert list(measure.derivative(fit, 1)) == [4, 16, 36]  # w ∂/∂w of 2 w²


@pytest.mark.parametrize("engine", [exact.ENGINE, fast.ENGINE], ids=["exact", "fast"])
def test_no_derivative_is_left_out_of_a_weighted_sum(engine):
    assert engine.combine(objects([2, 3]), iter([5, 7])) == 31
    with pytest.raises(ValueError, match="shorter"):
        engine.combine(objects([2, 3]), iter([5]))
