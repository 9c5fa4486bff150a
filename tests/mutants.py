"""A pytest plugin for mutmut, which tries a mutant on the tests that reach its line, likeliest killers first.

It calls those tests in mutmut's own process, since a fork and a pytest for each of ten thousand take hours.
A mutant that outlasts the time limit counts as a survivor, so the score is a lower bound.
"""

import linecache
import os
import pickle
import signal
import sys
import warnings
from collections import Counter, defaultdict, deque
from contextlib import chdir
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path
from time import process_time

import pytest
from hypothesis import given, settings, strategies
from mutmut.mutation.trampoline import set_mutant_under_test
from mutmut.state import state as mutmut_state
from mutmut.workers.isolation import ForkRunner, MutantResult

LIMIT = float(os.environ.get("TDAUC_MUTANT_SECONDS", "2"))  # of processor time
KILLED, SURVIVED = 1, 0
COPY = Path.cwd()  # mutmut's working copy
KILLS = COPY / "kills.txt"  # a line for each killed mutant, with its killer
REACH = COPY / "reach.pickle"

calls, new_tests, verdicts, kills = {}, set(), deque(), deque(maxlen=1000)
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

    new_tests.add(item.nodeid)  # mutmut has pytest run only those that it has not seen before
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
    # What loads on first use is loaded here, so that the time limit cannot interrupt it.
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
    """New tests and quick ones first, favouring recent killers in this function or this module."""
    promise = Counter()
    for scope, worth in (mutant.rpartition("_")[0], 100), (mutant.rpartition(".")[0], 10):
        promise.update({test: worth for name, test in kills if name.startswith(scope)})
    seconds, repeats, cost = mutmut_state().duration_by_test, Counter(), {}
    for test in sorted(tests, key=seconds.get):
        # Each further case of one test is less likely to find something new.
        repeats[family := test.partition("[")[0]] += 1
        cost[test] = seconds[test] * repeats[family] ** 0.5 / (1 + promise[test])
    return sorted(cost, key=lambda test: (test not in new_tests, cost[test]))


class OutOfTime(BaseException):
    pass


def out_of_time(*_):
    raise OutOfTime


def fails(test, mutant):
    set_mutant_under_test(mutant)
    try:
        with warnings.catch_warnings(record=True, action="error", category=RuntimeWarning):
            calls[test]()
    except pytest.skip.Exception:
        return False
    except Exception, pytest.fail.Exception:
        return True
    finally:
        set_mutant_under_test("")
    return False


def killer(mutant, tests):
    """A test that fails on the mutant and then passes without it, so that no earlier mutant is to blame."""
    tests = likeliest_first(calls.keys() & reaching(mutant, tests) & set(tests), mutant)
    signal.signal(signal.SIGPROF, out_of_time)
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, LIMIT, LIMIT)
            failed = next((test for test in tests if fails(test, mutant)), None)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except OutOfTime:
        return None
    return failed if failed and not fails(failed, "") else None


def submit(_runner, mutant, tests, *_limits):
    start = process_time()
    with chdir(COPY), KILLS.open("a") as log:
        if test := killer(mutant, tests):
            kills.append((mutant, test))
            print(mutant, test, file=log)
    verdicts.append(
        MutantResult(
            mutant_name=mutant, exit_code=KILLED if test else SURVIVED, duration=process_time() - start
        )
    )


ForkRunner.submit = submit
ForkRunner.has_capacity = lambda _: not verdicts
ForkRunner.pending_count = lambda _: len(verdicts)
ForkRunner.wait_for_result = lambda _: verdicts.popleft()
ForkRunner.run_clean_tests = lambda _, tests: 0  # `killer` runs each test that matters without the mutant
