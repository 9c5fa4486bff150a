"""The walk of `test_every_quantity`, as a test for each setting. Only mutmut collects this file.

It runs the tests that reach a mutant until one fails, so it cannot use a fixture that walks them all at once.
"""

import pytest

from tests.quantities import leads
from tests.quantities.calls import landmark_settings, settings
from tests.quantities.rows import ROWS
from tests.quantities.test_every_quantity import assert_none, everything_from
from tests.quantities.walk import Walk


def assert_true(found):
    walk = Walk(ROWS)
    walk.visit(found)
    assert_none([failure for failures in walk.failures.values() for failure in failures])


@pytest.mark.parametrize("setting", list(settings()))
def test_a_setting(setting):
    for found in everything_from(setting):
        assert_true(found)


@pytest.mark.parametrize("each", list(landmark_settings()))
def test_landmarks(each):
    assert_true(leads.by_landmark(each))
