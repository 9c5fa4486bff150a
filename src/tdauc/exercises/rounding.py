"""A fraction to so many significant figures."""

from decimal import Context, Decimal
from fractions import Fraction


def roundings(value: Fraction, figures: int) -> set[Fraction]:
    """The value to so many significant figures: two numbers if it lies halfway."""
    return {Fraction(_divide(value, figures, half)) for half in ("ROUND_HALF_UP", "ROUND_HALF_DOWN")}


def decimal(value: Fraction, figures: int = 3) -> str:
    """The value as a decimal, rounded if it has more significant figures than this."""
    return f"{_divide(value, figures, 'ROUND_HALF_UP'):f}"


def _divide(value: Fraction, figures: int, half: str) -> Decimal:
    return Context(prec=figures, rounding=half).divide(value.numerator, value.denominator)
