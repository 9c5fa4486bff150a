from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdauc.exercises.marking import Mistake, mark_number
from tdauc.exercises.reader import read_answer

TIE = Mistake("ties-win", Fraction(3, 4), "a tie counts as a win")


def mark(typed, answer, mistakes=()):
    return mark_number(typed, read_answer(typed), Fraction(answer), mistakes)


@pytest.mark.parametrize(
    ("answer", "status", "spellings"),
    [
        ("5/6", "right", "5/6 10/12 0.833 .83 83.3% 83% 0,833 (3+2)/6 0.830 0.8333333333333334"),
        ("5/6", "imprecise", "0.8 80%"),
        ("5/6", "wrong", "0.84 0.834 4/5 83/100 1 0 -0.83 83.3"),
        ("5/8", "right", "0.62 0.63 0.625 0.6250 62% 63%"),
        ("1/2", "right", "0.5 .50 50% ½"),
        ("2/3", "wrong", "0.66 0.666"),
        ("5/3", "right", "1.7 1.67 1,67"),
        ("5/3", "imprecise", "2"),
        ("1/72", "right", "0.014 1.4e-2"),
        ("1/72", "imprecise", "0.01"),
        ("249/250", "right", "1.0 0.996"),
        ("249/250", "imprecise", "1"),
        ("0", "right", "0 0.0"),
        ("0", "wrong", "0.001"),
    ],
)
def test_rounding_rules(answer, status, spellings):
    assert {typed: mark(typed, answer).status for typed in spellings.split()} == dict.fromkeys(
        spellings.split(), status
    )


@given(st.fractions(Fraction(1, 999), 99, max_denominator=999), st.integers(2, 17))
def test_whatever_python_prints_to_two_figures_or_more_is_right(answer, figures):
    assert mark(f"{float(answer):#.{figures}g}", answer)


@pytest.mark.parametrize("typed", ["3/4", "0.75", "75%"])
def test_a_known_mistake_is_explained_without_the_answer(typed):
    verdict = mark(typed, "5/8", [TIE])
    assert not verdict
    assert verdict.message == f"Not right. {typed} is what you get if a tie counts as a win."


def test_a_coarse_number_that_is_also_a_mistake_is_told_both():
    message = mark("0.8", "5/6", [TIE._replace(value=Fraction(4, 5))]).message
    assert TIE.cause in message
    assert "more digits" in message


def test_a_missing_percent_sign_gets_the_same_reply_whatever_the_number():
    assert "%" in mark("83.3", "5/6").message
    assert mark("83.3", "5/6") == mark("83.3", "1/6")
