"""Gets at a file's bytes, within limits on what an archive or a line may hold."""

import gzip
import io
import re
import zipfile
from typing import IO, Any

from tdauc.errors import InputError

LARGEST_UNPACKED, LONGEST_LINE = 10**9, 4 * 10**6  # bytes


def first_bytes(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(64)
    stream.seek(0)
    return start


def unpacked(stream: Any) -> Any:
    """The file inside a gzip or zip archive; or else the stream itself, as for a workbook."""
    start, size = first_bytes(stream), 0
    if start.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=stream)
        size = stream.seek(LARGEST_UNPACKED + 1)  # which counts the bytes without keeping them
    elif start.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(stream)
        size = sum(member.file_size for member in archive.infolist())
        names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
        if not {"[Content_Types].xml", "content.xml"} & set(names):
            if len(names) != 1:
                raise InputError("several-in-archive", count=len(names))
            stream = archive.open(names[0])
    if size > LARGEST_UNPACKED:
        raise InputError("archive-too-large")
    return stream


def whole_text(stream: IO[bytes]) -> bytes:
    text, unfinished = io.BytesIO(), 0
    while block := stream.read(min(2**16, LONGEST_LINE + 1 - unfinished)):
        line_end = max(block.rfind(b"\n"), block.rfind(b"\r"))
        unfinished = unfinished + len(block) if line_end < 0 else len(block) - line_end - 1
        if unfinished > LONGEST_LINE:
            raise InputError("long-line")
        text.write(block)
    return text.getvalue()
