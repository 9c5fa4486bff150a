"""A function made from the catalogue is given back its own names, and no others."""

from dataclasses import asdict

import pytest

from tdauc.crosscheck import check
from tdauc.crosscheck.targets import TARGETS
from tests.crosscheck.made import QUICK, function_with, names
from tests.crosscheck.test_separation import CONTRACTS


def assert_named(contract, *departures):
    report = check(
        function_with(*departures, contract=contract), contract.target, **asdict(contract), **QUICK
    )
    assert sorted(names(report)) == sorted(departures), str(report)
    assert all(finding.counterexample.rows <= 6 for finding in report.findings)
    return report


FIRST_CONTRACT = {entry.name: contract for contract in reversed(CONTRACTS) for entry in contract.departures}


@pytest.mark.peers
@pytest.mark.parametrize("name", FIRST_CONTRACT)
def test_every_departure(name):
    assert_named(FIRST_CONTRACT[name], name)


@pytest.mark.parametrize(
    ("contract", "departures", "verdict"),
    [
        (TARGETS["censored"](), "g-at-event tie-tolerance refuses-zero-g-later", "differs"),
        (TARGETS["censored"](), "ties-win g-at-event status-flipped-kaplan-meier", "differs"),
        (TARGETS["competing"]("non-case"), "event-free-controls cases-before-horizon", "convention"),
        (TARGETS["integrated"](), "weighted-by-events", "convention"),
        (TARGETS["se"](), "se-nelson-aalen se-over-n-squared", "convention"),
    ],
)
def test_combinations(contract, departures, verdict):
    assert assert_named(contract, *departures.split()).verdict == verdict


def test_unstated_controls_are_found():
    report = check(function_with(contract=TARGETS["competing"]("event-free")), "competing", **QUICK)
    assert (report.verdict, report.contract.controls) == ("agrees", "event-free")


def test_a_departure_is_not_named_if_any_input_contradicts_it():
    ties_win = function_with("ties-win")
    report = check(lambda time, status, score, h: ties_win(time, status, abs(score), h), **QUICK)
    assert (report.departures, names(report)) == ([], ["unknown", "score-range"])
    assert "ties-win" in report.findings[0].explanation


def test_a_departure_that_nearly_fits_is_only_a_clue():
    ties_win = function_with("ties-win")
    report = check(lambda time, *rest: 0.123 if len(time) == 60 else ties_win(time, *rest), examples=50)
    assert names(report) == ["unknown"]
    assert "acts as if a tie counts as a win" in report.findings[0].explanation
