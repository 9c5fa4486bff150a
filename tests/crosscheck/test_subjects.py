"""Implementations that were written without sight of the catalogue."""

import pytest

from tdauc.crosscheck import check
from tests.crosscheck.subjects import CORRECT, FAULTY

# Its author called it a fault. A number where only positivity objects is a convention here.
CONVENTIONS = {"ignores_positivity"}


def each(functions, quick_every):
    """A share of them runs by default, and the rest with the slower tests."""
    pairs = [(function, target) for target, listed in functions.items() for function in listed]
    return [
        pytest.param(*pair, id=pair[0].__name__, marks=[pytest.mark.peers] if k % quick_every else [])
        for k, pair in enumerate(pairs)
    ]


def report_on(function, target):
    controls = "non-case" if target == "competing" else None
    return check(function, target, controls=controls, examples=10, largest=2500)


@pytest.mark.parametrize(("function", "target"), each(CORRECT, 4))
def test_a_correct_function_agrees(function, target):
    report = report_on(function, target)
    assert report.verdict == "agrees", str(report)


@pytest.mark.parametrize(("function", "target"), each(FAULTY, 10))
def test_a_faulty_function_is_caught(function, target):
    report = report_on(function, target)
    assert report.verdict == ("convention" if function.__name__ in CONVENTIONS else "differs")
    for finding in report.findings:
        assert finding.counterexample.rows <= 6 or finding.name in ("large-samples", "extreme-weights")
