"""Reads a typed number or a line of arithmetic. The text is parsed and walked, never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tdauc.errors import InputError

LONGEST_ANSWER = 300
MOST_BITS = 2000

NUMBER = re.compile(r"([0-9.,]*[0-9][0-9.,]*)(?:e([-+]?[0-9]+))?( ?%)?")
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
# A fraction in one character keeps its brackets, so that 1½ is refused and not read as 11/2.
SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "[": "(", "]": ")"}
    | {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)"}
)
OPERATORS: dict[type, Callable[..., Fraction]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
FUNCTIONS: dict[str, Callable[[Fraction], float]] = {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt}


class Typed(NamedTuple):
    """What was typed.

    Attributes:
        value: Its value: exact, but for roots, logarithms and exponentials, which have a float's precision.
        figures: The significant figures of a lone decimal, which may be a rounding. None for arithmetic.
    """

    value: Fraction
    figures: int | None


def read_answer(answer: str) -> Typed:
    """Read an answer, or raise an InputError that says how to write it."""
    if len(answer) > LONGEST_ANSWER:
        raise InputError("answer-too-long", most=LONGEST_ANSWER)
    text = " ".join(answer.translate(SPELLINGS).lower().split()).lstrip("=≈~ ")
    if not re.fullmatch(r"[0-9a-z.,%+\-*/() ]+", text):
        raise InputError("unreadable-answer")
    numbers: list[Fraction] = []

    def set_aside(match: re.Match[str]) -> str:
        # Python's parser sees only each number's position in the list, so it never rounds one.
        numbers.append(_number(*match.groups()))
        return f" {len(numbers) - 1} "

    try:
        skeleton = NUMBER.sub(set_aside, text).strip()
        value = _evaluate(ast.parse(skeleton, mode="eval").body, numbers)
    except (SyntaxError, MemoryError, RecursionError) as error:
        raise InputError("unreadable-answer") from error
    except ZeroDivisionError as error:
        raise InputError("answer-divides-by-zero") from error
    except OverflowError as error:
        raise InputError("answer-out-of-range") from error
    lone = NUMBER.fullmatch(text.lstrip("+- "))
    return Typed(value, len(re.sub("[.,]", "", lone[1]).lstrip("0")) if lone else None)


def _number(digits: str, exponent: str | None, percent: str | None) -> Fraction:
    if THOUSANDS_OR_DECIMALS.fullmatch(digits):
        decimal, whole = digits.replace(",", "."), digits.replace(",", "")
        raise InputError("answer-with-comma", digits=digits, decimal=decimal, whole=whole)
    if digits.count(".") + digits.count(",") > 1 or digits.endswith(","):
        raise InputError("answer-with-two-marks", digits=digits)
    scale = _power(Fraction(10), Fraction(exponent or 0)) / (100 if percent else 1)
    return Fraction(digits.replace(",", ".")) * scale


def _evaluate(node: ast.expr, numbers: Sequence[Fraction]) -> Fraction:
    match node:
        case ast.Constant(int(position)):
            return numbers[position]
        case ast.Name("e"):
            return Fraction(math.e)
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_evaluate(operand, numbers))
        case ast.BinOp(left, ast.Pow(), right):
            return _power(_evaluate(left, numbers), _evaluate(right, numbers))
        case ast.BinOp(left, operation, right) if type(operation) in OPERATORS:
            value = OPERATORS[type(operation)](_evaluate(left, numbers), _evaluate(right, numbers))
            if _bits(value) > MOST_BITS:
                raise OverflowError
            return value
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return _in_floats(FUNCTIONS[name], _evaluate(argument, numbers))
        case ast.Call(ast.Name("log")):
            raise InputError("answer-with-log")
        case ast.Call(ast.Constant() | ast.BinOp()):
            raise InputError("answer-with-bare-product")
    raise InputError("answer-is-not-arithmetic")


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        return _in_floats(math.pow, base, exponent)
    if _bits(base) * abs(exponent) > MOST_BITS:
        raise OverflowError
    return base**exponent.numerator


def _in_floats(function: Callable[..., float], *arguments: Fraction) -> Fraction:
    try:
        return Fraction(function(*arguments))
    except ValueError as error:
        raise InputError("answer-is-not-real") from error


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
