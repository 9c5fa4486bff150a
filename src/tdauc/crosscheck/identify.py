"""Finds the fewest departures that reproduce a function."""

from collections.abc import Sequence
from itertools import filterfalse

from tdauc.crosscheck.inputs import Input, close
from tdauc.crosscheck.judge import Judge, Mismatch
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


def identify(judges: Sequence[Judge], ordinary: Sequence[Input]) -> tuple[Judge, Combination] | None:
    """The smallest combination that gives every number that the function gave on the ordinary inputs.

    There are two judges when either definition of the controls would do.
    """
    witnesses = [given for given in ordinary if any(v is not None for v in judges[0].tested.values(given))]
    candidates: list[tuple[Judge, Combination]] = []
    for judge in judges:
        central = filterfalse(only_at_edges, judge.contract.departures)
        entries = [x for x in central if len(judges) == 1 or set(x.steps) != {"controls"}]
        candidates += [(judge, model) for model in combine(entries, MOST_AT_ONCE)]
    for judge, model in sorted(candidates, key=lambda candidate: len(candidate[1])):
        if not any(refutes(judge, given, model) for given in witnesses):
            # A model may not escape refutation only by seldom having an answer.
            defined = [given for given in witnesses if None not in judge.predict(given)]
            if 2 * sum(None in judge.predict(given, model) for given in defined) <= len(defined):
                return judge, model
    return None


def refutes(judge: Judge, given: Input, model: Combination) -> bool:
    pairs = zip(judge.tested.values(given), judge.contract.predict(given, model), strict=True)
    return any(a is not None and b is not None and not close(a, b, judge.tolerance) for a, b in pairs)


def near_miss(judge: Judge, ordinary: Sequence[Input]) -> str:
    """A sentence on the departure that explains nine in ten of the wrong answers, if there is one."""
    entries = [entry for entry in judge.contract.departures if not only_at_edges(entry)]
    wrong = [given for given in ordinary if refutes(judge, given, ())]
    explained = {entry: sum(not judge.mismatch(given, (entry,)) for given in wrong) for entry in entries}
    best = max(entries, key=explained.__getitem__)
    if explained[best] <= 0.9 * len(wrong):
        return ""
    return f"On {explained[best]} of the {len(wrong)} inputs where it differs, it acts as if {best.clause}."


def extend(
    judge: Judge, model: Combination, entries: Sequence[Departure], inputs: Sequence[Input]
) -> Combination:
    """Add each departure that explains an edge case and contradicts nothing."""
    for entry in filter(only_at_edges, entries):
        if compatible(wider := (*model, entry)) and improves(judge, model, wider, inputs):
            return extend(judge, wider, entries, inputs)
    return model


def improves(judge: Judge, model: Combination, wider: Combination, inputs: Sequence[Input]) -> bool:
    # Any departure explains a refusal if it leaves no answer, so only a reason for refusing may do that.
    refusing = "refuses" in wider[-1].steps
    mismatches = [
        x
        for x in inputs
        if (mismatch := judge.mismatch(x, model)) and (mismatch is Mismatch.REFUSED) == refusing
    ]
    if not any(judge.mismatch(given, wider) is Mismatch.NONE for given in mismatches):
        return False
    changed = (x for x in inputs if not judge.same(judge.predict(x, model), judge.predict(x, wider)))
    return not any(judge.mismatch(given, wider) for given in changed)
