"""The population values against closed forms that were derived another way."""

import math
from fractions import Fraction

import mpmath
import pytest
from mpmath import exp, mpf

from tdauc import InputError, UndefinedError
from tdauc.theory import (
    Binormal,
    BivariateNormal,
    CompetingRisks,
    DiscreteScore,
    FollowUp,
    Hazard,
    IllnessDeath,
    ProportionalHazards,
)

TWO_GROUPS = DiscreteScore([0, 1])


@pytest.fixture(autouse=True)
def forty_digits():
    with mpmath.workdps(40):
        yield


def agree(got, expected, digits=30):
    return abs(got - expected) < mpf(10) ** -digits


def two_group_auc(cases, controls):
    """With a binary score the AUC is the mean of sensitivity and specificity."""
    return (cases[1] / sum(cases) + controls[0] / sum(controls)) / 2


def test_binormal_is_the_integral_of_the_case_density_times_the_control_distribution():
    expected = mpmath.quad(lambda x: mpmath.npdf(x, mpf(6) / 5, 2) * mpmath.ncdf(x), [-30, -8, 0, 8, 30])
    assert agree(Binormal(separation=1.2, spread=2).auc(), expected)


@pytest.mark.parametrize("correlation", [Fraction(7, 10), Fraction(-2, 5)])
def test_bivariate_normal_at_the_median_time_is_an_orthant_probability(correlation):
    rho = mpf(correlation.numerator) / correlation.denominator
    expected = mpf(1) / 2 + 2 / mpmath.pi * mpmath.asin(rho / mpmath.sqrt(2))
    assert agree(BivariateNormal(correlation).truth().auc(1), expected)


def test_proportional_hazards_starts_from_the_binormal_auc():
    # The earliest cases are the normal tilted by exp(effect · score): a normal shifted by the effect.
    early = ProportionalHazards(effect=1.5).truth().auc(Fraction(1, 10**40))
    assert agree(early, mpmath.ncdf(1.5 / mpmath.sqrt(2)))


def test_proportional_hazards_with_two_groups():
    survival = [exp(-mpf(3) / 5), exp(-mpf(3) / 5 * mpmath.e)]
    expected = two_group_auc([3 * (1 - survival[0]), 1 - survival[1]], [3 * survival[0], survival[1]])
    population = ProportionalHazards(rate=0.3, score=DiscreteScore([1, 0], shares=[1, 3]))
    assert agree(population.truth().auc(2), expected)


def test_a_score_without_effect_has_one_half():
    assert agree(ProportionalHazards(effect=0).truth().auc(3), 0.5)


@pytest.mark.parametrize("controls", ["event-free", "non-case"])
@pytest.mark.parametrize(
    ("target", "rule", "case_states", "event_free_states"),
    [
        ("ill", "next", [1, 3], [0]),
        ("ill", "reach", [1, 3], [0]),
        ("ill", "occupy", [1], [0]),
        ("dead", "next", [2], [0]),
        ("dead", "reach", [2, 3], [0, 1]),
        ("dead", "occupy", [2, 3], [0, 1]),
    ],
)
def test_illness_death_against_the_matrix_exponential(target, rule, case_states, event_free_states, controls):
    def occupation(onset, direct, after):
        """States: well, ill, dead without illness, dead after illness."""
        rates = [[-onset - direct, onset, direct, 0], [0, -after, 0, after], [0] * 4, [0] * 4]
        return mpmath.expm(mpmath.matrix(rates))[0, :]

    # At score 0 the rates of leaving the two living states are equal, which is the formula's special case.
    groups = [occupation(1, 2, 3), occupation(mpmath.e, 2, 3 / mpmath.e)]
    cases = [sum(group[k] for k in case_states) for group in groups]
    event_free = [sum(group[k] for k in event_free_states) for group in groups]
    expected = two_group_auc(cases, event_free if controls == "event-free" else [1 - p for p in cases])
    population = IllnessDeath(Hazard(1, 1), Hazard(2), Hazard(3, -1), TWO_GROUPS)
    assert agree(population.truth(target=target, rule=rule, controls=controls).auc(1), expected)
    if rule == "next":
        competing = CompetingRisks([Hazard(1, 1), Hazard(2)], TWO_GROUPS)
        assert agree(competing.truth(cause=1 if target == "ill" else 2, controls=controls).auc(1), expected)


def test_the_integral_against_an_antiderivative():
    # Hazards 1 and 2, u = exp(−h): sensitivity (1 + u)/(2 + u), specificity 1/(1 + u).
    def antiderivative(h):
        return (h * 3 / 2 + mpmath.ln(1 + exp(-h)) - mpmath.ln(2 + exp(-h)) / 2) / 2

    truth = ProportionalHazards(effect=Fraction(str(mpmath.ln(2))), score=TWO_GROUPS).truth()
    assert agree(truth.integrated_auc(1, 3), (antiderivative(mpf(3)) - antiderivative(mpf(1))) / 2)


def test_a_weighting_leans_the_integral_towards_its_horizons():
    truth = ProportionalHazards(score=TWO_GROUPS).truth()
    early, uniform, late = (
        truth.integrated_auc(1, 3, weighting=lambda h, k=power: 7 * h**k, digits=8) for power in (-2, 0, 2)
    )
    assert truth.auc(1) < early < uniform < late < truth.auc(3)
    assert agree(uniform, truth.integrated_auc(1, 3, digits=8), digits=8)


@pytest.mark.parametrize("weighting", [lambda h: 0, lambda h: 2 - h, lambda h: int(h > 1.3)])
def test_an_unusable_weighting_gives_no_number(weighting):
    with pytest.raises(UndefinedError, match="weighting"):
        ProportionalHazards(score=TWO_GROUPS).truth().integrated_auc(1, 3, weighting=weighting, digits=9)


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: ProportionalHazards(rate=0), "rate"),
        (lambda: Hazard(effect=math.nan), "effect"),
        (lambda: Hazard(rate="1"), "rate"),
        (lambda: BivariateNormal(1), "correlation"),
        (lambda: Binormal(prevalence=1), "prevalence"),
        (lambda: DiscreteScore([1, 1]), "values"),
        (lambda: DiscreteScore([1, 2], [1]), "shares"),
        (lambda: CompetingRisks([0.5]), "hazards"),
        (lambda: CompetingRisks().truth(cause=0, controls="non-case"), "cause"),
        (lambda: CompetingRisks().truth(cause=1, controls="all"), "controls"),
        (lambda: IllnessDeath().truth(target="well", rule="next", controls="non-case"), "target"),
        (lambda: FollowUp(step=0), "step"),
        (lambda: FollowUp(rate=-1), "rate"),
        (lambda: BivariateNormal().truth().auc(0), "horizon"),
        (lambda: BivariateNormal().truth().integrated_auc(2, 1), "stop"),
        (lambda: BivariateNormal().simulate(2.5, rng=0), "size"),
        (lambda: BivariateNormal().simulate(2, rng=-1), "rng"),
    ],
)
def test_bad_parameters_are_named(call, argument):
    with pytest.raises(InputError) as refusal:
        call()
    assert refusal.value.argument == argument
