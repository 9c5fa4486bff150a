"""Writes results."""

import csv
import io
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from tdauc.errors import InputError


def check_output(path: str, *, inputs: Iterable[str]) -> None:
    """Refuse a path that cannot take a result. Call it before a long calculation, to fail early."""
    if any(_is_same_file(path, source) for source in inputs):
        raise InputError("output-is-input", path=path)
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError("output-is-folder", path=path)
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise InputError("output-without-folder", path=path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise InputError("output-read-only", path=path)


def write_whole(path: str, content: bytes, *, inputs: Iterable[str]) -> None:
    """Write all of `content`, or leave `path` as it was. `inputs` are never replaced."""
    check_output(path, inputs=inputs)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # a pipe or a device is written to, never replaced
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError("not-written", path=path, why=error.strerror) from None


def csv_text(header: Sequence[str], rows: Iterable[Iterable[str | float | None]]) -> str:
    """A CSV table in which no text can run as a spreadsheet formula. None and NaN are left empty."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_inert, row) for row in chain([header], rows))
    return text.getvalue()


def _inert(cell: str | float | None) -> str | float | None:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
    return cell if cell == cell else None


def _is_same_file(path: str, source: str) -> bool:
    with suppress(OSError):  # a file that is not there cannot be lost
        theirs = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return os.path.isfile(path) and os.path.samestat(os.stat(path), theirs)
    return False


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".tdauc-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
