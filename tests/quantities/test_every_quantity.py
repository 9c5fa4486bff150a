"""Every public quantity of every result equals its truth, under every censoring model.

To add a quantity, give it a row in `rows.py` and its true value in `truths.py`.
"""

import pytest

from tests.quantities import leads, risks
from tests.quantities.calls import landmark_settings, settings
from tests.quantities.rows import ROWS
from tests.quantities.walk import NoQuantity, Walk

NAMES = {(kind, name) for kind in ROWS for name in ROWS[kind]}
QUANTITIES = sorted((kind, name) for kind, name in NAMES if not isinstance(ROWS[kind][name], NoQuantity))


def everything_from(setting):
    found = leads.result(setting)
    yield found
    if setting.estimator == "brier" and (setting.landmark, setting.inclusive) in [(None, False), (1, True)]:
        yield from risks.everything_from(found.truth)
    if not setting.thorough and setting.estimator not in ("auc", "brier"):
        return
    rival = leads.rival_of(found)
    yield leads.comparison(found, rival)
    if setting.thorough and hasattr(found.value, "integrate"):
        yield leads.comparison(leads.integral(found, "late"), leads.integral(rival, "late"))
    if setting.thorough and (setting.model.name == "strata" or setting.estimator == "binary_auc"):
        yield leads.report(found, rival)


@pytest.fixture(scope="module")
def walk():
    walk = Walk(ROWS)
    for setting in settings():
        try:
            for found in everything_from(setting):
                walk.visit(found)
        except (TypeError, ValueError) as refusal:
            walk.failures["calls"].append(f"{setting}: {refusal!r}")
    for each in landmark_settings():
        walk.visit(leads.by_landmark(each))
    return walk


def assert_none(failures):
    if failures:
        pytest.fail(
            "\n".join([f"{len(failures)} failures, such as:", *failures[:: len(failures) // 5 + 1]]), False
        )


def test_every_call_gives_a_result(walk):
    assert_none(walk.failures["calls"])


def test_every_public_name_has_a_row(walk):
    assert sorted(walk.names - NAMES) == []


def test_every_row_has_a_public_name(walk):
    assert sorted(NAMES - walk.names) == []


@pytest.mark.parametrize(("kind", "name"), QUANTITIES)
def test_quantity_equals_its_truth(walk, kind, name):
    assert walk.witnessed[kind, name]
    assert_none(walk.failures[kind, name])
