from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
import sympy
from sympy import Rational, exp

import tdauc
from tdauc.theory import claims
from tdauc.theory.claims.hazards import incidence
from tdauc.theory.derivation import Step


@cache
def derive(name):
    return claims.CLAIMS[name]()


@pytest.mark.parametrize("name", claims.CLAIMS)
def test_every_step_is_proved(name):
    assert [step.text for step in derive(name).steps if not step.holds()] == []


@pytest.mark.parametrize("name", claims.CLAIMS)
def test_a_false_step_spoils_the_proof(name):
    *steps, last = derive(name).steps
    false = replace(last, claimed=last.claimed + Rational(1, 10**30))
    assert not replace(derive(name), steps=(false, *steps)).holds()


def test_a_sign_must_hold_for_every_value():
    x = sympy.Symbol("x", nonnegative=True)
    assert Step("", "x", x, x, sign="nonnegative").holds()
    assert not Step("", "x", x, x, sign="positive").holds()
    assert not Step("", "x", x - 1, x - 1, sign="nonnegative").holds()


@pytest.mark.parametrize("name", claims.CLAIMS)
def test_the_page_shows_the_scope_and_every_formula(name):
    derivation = derive(name)
    page = derivation.to_markdown()
    assert ("*General.*" if derivation.general else "fixed size") in page
    assert page.split("$$")[1::2] == [f"\n{step.latex}\n" for step in derivation.steps]


@pytest.mark.parametrize("claim", [claims.trapezoid_weights, claims.integral_bounds])
def test_claims_of_a_fixed_size_hold_for_the_smallest_grid(claim):
    assert claim(2).holds()


def test_an_uneven_grid():
    grid = dict(zip(sympy.symbols("h_1:4", positive=True), [1, 2, 4], strict=True))
    weights = [step.computed.subs(grid) for step in claims.trapezoid_weights(3).steps[:3]]
    assert weights == [Rational(1, 6), Rational(1, 2), Rational(1, 3)]


@pytest.mark.parametrize("engine", [tdauc, tdauc.exact], ids=["fast", "exact"])
@pytest.mark.parametrize(
    ("boundary", "g", "weights", "expectation"),
    [
        ("strict", 0.8, [0, "5/4"], 1),
        ("inclusive", 1, [1, 1], 1),
        ("strict", 1, [0, 1], Fraction(4, 5)),
    ],
)
def test_an_atom_at_the_horizon(engine, boundary, g, weights, expectation):
    """Of five survivors, one is censored at τ = 2 and four later."""
    known = tdauc.Known(before_event=[1] * 6, at_horizon=g)
    result = engine.auc(
        [1, 2, 3, 3, 3, 3], [1, 0, 0, 0, 0, 0], range(6), 2, boundary=boundary, censoring=known
    )
    _, controls = result.diagnostics.weights()
    assert list(controls[1:3]) == [Fraction(weight) for weight in weights]
    assert Fraction(sum(controls)) / 5 == expectation


def test_hazard_against_risk():
    frail, fit = incidence(Rational(4, 5), 2, 1), incidence(Rational(1, 2), Rational(1, 20), 1)
    assert frail.equals(Rational(2, 7) * (1 - exp(Rational(-14, 5))))
    assert fit.equals(Rational(10, 11) * (1 - exp(Rational(-11, 20))))
    assert (round(float(frail), 4), round(float(fit), 4)) == (0.2683, 0.3846)
