"""Keeps our mathematical signs readable where the output is not UTF-8, as in a pipe on Windows."""

import codecs
import io
import sys

SPELLED = {
    "τ": "tau", "φ": "phi", "Σ": "Sum", "λ": "lambda", "½": "1/2", "−": "-", "–": "-", "×": "x", "·": "*",
    "≤": "<=", "≥": ">=", "≈": "~", "→": "->", "…": "...", "²": "^2", "∞": "inf", "√": "sqrt",
}  # fmt: skip


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    return SPELLED.get(sign, ascii(sign)[1:-1]), error.start + 1


def tolerate_any_encoding() -> None:
    codecs.register_error("tdauc-spell", _spell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tdauc-spell")
