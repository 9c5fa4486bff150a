"""Large work goes to threads, which never nest and never start in the browser."""

from threading import current_thread
from unittest.mock import patch

from tdauc.engines.fast.threads import map_in_threads

LARGE = 10**9


def workers(size):
    return set(map_in_threads(lambda _: current_thread(), range(4), size))


def test_only_large_work_leaves_the_callers_thread():
    assert workers(10) == {current_thread()}
    assert current_thread() not in workers(LARGE)


def test_the_answers_keep_their_order():
    assert map_in_threads(abs, range(0, -50, -1), LARGE) == list(range(50))


def test_threads_never_nest():
    assert map_in_threads(lambda _: workers(LARGE) == {current_thread()}, range(2), LARGE) == [True, True]


def test_the_browser_gets_no_threads():
    with patch("sys.platform", "emscripten"):
        assert workers(LARGE) == {current_thread()}
