"""When a typed number stands for a value."""

from decimal import Context, Decimal
from fractions import Fraction

from tdauc.exercises.reader import Typed

# Lets in a value that was worked out in floating point, whose last digits are noise.
FLOAT_NOISE = Fraction(1, 10**12)


def stands_for(number: Typed, value: Fraction, figures: int) -> bool:
    """Whether the number is the value, or the value rounded to at least so many significant figures."""
    if abs(number.value - value) <= FLOAT_NOISE * abs(value):
        return True
    # Trying fewer figures than were typed forgives padding with zeros, as in 0.830 for 0.83.
    typed = range(figures, (number.figures or 0) + 1)
    return any(number.value in roundings(value, count) for count in typed)


def roundings(value: Fraction, figures: int) -> set[Fraction]:
    """The value to so many significant figures: two numbers if it lies halfway."""
    return {Fraction(_divide(value, figures, half)) for half in ("ROUND_HALF_UP", "ROUND_HALF_DOWN")}


def decimal(value: Fraction, figures: int = 3) -> str:
    """The value as a decimal, rounded if it has more significant figures than this."""
    return f"{_divide(value, figures, 'ROUND_HALF_UP'):f}"


def _divide(value: Fraction, figures: int, half: str) -> Decimal:
    return Context(prec=figures, rounding=half).divide(value.numerator, value.denominator)
