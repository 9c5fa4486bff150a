"""A pytest plugin for mutmut, which runs a mutant's likeliest killers first and stops at a time limit.

Without it, each mutant pays to collect the whole suite and each survivor to run it, which takes hours.
A mutant that outlasts the limit counts as a survivor, so the score is a lower bound.
"""

import os
import signal
from collections import Counter
from functools import cache
from pathlib import Path
from time import process_time

import pytest
from mutmut.state import state as mutmut_state

LIMIT = float(os.environ.get("TDAUC_MUTANT_SECONDS", "10"))  # of processor time
OVERHEAD = 0.005  # seconds that pytest spends on any test
HANG = 20  # seconds in one test, ten times the slowest
KILLS = Path("kills.txt")  # in mutmut's working copy: a line for each killed mutant, with its killer
KILLED, SURVIVED = 1, 0


def active_mutant():
    name = os.environ.get("MUTANT_UNDER_TEST", "")
    return name if "__mutmut_" in name else None


def likeliest_first(tests, mutant):
    """Quick tests first, favouring those that have killed in this function, this module or anywhere."""
    kills = [line.split(" ", 1) for line in KILLS.read_text().splitlines()] if KILLS.exists() else []
    scopes = mutant.rpartition("__mutmut_")[0], mutant.rpartition(".")[0], ""
    promise = Counter()
    for scope, worth in zip(scopes, (100, 10, 1), strict=True):
        promise.update(dict.fromkeys((test for name, test in kills if name.startswith(scope)), worth))
    seconds = mutmut_state().duration_by_test
    return sorted(tests, key=lambda test: (seconds[test] + OVERHEAD) / (1 + promise[test]))


@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    return True if active_mutant() else None


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    if not (mutant := active_mutant()):
        return

    @cache
    def collected(file):
        return {item.nodeid: item for item in session.perform_collect([file])}

    deadline = process_time() + LIMIT
    signal.signal(signal.SIGALRM, lambda *_: os._exit(KILLED))
    for test in likeliest_first(session.config.args, mutant):
        if process_time() > deadline:
            break
        signal.alarm(HANG)
        item = collected(test.partition("::")[0])[test]
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    os._exit(SURVIVED)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item, call):
    if (mutant := active_mutant()) and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
        with KILLS.open("a") as kills:
            print(mutant, item.nodeid, file=kills)
        os._exit(KILLED)  # nobody reads the report, which is slow to write
