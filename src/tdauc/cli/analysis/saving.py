"""The files that `--report` and `--plot` write. Each ends in a signature, which lets it be replaced."""

import argparse
import gzip
import os
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

from tdauc.errors import InputError
from tdauc.files.writing import check_output
from tdauc.messages import Message

FIGURES = "tdauc.report.figures"  # loaded only if wanted, since it needs matplotlib
SIGNATURE = b"Written by tdauc, which may replace this file."


def check(arguments: argparse.Namespace, inputs: list[str]) -> None:
    """Refuse, before any calculation, a file that could not be made or whose place is taken."""
    outputs = {flag: path for flag in ("plot", "report") if (path := getattr(arguments, flag)) is not None}
    if len(set(map(os.path.realpath, outputs.values()))) < len(outputs):
        raise InputError("one-file-for-both", "report")
    for flag, path in outputs.items():
        check_output(path, inputs=inputs)
        suffixes = {"plot": import_module(FIGURES).formats(), "report": ["html", "htm"]}[flag]
        stream = os.path.exists(path) and not os.path.isfile(path)
        if _format(path) not in suffixes and not (stream and flag == "report"):
            raise InputError("wrong-suffix", flag, suffixes=", .".join(suffixes))
        if os.path.isfile(path) and (size := os.path.getsize(path)):
            with open(path, "rb") as file:
                file.seek(max(0, size - 100))
                if SIGNATURE not in file.read():
                    raise InputError("foreign-file", flag, path=path)


def _format(path: str) -> str:
    return Path(path).suffix[1:].lower()


def signed(path: str, content: bytes) -> bytes:
    """With the signature as a comment in the file's own language, or where an image's readers do not look."""
    comment = b"<!-- %b -->\n" % SIGNATURE
    endings = dict.fromkeys(("pdf", "ps", "eps"), b"%% %b\n" % SIGNATURE) | {
        "svgz": gzip.compress(comment, compresslevel=0, mtime=0),
        "avif": (8 + len(SIGNATURE)).to_bytes(4) + b"free" + SIGNATURE,
    }
    return content + endings.get(_format(path), comment)


def figure(report: Any, arguments: argparse.Namespace, words: str) -> tuple[bytes, list[str]]:
    """The content of `--plot`, in fonts that have the letters of the user's `words`; and any note."""
    from matplotlib import font_manager, rcParams

    def lacking(font: str, letters: set[str]) -> set[str]:
        return {letter for letter in letters if not font_manager.get_font(font).get_char_index(ord(letter))}

    letters = lacking(
        font_manager.findfont(font_manager.FontProperties()), set(filter(str.isprintable, words))
    )
    families = list(rcParams["font.family"])
    for font in font_manager.fontManager.ttflist:
        usable = letters and not font.name.startswith("Last Resort") and os.path.isfile(font.fname)
        if usable and (left := lacking(font.fname, letters)) != letters:
            families, letters = [*families, font.name], left
    form, settings = _format(arguments.plot), {"font.family": families}
    as_text = letters and form.startswith("svg")  # left to the viewer, which may have more fonts
    chosen = import_module(FIGURES).chosen(
        report.contents, arguments.figure or "estimates", arguments.figure_at
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        content = chosen.saved(form, settings | ({"svg.fonttype": "none"} if as_text else {}))
    boxes = letters and not as_text
    return content, [Message("no-font", letters="".join(sorted(letters)[:8]))] if boxes else []
