import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdauc import InputError
from tdauc.exercises.reader import read_answer

FUZZING = settings(max_examples=5 * settings().max_examples)
PIECES = [
    *"0179.,%+-*/^() e½√−²٣_#'\\\n\0=[]j",
    *["**", "//", "exp(", "ln(", "sqrt(", "log(", "1e308", "1e-400", "9**9", "0.5", "not ", " if ", " for "],
    *["true", "lambda", "await ", "()", "...", "(-1)", "0**", ".e"],
]


@pytest.mark.parametrize(
    ("text", "value", "figures"),
    [
        ("5/6", "5/6", None),
        ("0.833", "833/1000", 3),
        (".83", "83/100", 2),
        ("83.3%", "833/1000", 3),
        ("83,3 %", "833/1000", 3),
        ("0,833", "833/1000", 3),
        ("1,67", "167/100", 3),
        ("0.050", "1/20", 2),
        ("8.3E-1", "83/100", 2),
        ("−0.25", "-1/4", 2),
        ("007", "7", 1),
        (" = 0.5\n", "1/2", 1),
        ("(3+2)/6", "5/6", None),
        ("0,1 + 0,2", "3/10", None),
        ("[2 × ½ + 1] ÷ 3", "2/3", None),
        ("-2^2 + 2**-1", "-7/2", None),
        ("sqrt(0.25)", "1/2", None),
    ],
)
def test_ordinary_forms_are_read_exactly(text, value, figures):
    assert read_answer(text) == (Fraction(value), figures)


@pytest.mark.parametrize(
    "text", ["0.8/2.8*(1-exp(-2.8))", "2/7 * (1 - e^(-14/5))", "2/7*(1-EXP(-ln(e)*2.8))"]
)
def test_exponentials_are_read(text):
    assert read_answer(text).value == pytest.approx(2 / 7 * -math.expm1(-2.8), rel=1e-14)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1,667", "two ways"),
        ("1/2(3)", "two ways"),
        ("log(2)", "two ways"),
        ("1½", "two ways"),
        ("sqrt 1/4", "cannot be read"),
        ("1,234.5", "not one number"),
        ("0.5, 0.6", "not one number"),
        ("1 2/3", "cannot be read"),
        ("2²", "cannot be read"),
        ("0x10", "cannot be read"),
        ("", "cannot be read"),
        ("1 # 2", "cannot be read"),
        ("__import__('os').getcwd()", "cannot be read"),
        ("exit()", "Only numbers"),
        ("7//2", "Only numbers"),
        ("nan", "Only numbers"),
        ("1/0", "zero"),
        ("sqrt(-1)", "no real value"),
        ("9**9**9", "too large"),
        ("1e999999999", "too large"),
        ("exp(9999)", "too large"),
        ("9^400*9^400", "too large"),
        ("(" * 140 + "-" * 150, "cannot be read"),
        ("1" * 5000, "at most"),
    ],
)
def test_what_is_unclear_is_refused_with_a_reason(text, says):
    with pytest.raises(InputError, match=says):
        read_answer(text)


@FUZZING
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_gives_a_fraction_or_our_own_error(text):
    try:
        reading = read_answer(text)
    except InputError:
        return
    assert isinstance(reading.value, Fraction)


def joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left}){sign}({right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


@given(
    st.recursive(
        st.fractions(0, 99, max_denominator=99).map(lambda value: (str(value), value)),
        lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(joined),
        max_leaves=8,
    )
)
def test_arithmetic_is_exact(expression):
    text, value = expression
    assert read_answer(text).value == value
