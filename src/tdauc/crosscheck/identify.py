"""Finds the fewest departures that reproduce a function."""

from collections.abc import Sequence

from tdauc.crosscheck.comparison import Comparison, Fit, predict
from tdauc.crosscheck.inputs import Input
from tdauc.departures import Departure
from tdauc.departures.evaluation import Combination, combine, compatible

MOST_AT_ONCE = 3
# Departures in these steps leave the numbers alone on ordinary inputs, so they can be added one at a time.
EDGE_STEPS = {
    "read_scores",
    "read_time",
    "sorts_grid",
    "skips_undefined",
    "checks_positivity",
    "refuses",
    "when_undefined",
}
EDGE_NAMES = {"pairwise-tie-tolerance", "landmark-float-sum", "horizons-sorted", "answers-sorted"}


def only_at_edges(departure: Departure) -> bool:
    return departure.name in EDGE_NAMES or EDGE_STEPS.issuperset(departure.steps)


def identify(
    readings: Sequence[Comparison], ordinary: Sequence[Input]
) -> tuple[Comparison, Combination] | None:
    """The smallest combination that gives every number that the function gave on the ordinary inputs.

    There are two readings of the function when either definition of the controls would do.
    """
    subject = readings[0].subject
    witnesses = [given for given in ordinary if any(v is not None for v in subject.ask(given).values)]
    candidates = [
        (reading, model)
        for reading in readings
        for model in combine(
            [
                entry
                for entry in reading.contract.departures
                if not only_at_edges(entry) and not (len(readings) > 1 and set(entry.steps) == {"controls"})
            ],
            MOST_AT_ONCE,
        )
    ]
    for reading, model in sorted(candidates, key=lambda candidate: len(candidate[1])):
        if not any(refutes(reading, given, model) for given in witnesses) and not vacuous(
            reading, witnesses, model
        ):
            return reading, model
    return None


def refutes(reading: Comparison, given: Input, model: Combination) -> bool:
    pairs = zip(reading.subject.ask(given).values, predict(reading.contract, given, model), strict=True)
    return any(a is not None and b is not None and not reading.close(a, b) for a, b in pairs)


def near_miss(reading: Comparison, ordinary: Sequence[Input]) -> str:
    """A sentence on the departure that explains nine in ten of the wrong answers, if there is one."""
    entries = [entry for entry in reading.contract.departures if not only_at_edges(entry)]
    wrong = [given for given in ordinary if refutes(reading, given, ())]
    explained = {entry: sum(not reading.fit(given, (entry,)) for given in wrong) for entry in entries}
    best = max(entries, key=explained.__getitem__)
    if explained[best] <= 0.9 * len(wrong):
        return ""
    return f"On {explained[best]} of the {len(wrong)} inputs where it differs, it acts as if {best.clause}."


def vacuous(reading: Comparison, witnesses: Sequence[Input], model: Combination) -> bool:
    """Whether the model escapes refutation only by seldom having an answer."""
    defined = [given for given in witnesses if None not in reading.predict(given)]
    return 2 * sum(None in reading.predict(given, model) for given in defined) > len(defined)


def extend(
    comparison: Comparison, model: Combination, entries: Sequence[Departure], inputs: Sequence[Input]
) -> Combination:
    """Add each departure that explains an edge case and contradicts nothing."""
    for entry in filter(only_at_edges, entries):
        if compatible(wider := (*model, entry)) and improves(comparison, model, wider, inputs):
            return extend(comparison, wider, entries, inputs)
    return model


def improves(comparison: Comparison, model: Combination, wider: Combination, inputs: Sequence[Input]) -> bool:
    # Any departure explains a refusal if it leaves no answer, so only a reason for refusing may do that.
    refusing = "refuses" in wider[-1].steps
    misfits = [x for x in inputs if (fit := comparison.fit(x, model)) and (fit is Fit.REFUSED) == refusing]
    if not any(comparison.fit(given, wider) is Fit.MATCHES for given in misfits):
        return False
    changed = (
        x for x in inputs if not comparison.same(comparison.predict(x, model), comparison.predict(x, wider))
    )
    return not any(comparison.fit(given, wider) for given in changed)
