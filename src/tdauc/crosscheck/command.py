"""Checks a program in any language, by exchanging lines of JSON with it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Thread
from typing import IO, Any, Self, cast

import numpy as np

from tdauc.crosscheck.calling import Unusable
from tdauc.errors import InputError
from tdauc.messages import Message

LONGEST_REPLY = 1 << 16
QUOTED = 300
STDERR_SHOWN = 2000
TIMEOUT = 20.0


class ProgramError(Exception):
    """The program replied with an error, which is as if a function had raised one."""


def read_reply(line: bytes) -> Any:
    """A number, None or a list of those. Raises ValueError for a line that is no reply."""
    if len(line) >= LONGEST_REPLY:
        raise ValueError
    try:
        reply = json.loads(line.decode(), parse_int=float)
    except RecursionError:
        raise ValueError from None
    if isinstance(reply, dict) and list(reply) == ["error"]:
        raise ProgramError(reply["error"])
    if not all(isinstance(item, float | None) for item in (reply if isinstance(reply, list) else [reply])):
        raise ValueError
    return reply


def abridged(text: str) -> str:
    return text if len(text) <= QUOTED else text[:QUOTED] + "…"


class Command:
    """A program that stands in for a function. Use it in a `with` block, which ends every process it starts.

    The program is started once. It reads one JSON object a line, with the function's arguments by name:

        {"time": [1.0, 2.0], "status": [1, 0], "score": [0.9, 0.1], "horizon": 1.0}

    and replies to each with one flushed line: a number, a list of numbers for several horizons, `null` where
    the answer is undefined, or `{"error": "why"}`. A crash, a hang or any other reply raises `InputError`.

    Args:
        program: The command line, as words or as one string. No shell is involved.
        timeout: The seconds to wait for each reply. The first includes the program's start.
    """

    def __init__(self, program: str | Sequence[str], timeout: float = TIMEOUT) -> None:
        try:
            self.words = shlex.split(program) if isinstance(program, str) else list(program)
        except ValueError as error:
            raise InputError("command-not-split", "command", error=str(error)) from None
        if not self.words:
            raise InputError("empty-command", "command")
        if not 0 < timeout <= 86_400:
            raise InputError("timeout-out-of-range", "timeout")
        self.timeout = timeout
        self.process: subprocess.Popen[bytes] | None = None
        self.waiter: Thread | None = None

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            self.stderr = cleanup.enter_context(tempfile.TemporaryFile())
            pipe = subprocess.PIPE
            try:
                self.process = subprocess.Popen(
                    self.words, stdin=pipe, stdout=pipe, stderr=self.stderr, start_new_session=True
                )
            except (OSError, ValueError) as error:
                raise InputError("command-not-started", "command", error=str(error)) from None
            cleanup.callback(self.stop, self.process)
            self.cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.cleanup.close()
        self.process = None

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        if sys.platform == "win32":
            process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        if self.waiter:
            self.waiter.join(1)
            if self.waiter.is_alive():  # a process that left the group holds a pipe, so closing would block
                return
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.process is None:
            raise Unusable("command-not-running", "command")
        names = ("time", "status", "score", "horizon")
        if len(arguments) < len(names):
            names = ("outcome", "score", "sample_weight", "")
        named = dict(zip(names, arguments, strict=False)) | keywords
        request = json.dumps({name: np.asarray(value).tolist() for name, value in named.items()})
        lines: list[bytes] = []
        self.waiter = Thread(target=exchange, args=(self.process, request, lines), daemon=True)
        self.waiter.start()
        self.waiter.join(self.timeout)
        if not lines:
            raise self.failure(Message("no-reply", seconds=self.timeout), request)
        if not (line := lines[0]):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            status = self.process.returncode
            ending = Message("program-closed" if status is None else "program-ended", status=status)
            raise self.failure(Message("gone-before-replying", ending=ending), request)
        try:
            return read_reply(line)
        except ValueError:
            text = abridged(repr(line.decode(errors="replace").rstrip("\r\n")))
            raise self.failure(Message("unreadable-reply", reply=text), request) from None

    def failure(self, what: Message, request: str) -> Unusable:
        self.stderr.seek(max(0, self.stderr.seek(0, os.SEEK_END) - STDERR_SHOWN))
        tail = self.stderr.read(STDERR_SHOWN).decode(errors="replace").strip()
        code = "program-failed-aloud" if tail else "program-failed"
        return Unusable(code, what=what, request=abridged(request), tail=tail)


def exchange(process: subprocess.Popen[bytes], request: str, lines: list[bytes]) -> None:
    """Send a line and read one. Either can block, so this runs in a thread that the caller can give up on."""
    stdin, stdout = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    with suppress(OSError):  # a program that has gone may still have left a last line
        stdin.write(request.encode() + b"\n")
        stdin.flush()
    lines.append(stdout.readline(LONGEST_REPLY))
