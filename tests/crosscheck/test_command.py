"""Programs that answer lines of JSON, well or badly."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tdauc import InputError
from tdauc.crosscheck import Command, check
from tdauc.crosscheck.calling import FunctionUnderTest
from tdauc.crosscheck.command import ProgramError, read_reply
from tdauc.crosscheck.designed import DESIGNED
from tdauc.crosscheck.targets import TARGETS
from tests.crosscheck.made import QUICK

TIES_WIN = """
import json, sys
for line in sys.stdin:
    x = json.loads(line)
    cases, controls = ([s for s, y in zip(x["score"], x["outcome"]) if y == k] for k in (1, 0))
    wins = [a >= b for a in cases for b in controls]
    print(json.dumps(sum(wins) / len(wins) if wins else {"error": "no pairs"}), flush=True)
"""


def python(code, **options):
    return Command([sys.executable, "-S", "-c", code], **options)


def test_a_program_is_checked_like_a_function():
    with python(TIES_WIN) as function:
        assert check(function, "binary", **QUICK).departures == ["ties-win"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; input(); sys.exit('it broke')", r"(?s)ended with status 1.*\"horizon\".*it broke"),
        ("pass", "ended with status 0"),
        ("import time; time.sleep(60)", "gave no reply in 0.5 seconds"),
        ("input(); print('[1] 0.5')", r"replied '\[1\] 0.5', which cannot be read"),
        ("input(); print('\"0.5\"')", "cannot be read"),
        ("import sys; sys.stdout.buffer.write(b'\\xff\\x1b\\n')", "cannot be read"),
        ("while True: print('x' * 999, end='')", "cannot be read"),
        ("while True: print('1' * 999, end='')", "cannot be read"),
    ],
)
def test_a_broken_program_gets_a_clear_report(code, message):
    with (
        pytest.raises(InputError, match=message),
        python(code, timeout=0.5 if "sleep" in code else 20) as function,
    ):
        check(function, **QUICK)


def test_a_program_that_never_reads_cannot_block_a_large_request():
    with (
        pytest.raises(InputError, match="no reply"),
        python("import time; time.sleep(60)", timeout=0.2) as function,
    ):
        function(np.zeros(100_000), np.zeros(100_000))


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    return False


@pytest.mark.skipif(not os.path.exists("/proc/self/stat"), reason="reads /proc")
def test_no_process_is_left_behind():
    code = """
import os, subprocess, time
print([os.getpid(), subprocess.Popen(["sleep", "60"]).pid], flush=True)
time.sleep(60)
"""
    with python(code) as function:
        pids = [int(pid) for pid in function([1], [0.5])]
        assert all(map(is_running, pids))
    for _ in range(500):
        if any(map(is_running, pids)):
            sleep(0.01)
    assert not any(map(is_running, pids))


@pytest.mark.parametrize("program", ["", "'unclosed", "no-such-program-for-tdauc", "nul\0byte"])
def test_a_command_that_cannot_start(program):
    with pytest.raises(InputError, match="command"), Command(program):
        pass


values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["error", "auc"]), inner),
)
GIVEN = next(TARGETS["censored"]().inputs(*DESIGNED))


@given(st.binary() | values.map(lambda value: json.dumps(value).encode()))
@example(b"[" * 50_000)
@example(b"9" * 5000)
@example(b'{"error": "\\ud800"}')
def test_any_reply_is_an_answer_or_is_garbage(line):
    try:
        read_reply(line)
    except ValueError:
        return  # which `Command` reports as garbage
    except ProgramError:
        pass
    answer = FunctionUnderTest(lambda *arguments: read_reply(line), TARGETS["censored"]()).ask(GIVEN)
    assert len(answer.values) == 1
    assert json.dumps(answer, allow_nan=False, ensure_ascii=False).encode()
