"""Keeps what we print readable where the output is not UTF-8, and harmless whatever a file holds."""

import codecs
import io
import re
import sys
from typing import TextIO

SPELLED = {
    "τ": "tau", "φ": "phi", "Σ": "Sum", "λ": "lambda", "½": "1/2", "−": "-", "–": "-", "×": "x", "·": "*",
    "≤": "<=", "≥": ">=", "≈": "~", "→": "->", "…": "...", "²": "^2", "∞": "inf", "√": "sqrt",
}  # fmt: skip


def say(text: str, file: TextIO | None = None) -> None:
    """Print, with escapes for the characters that would steer a terminal or reorder its text."""
    controls = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    print(re.sub(controls, lambda control: ascii(control[0])[1:-1], text), file=file)


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    return SPELLED.get(sign, ascii(sign)[1:-1]), error.start + 1


def tolerate_any_encoding() -> None:
    codecs.register_error("tdauc-spell", _spell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tdauc-spell")
