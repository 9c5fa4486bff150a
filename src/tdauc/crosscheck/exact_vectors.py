"""The designed inputs with their exact answers, for projects that will not depend on tdauc."""

from typing import Any

from tdauc.crosscheck.contract import CONTROLS, WEIGHTINGS, Contract
from tdauc.crosscheck.designed import SKETCHES
from tdauc.crosscheck.targets import TARGETS, find_target
from tdauc.estimand.request import BOUNDARIES

VERSION = 1  # goes up when a field's meaning changes or a field is removed
ABOUT = (
    "Inputs with the exact AUC under inverse Kaplan–Meier weights, from tdauc. Status 0 is censored, and a "
    "higher score means a higher risk. `expected` is a fraction, or null where the answer is undefined; for "
    "a standard error it is a decimal, and `variance` is its square as a fraction. Numbers stand for their "
    "decimals."
)
CONTRACTS = (
    TARGETS["binary"](takes=("weights",)),
    *(TARGETS["censored"](boundary=boundary) for boundary in BOUNDARIES),
    TARGETS["censored"](takes=("matrix",)),
    TARGETS["censored"](takes=("landmark",)),
    *(TARGETS["competing"](controls, takes=("cause",)) for controls in CONTROLS),
    *(TARGETS["integrated"](weighting=weighting) for weighting in WEIGHTINGS),
    TARGETS["se"](),
    TARGETS["se"]("non-case"),
)


def cases(contract: Contract) -> list[dict[str, Any]]:
    """The hand-sized inputs, then the first of them under every probe, with a note."""
    ordinary = list(contract.inputs(*SKETCHES))
    probed = {p.apply(ordinary[0]): {"note": f"As the first, but {p.change}."} for p in contract.probes()}
    noted = [contract.vector(x) | note for x, note in probed.items() if x not in ordinary]
    return [*map(contract.vector, dict.fromkeys(ordinary)), *noted]


def vectors(target: str | None = None) -> dict[str, Any]:
    """Test inputs and their exact answers, ready for `json.dump`.

    Returns:
        `{"version", "about", "suites"}`. A suite has a `target`, the `options` that define its estimand, and
        `cases`: the function's arguments by name, with `expected`.
    """
    suites = [
        {"target": c.target, "options": c.options(), "reference": c.describe(), "cases": cases(c)}
        for c in CONTRACTS
        if target is None or type(c) is find_target(target)
    ]
    return {"version": VERSION, "about": ABOUT, "suites": suites}
