"""The designed inputs with their exact answers, for projects that will not depend on tdauc."""

from collections.abc import Iterator
from typing import Any

from tdauc import exact
from tdauc.crosscheck.contract import CONTROLS, WEIGHTINGS, Contract
from tdauc.crosscheck.designed import SKETCHES, fitted
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.probes import probes
from tdauc.crosscheck.reference import result, right_answers
from tdauc.crosscheck.report import as_text
from tdauc.estimand.cohort import BOUNDARIES

VERSION = 1  # goes up when a field's meaning changes or a field is removed
ABOUT = (
    "Inputs with the exact AUC under inverse Kaplan–Meier weights, from tdauc. Status 0 is censored, and a "
    "higher score means a higher risk. `expected` is a fraction, or null where the answer is undefined; for "
    "a standard error it is a decimal, and `variance` is its square as a fraction. Numbers stand for their "
    "decimals."
)
CONTRACTS = (
    Contract("binary", takes=("weights",)),
    *(Contract("censored", boundary=boundary) for boundary in BOUNDARIES),
    Contract("censored", takes=("matrix",)),
    Contract("censored", takes=("landmark",)),
    *(Contract("competing", controls, takes=("cause",)) for controls in CONTROLS),
    *(Contract("integrated", weighting=weighting) for weighting in WEIGHTINGS),
    Contract("se"),
    Contract("se", "non-case"),
)


def inputs(contract: Contract) -> dict[Input, str]:
    """The hand-sized inputs, then the first of them under every probe; each with a note."""
    ordinary = [given for sketch in SKETCHES for given in fitted(contract, sketch)]
    probed = {probe.apply(ordinary[0]): f"As the first, but {probe.change}." for probe in probes(contract)}
    return dict.fromkeys(ordinary, "") | {x: note for x, note in probed.items() if x not in ordinary}


def cases(contract: Contract) -> Iterator[dict[str, Any]]:
    for given, note in inputs(contract).items():
        expected = [as_text(value) for value in right_answers(contract, given)]
        case = {**contract.arguments(given), "expected": expected if contract.lists_answers else expected[0]}
        if contract.target == "se":
            case["variance"] = expected[0] and str(result(exact, contract, given).variance[0])
        yield case | ({"note": note} if note else {})


def vectors(target: str | None = None) -> dict[str, Any]:
    """Test inputs and their exact answers, ready for `json.dump`.

    Returns:
        `{"version", "about", "suites"}`. A suite has a `target`, the `options` that define its estimand, and
        `cases`: the function's arguments by name, with `expected`.
    """
    suites = [
        {"target": c.target, "options": c.options(), "reference": c.describe(), "cases": list(cases(c))}
        for c in CONTRACTS
        if target is None or c.target == Contract(target).target
    ]
    return {"version": VERSION, "about": ABOUT, "suites": suites}
