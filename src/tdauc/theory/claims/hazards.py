"""Claims about competing risks with constant hazards."""

import sympy
from sympy import Rational, exp

from tdauc.theory.derivation import Derivation, Step

TIME = sympy.Symbol("t", positive=True)


def incidence(target: sympy.Expr, competing: sympy.Expr, time: sympy.Expr) -> sympy.Expr:
    """The risk of the target cause by that time, under constant hazards."""
    total = target + competing
    return target / total * (1 - exp(-total * time))


def cumulative_incidence() -> Derivation:
    """The cumulative incidence under constant hazards, by integration."""
    target, competing, u = sympy.symbols("lambda_1 lambda_2 u", positive=True)
    curve = sympy.Function("S")
    leaving = sympy.Eq(curve(u).diff(u), -(target + competing) * curve(u))
    survival = sympy.dsolve(leaving, ics={curve(0): 1}, hint="separable").rhs
    first, second = (sympy.integrate(hazard * survival, (u, 0, TIME)) for hazard in (target, competing))
    return Derivation(
        "Cumulative incidence under constant hazards",
        "The risk of a cause is the risk of any event, times that cause's share of the total hazard.",
        general=True,
        scope="Any positive hazards and time. With more causes, λ₂ is the sum of the other hazards.",
        steps=(
            Step(
                "Either cause ends the event-free state, so S′ = −(λ₁ + λ₂) S, with S(0) = 1.",
                "S(u)",
                survival,
                exp(-(target + competing) * u),
            ),
            Step(
                "Cause 1 strikes at u only those who are still event-free.",
                r"F_1(t) = \int_0^t \lambda_1 S(u)\,du",
                first,
                incidence(target, competing, TIME),
            ),
            Step(
                "Everyone is accounted for.",
                "F_1(t) + F_2(t) + S(t)",
                first + second + survival.subs(u, TIME),
                sympy.Integer(1),
            ),
        ),
    )


def hazard_against_risk() -> Derivation:
    """When the subject with the higher hazard has the lower risk."""
    a1, a2, b1, b2 = sympy.symbols("a_1 a_2 b_1 b_2", positive=True)
    risk_a, risk_b = incidence(a1, a2, TIME), incidence(b1, b2, TIME)
    gap = risk_a - risk_b
    # One limit at a time: that of the gap would need to know which total hazard is the larger.
    lifetime_gap = sympy.limit(risk_a, TIME, sympy.oo) - sympy.limit(risk_b, TIME, sympy.oo)
    example = {a1: Rational(4, 5), a2: 2, b1: Rational(1, 2), b2: Rational(1, 20), TIME: 1}
    return Derivation(
        "A higher hazard can go with a lower risk",
        "Let A have hazards a₁ and a₂, and B have b₁ and b₂, with a₁ > b₁. A starts with the higher risk of "
        "cause 1. B overtakes A, once and for good, if and only if a₁/a₂ < b₁/b₂.",
        general=True,
        scope="Any positive hazards. The last step is one numerical example.",
        steps=(
            Step(
                "Let D(t) be A's risk minus B's. It starts at 0, and rises at first, as the hazards suggest.",
                "D'(0)",
                gap.diff(TIME).subs(TIME, 0),
                a1 - b1,
            ),
            Step(
                "The two risks grow at rates whose log ratio is linear in t. So D turns at most once, and "
                "can cross zero at most once.",
                r"\frac{d}{dt} \log \frac{F_A'(t)}{F_B'(t)}",
                (sympy.log(risk_a.diff(TIME)) - sympy.log(risk_b.diff(TIME))).diff(TIME),
                b1 + b2 - a1 - a2,
            ),
            Step(
                "It does cross if and only if it ends below zero, that is if a₁b₂ < a₂b₁.",
                r"D(\infty)",
                lifetime_gap,
                (a1 * b2 - a2 * b1) / ((a1 + a2) * (b1 + b2)),
            ),
            Step(
                "With hazards (0.8, 2) for A and (0.5, 0.05) for B, it has crossed by t = 1: the risks are "
                f"{risk_a.subs(example).evalf(4)} and {risk_b.subs(example).evalf(4)}.",
                "F_B(1) - F_A(1)",
                -gap.subs(example),
                sympy.Add(
                    sympy.Mul(Rational(10, 11), 1 - exp(Rational(-11, 20)), evaluate=False),
                    sympy.Mul(Rational(-2, 7), 1 - exp(Rational(-14, 5)), evaluate=False),
                    evaluate=False,
                ),
                sign="positive",
            ),
        ),
    )
