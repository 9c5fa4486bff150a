"""A pytest plugin for mutmut, which tries a mutant on the tests that reach its line, likeliest killers first.

It calls those tests directly, since starting pytest for each of ten thousand mutants takes hours.
A mutant that outlasts the time limit counts as a survivor, so the score is a lower bound.
"""

import linecache
import os
import pickle
import signal
import sys
import warnings
from collections import Counter, defaultdict
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies
from mutmut.runners.harness import PytestRunner
from mutmut.state import state as mutmut_state

LIMIT = float(os.environ.get("TDAUC_MUTANT_SECONDS", "2"))  # of processor time
KILLED, SURVIVED = 1, 0
COPY = Path.cwd()  # mutmut's working copy
KILLS = COPY / "kills.txt"  # a line for each killed mutant, with its killer
REACH = COPY / "reach.pickle"

calls = {}
tests_by_line = pickle.loads(REACH.read_bytes()) if REACH.exists() else defaultdict(set)


def pytest_collection_finish(session):
    for item in session.items:
        arguments = item.callspec.params if hasattr(item, "callspec") else {}
        # Fixtures and warning filters need pytest.
        if signature(item.obj).parameters.keys() == arguments.keys() and not item.get_closest_marker(
            "filterwarnings"
        ):
            calls[item.nodeid] = partial(item.obj, **arguments)


def pytest_collection():
    settings.load_profile("unshrunk")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    def note(code, line):
        if "__mutmut_orig" in code.co_qualname:
            tests_by_line[code.co_filename, line].add(item.nodeid)
        return monitoring.DISABLE

    monitoring, tool = sys.monitoring, sys.monitoring.COVERAGE_ID
    monitoring.use_tool_id(tool, __name__)
    monitoring.register_callback(tool, monitoring.events.LINE, note)
    monitoring.set_events(tool, monitoring.events.LINE)
    monitoring.restart_events()
    try:
        return (yield)
    finally:
        monitoring.free_tool_id(tool)


def pytest_sessionfinish():
    REACH.write_bytes(pickle.dumps(tests_by_line))
    # What loads on first use is loaded once here, and not in each mutant's process.
    for file, _ in tests_by_line:
        linecache.getlines(file)
    for module in "sympy", "matplotlib.pyplot", "tdauc.inference.resampling", "tdauc.results.drawing":
        import_module(module)
    import_module("tdauc.messages").catalogue()
    given(strategies.integers())(lambda _: None)()


def reaching(mutant, tests):
    """The tests that run the mutated line, or all that call the function if that line is no code."""
    module, _, name = mutant.rpartition(".")
    versions = vars(sys.modules[module])[f"mutants_{name.rpartition('_')[0]}"]
    original, changed = versions["_mutmut_orig"].__code__, versions[name].__code__
    lines, line = linecache.getlines(original.co_filename), original.co_firstlineno + 1
    while lines[line - 1] == lines[line - 1 + changed.co_firstlineno - original.co_firstlineno]:
        line += 1
    is_code = any(line == number for *_, number in original.co_lines())
    return tests_by_line.get((original.co_filename, line), () if is_code else tests)


def likeliest_first(tests, mutant):
    """Quick tests first, favouring those that have lately killed in this function or this module."""
    kills = KILLS.read_text().splitlines()[-2000:] if KILLS.exists() else []
    promise = Counter()
    for scope, worth in (mutant.rpartition("_")[0], 100), (mutant.rpartition(".")[0], 10):
        promise.update({kill.partition(" ")[2]: worth for kill in kills if kill.startswith(scope)})
    seconds, repeats, cost = mutmut_state().duration_by_test, Counter(), {}
    for test in sorted(tests, key=seconds.get):
        # Each further case of one test is less likely to find something new.
        repeats[family := test.partition("[")[0]] += 1
        cost[test] = seconds[test] * repeats[family] ** 0.5 / (1 + promise[test])
    return sorted(cost, key=cost.get)


def run_tests(runner, *, mutant_name, tests, through_pytest=PytestRunner.run_tests):
    if mutant_name is None:
        return through_pytest(runner, mutant_name=None, tests=tests)
    os.chdir(COPY)
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGPROF, lambda *_: os._exit(SURVIVED))
    signal.setitimer(signal.ITIMER_PROF, LIMIT)
    for test in likeliest_first(calls.keys() & reaching(mutant_name, tests) & set(tests), mutant_name):
        try:
            calls[test]()
        except pytest.skip.Exception:
            continue
        except Exception, pytest.fail.Exception:
            with KILLS.open("a") as kills:
                print(mutant_name, test, file=kills)
            return KILLED
    return SURVIVED


PytestRunner.run_tests = run_tests
