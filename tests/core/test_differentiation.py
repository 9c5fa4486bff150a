"""The exact engine gets every standard error by differentiating its own arithmetic."""

import math
import operator
import sys
from fractions import Fraction as F
from types import SimpleNamespace

import mpmath
import numpy as np
import pytest
import sympy

from tdauc.engines import EXACT, FAST
from tdauc.engines.exact.arithmetic import Tracked, exp, gradient, log, precise
from tdauc.estimand.reading import read_request
from tdauc.numeric import objects


@pytest.mark.parametrize(
    ("function", "slopes"),
    [
        (lambda x, y: x * y + x, [6, 2]),
        (lambda x, y: 3 / x - y / 4, [F(-3, 4), F(-1, 4)]),
        (lambda x, y: (1 - x) / y, [F(-1, 5), F(1, 25)]),
        (lambda x, y: F(7), [0, 0]),
        (lambda x, y: x**3 + y**-2, [12, F(-2, 125)]),
        (lambda x, y: (x - 2) ** 0 + (y - 5) ** 1, [0, 1]),
        (lambda x, y: abs(x - y) + abs(y), [-1, 2]),
        (lambda x, y: 3 * max(x, y) + min(x, y), [1, 3]),
        (lambda x, y: (x * objects([y, 3]) + x).sum(), [10, 2]),
        (lambda x, y: (x / np.array([3, 6]) - y).sum() + y / np.int64(7), [F(1, 2), F(-13, 7)]),
    ],
)
@pytest.mark.parametrize("kind", [F, int])
def test_the_rules_of_calculus(function, slopes, kind):
    assert gradient(lambda point: function(*point), [kind(2), kind(5)]) == slopes


def test_the_logarithm_and_its_inverse():
    @precise
    def errors():
        by_x, by_y = gradient(lambda w: log(w[0] * w[1] ** 2) + exp(log(w[1])), [F(3), F(7)])
        return by_x * 3 - 1, by_y * 7 - 9, exp(log(F(1, 3))) * 3 - 1

    assert max(map(abs, errors())) < 1e-48
    for outside in (0, F(-1), Tracked(F(0))):
        with pytest.raises(ValueError, match="positive"):
            log(outside)


@pytest.mark.parametrize("name", ["eq", "ne", "lt", "le", "gt", "ge"])
@pytest.mark.parametrize("kind", [int, F, mpmath.mpf])
def test_a_tracked_number_compares_as_its_value(name, kind):
    compare = getattr(operator, name)
    for other in (1, 2, 3):
        assert compare(Tracked(kind(2)), kind(other)) is compare(2, other)
        assert compare(kind(other), Tracked(kind(2))) is compare(other, 2)
        assert compare(Tracked(kind(2)), Tracked(kind(other))) is compare(2, other)


@pytest.mark.parametrize("value", [F(2), mpmath.mpf(2), sympy.Symbol("w")])
def test_a_difference_of_nothing_is_zero(value):
    w = Tracked(value)
    assert [(w - w) != 0, (w - w) == 0, bool(w - w), bool(w)] == [False, True, False, True]


@pytest.mark.parametrize(
    "operation",
    [
        *(
            hash,
            float,
            int,
            complex,
            round,
            F,
            operator.index,
            math.floor,
            math.log,
            mpmath.log,
            EXACT.influence.square_root,
        ),
        *(lambda w: w // 2, lambda w: w % 2, lambda w: 2**w, lambda w: w**w, lambda w: w ** F(1, 2)),
        lambda w: np.array([w], dtype=float),
    ],
)
def test_whatever_would_lose_the_derivative_is_refused(operation):
    with pytest.raises(TypeError):
        operation(Tracked(F(2)))


def test_abs_is_refused_at_its_corner():
    with pytest.raises(ArithmeticError):
        abs(Tracked(F(0)))


def test_a_new_measure_needs_no_code_for_its_derivative(monkeypatch):
    def squared_weights(fit, k):
        return sum(subject.weight * subject.weight for subject in fit.subjects) * (k + 1)

    request = read_request([1, 2, 3], [1, 1, 0], [3, 2, 1], [1, 2], exact=True, sample_weight=[1, 2, 3])
    monkeypatch.setitem(
        sys.modules, "tdauc.engines.exact.measures.made_up", SimpleNamespace(value=squared_weights)
    )
    fit = EXACT.fit.Fit(request)
    assert list(EXACT.measures.values("made_up", fit)) == [14, 28]
    assert list(EXACT.measures.derivative("made_up", fit, 1)) == [4, 16, 36]  # w ∂/∂w of 2 w²


@pytest.mark.parametrize("engine", [EXACT, FAST], ids=["exact", "fast"])
def test_no_derivative_is_left_out_of_a_weighted_sum(engine):
    assert engine.influence.combine(objects([2, 3]), iter([5, 7])) == 31
    with pytest.raises(ValueError, match="shorter"):
        engine.influence.combine(objects([2, 3]), iter([5]))
