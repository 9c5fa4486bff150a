"""The designed inputs tell every two entries of the catalogue apart, and each from the reference."""

from itertools import combinations

import pytest

from tdauc.crosscheck.designed import DESIGNED
from tdauc.crosscheck.identify import only_at_edges
from tdauc.crosscheck.investigation import NEARLY, standard_probes
from tdauc.crosscheck.targets import TARGETS
from tdauc.departures import CATALOGUE

CONTRACTS = [
    TARGETS["binary"](),
    TARGETS["binary"](takes=("weights",)),
    TARGETS["censored"](),
    TARGETS["censored"](boundary="inclusive", takes=("horizons",)),
    TARGETS["censored"](takes=("matrix", "landmark")),
    TARGETS["competing"]("event-free"),
    TARGETS["competing"]("non-case", takes=("landmark",)),
    TARGETS["integrated"](takes=("matrix",)),
    TARGETS["integrated"](weighting="events"),
    TARGETS["se"](),
    TARGETS["se"]("non-case"),
]


def answers(contract, inputs, model):
    return [value for given in inputs for value in contract.predict(given, model)]


def apart(a, b):
    return a is not None and b is not None and abs(a - b) > 4 * NEARLY * max(1, a, b)


@pytest.mark.parametrize(
    "contract", CONTRACTS, ids=lambda c: "-".join([c.target, *c.options().values(), *c.takes])
)
def test_every_pair_is_separated(contract):
    ordinary = list(contract.inputs(*DESIGNED))
    inputs = ordinary + [
        probe.apply(given) for probe, given in standard_probes(contract.probes(), contract, ordinary)
    ]
    models = [(), *((entry,) for entry in contract.departures)]
    on_ordinary = {model: answers(contract, ordinary, model) for model in models}
    on_all = {}
    together = []
    for first, second in combinations(models, 2):
        if any(map(apart, on_ordinary[first], on_ordinary[second], strict=True)):
            continue
        # Only a departure that waits for an edge case may need the probes, or an undefined answer.
        for model in {first, second} - set(on_all):
            on_all[model] = answers(contract, inputs, model)
        at_edges = all(map(only_at_edges, first + second))
        differ = any(
            (a is None) != (b is None) or apart(a, b)
            for a, b in zip(on_all[first], on_all[second], strict=True)
        )
        if not (at_edges and differ):
            together.append([entry.name for entry in first + second])
    assert together == []


def test_every_entry_is_covered():
    covered = {entry.name for contract in CONTRACTS for entry in contract.departures}
    # Under one Kaplan–Meier curve this is the same as having no weights. It is there for the exercises.
    assert set(CATALOGUE) - covered == {"g-at-horizon"}
