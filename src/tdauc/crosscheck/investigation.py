"""The search itself: from a function and its contract to a list of findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from tdauc.crosscheck.calling import FunctionUnderTest
from tdauc.crosscheck.contract import CONTROLS, Contract
from tdauc.crosscheck.identify import extend, identify, near_miss
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.judge import Judge, Mismatch
from tdauc.crosscheck.probes import HORIZON_ORDERS, ROW_ORDERS, Probe
from tdauc.crosscheck.report import Counterexample, Finding, in_words
from tdauc.crosscheck.scaling import SMALLEST, try_large_samples
from tdauc.crosscheck.shrinking import smallest
from tdauc.crosscheck.symptoms import SYMPTOMS
from tdauc.departures import CATALOGUE, Departure
from tdauc.departures.evaluation import Combination

Probed = list[tuple[Probe, Input]]

NEARLY = 1e-3  # answers this close are the same calculation in lower precision
REPEATED = 25
FULLY_PROBED = 8
ALWAYS_REORDERED = 25
# A departure that explains only part of what these probes show is not the cause of it.
SUPERSEDED_BY = {
    **dict.fromkeys(["tie-tolerance", "pairwise-tie-tolerance", "float32-scores"], "score-precision"),
    **dict.fromkeys(["float32-times", "landmark-float-sum"], "time-scale"),
}
DOMAIN_OPTIONS = {
    "score-range": "score_range",
    "score-precision": "tie_tolerance",
    "time-scale": "time_tolerance",
}


class Investigation:
    """Fits a combination of departures to the function, then accounts for whatever it leaves unexplained.

    Attributes:
        model: The departures that reproduce the function on ordinary inputs, if any do.
        identified: Whether they do. If not, the model only excuses conventions.
        contradicted: Whether the function has given a number that the model does not, on any input at all.
    """

    def __init__(self, tested: FunctionUnderTest, ordinary: Sequence[Input]) -> None:
        self.tested, self.ordinary = tested, ordinary
        contract = tested.contract
        unstated = contract.competing and contract.controls is None
        contracts = [replace(contract, controls=c) for c in CONTROLS] if unstated else [contract]
        judges = [Judge(tested, c, max(NEARLY, contract.tolerance)) for c in contracts]
        found = identify(judges, ordinary)
        nearest = min(judges, key=lambda judge: sum(judge.mismatch(x) is Mismatch.WRONG for x in ordinary))
        self.loosely, self.model = found or (nearest, ())
        self.contract = self.loosely.contract
        self.strictly = replace(self.loosely, tolerance=contract.tolerance)
        self.imprecise = bool(found) and any(map(self.loses_precision, ordinary))
        self.judge = self.loosely if self.imprecise else self.strictly
        self.identified, self.contradicted = bool(found), self.imprecise or not found
        self.order_matters = False
        self.largest_sample = max(map(len, ordinary))

    def findings(self, largest: int | None, seed: int) -> list[Finding]:
        if unrepeatable := list(self.repeatability()):
            return unrepeatable + list(self.changed_input())
        probed = self.probed()
        self.explain_edges([*self.ordinary, *(probe.apply(given) for probe, given in probed)])
        symptoms = list(self.moved_answers(probed))
        if self.imprecise:
            hint = "If that is intended, state it with `tolerance` or `float32`."
            symptoms += self.finding("lost-precision", self.smallest(self.loses_precision), hint)
        symptoms += self.missing_and_invented_answers()
        if not self.contradicted and not any(finding.name == "error-on-valid-input" for finding in symptoms):
            symptoms += self.large_samples(largest, seed)
        causes = self.causes()
        if not self.identified and causes and causes[0].kind == "fault":
            causes, symptoms = [with_clues(causes[0], symptoms)], []
        found = [*causes, *symptoms, *self.changed_input()]
        return sorted(found, key=lambda finding: finding.kind != "fault")

    def finding(self, name: str, given: Input | None, detail: str = "") -> Iterator[Finding]:
        """A symptom or a departure, if there is an input that shows it."""
        if given is not None:
            entry = SYMPTOMS.get(name) or CATALOGUE[name]
            example = Counterexample.of(self.contract, given, self.tested.ask(given))
            yield Finding(name, entry.kind, entry.title, f"{entry.explanation} {detail}".strip(), example)

    def smallest(self, shows: Callable[[Input], bool], inputs: Iterable[Input] | None = None) -> Input | None:
        return smallest(self.contract, self.ordinary if inputs is None else inputs, shows)

    def contradicts(self, given: Input) -> bool:
        return self.judge.mismatch(given, self.model) is Mismatch.WRONG

    def repeatability(self) -> Iterator[Finding]:
        def varies(given: Input) -> bool:
            first = self.tested.values(given)
            return any(not self.strictly.same(first, self.tested.call(given).values) for _ in range(2))

        return self.finding("not-repeatable", self.smallest(varies, self.ordinary[:REPEATED]))

    def changed_input(self) -> Iterator[Finding]:
        def changes(given: Input) -> bool:
            self.tested.ask(given)
            return given in self.tested.changed

        if given := self.smallest(changes, list(self.tested.changed)):
            yield from self.finding("input-changed", given, f"Here it changes {self.tested.changed[given]}.")

    def loses_precision(self, given: Input) -> bool:
        return self.strictly.mismatch(given, self.model) > self.loosely.mismatch(given, self.model)

    def probed(self) -> Probed:
        """Every probe on a few inputs, and one probe on each of the others."""
        applicable = self.contract.probes(self.identified)
        defined = [given for given in self.ordinary if None not in self.judge.predict(given)]
        pairs = [*standard_probes(applicable, self.contract, self.ordinary), *zip(cycle(applicable), defined)]
        return [(probe, x) for probe, x in dict.fromkeys(pairs) if self.contract.admits(probe.apply(x))]

    def explain_edges(self, inputs: Sequence[Input]) -> None:
        entries = self.contract.departures
        if not self.identified:  # it is then enough to excuse what is legitimate
            entries = [entry for entry in entries if entry.kind == "convention"]
        self.model = extend(self.judge, self.model, entries, inputs)
        # A reason for refusing is named only if it is the function's only one.
        if any(self.judge.mismatch(given, self.model) is Mismatch.REFUSED for given in self.ordinary):
            self.model = tuple(entry for entry in self.model if "refuses" not in entry.steps)

    def moves(self, probe: Probe, given: Input) -> bool:
        """Whether the probe moves the answer, in a way that the model does not explain."""
        other = probe.apply(given)
        if None in self.judge.predict(given) or not self.contract.admits(other):
            return False
        before, after = self.tested.values(given), self.tested.values(other)
        if probe in HORIZON_ORDERS and len(before) > 1:
            before = before[1:] + before[:1]
        if probe not in ROW_ORDERS and (None in before or (probe.may_refuse and None in after)):
            return False
        explained = not (self.judge.mismatch(given, self.model) or self.judge.mismatch(other, self.model))
        return not explained and not self.judge.same(before, after)

    def is_stable(self, given: Input) -> bool:
        """Whether the order of the rows, if it has been reported, is not what goes wrong here."""
        return not self.order_matters or not any(self.moves(probe, given) for probe in ROW_ORDERS)

    def moved_answers(self, probed: Probed) -> Iterator[Finding]:
        """At most one finding for each kind of probe."""
        reported: set[str] = set()
        for probe in dict.fromkeys(probe for probe, _ in probed):
            if probe.fault in reported:
                continue
            moves = partial(self.moves, probe)
            inputs = [given for tried, given in probed if tried is probe]
            if given := self.smallest(lambda x, moves=moves: moves(x) and self.is_stable(x), inputs):  # type: ignore[misc]
                reported.add(probe.fault)
                self.order_matters |= probe in ROW_ORDERS
                yield from self.moved_answer(probe, given)

    def moved_answer(self, probe: Probe, given: Input) -> Iterator[Finding]:
        other = probe.apply(given)
        self.contradicted |= any(map(self.contradicts, self.small_inputs()))
        self.model = tuple(entry for entry in self.model if SUPERSEDED_BY.get(entry.name) != probe.fault)
        before, after = ("an error" if a.error else in_words(a) for a in map(self.tested.ask, (given, other)))
        detail = f"The answer goes from {before} to {after} when {probe.change}."
        if option := DOMAIN_OPTIONS.get(probe.fault):
            detail += f" If that is outside the function's domain, say so with `{option}`."
        return self.finding(probe.fault, other if self.judge.mismatch(other) else given, detail)

    def missing_and_invented_answers(self) -> Iterator[Finding]:
        def shows(mismatch: Mismatch, given: Input) -> bool:
            both = {self.judge.mismatch(given, self.model), self.judge.mismatch(given)}
            return both == {mismatch} and self.is_stable(given)

        yield from self.finding("error-on-valid-input", self.smallest(partial(shows, Mismatch.REFUSED)))
        yield from self.finding("number-where-undefined", self.smallest(partial(shows, Mismatch.INVENTED)))

    def large_samples(self, largest: int | None, seed: int) -> Iterator[Finding]:
        reached, failure = try_large_samples(self.judge, self.model, largest, seed)
        self.largest_sample = max(self.largest_sample, reached)
        if failure is not None:
            fault, given = failure
            self.contradicted |= self.contradicts(given)
            yield from self.finding(fault, given, f"This one has {len(given):,} rows.")

    def small_inputs(self) -> list[Input]:
        return [given for given in self.tested.answers if len(given) < SMALLEST]

    def causes(self) -> list[Finding]:
        """The model's departures if nothing contradicts them; otherwise a difference of unknown cause."""
        small = self.small_inputs()
        if not self.contradicted:
            named = [finding for entry in self.model for finding in self.departure(entry, small)]
            # Shrinking asks new questions, and the answers to those must fit too.
            given = self.smallest(self.contradicts, self.small_inputs())
            return named if given is None else list(self.finding("unknown", given))
        if self.identified:
            return list(self.partly_explained(small))
        given = self.smallest(lambda x: self.judge.mismatch(x) is Mismatch.WRONG and self.is_stable(x))
        name = self.contract.unlisted_convention(self.tested.values, self.judge.tolerance, self.ordinary)
        return list(self.finding(name or "unknown", given, near_miss(self.judge, self.ordinary)))

    def partly_explained(self, inputs: Sequence[Input]) -> Iterator[Finding]:
        mismatch = self.judge.mismatch
        given = self.smallest(lambda x: bool(mismatch(x)) and not mismatch(x, self.model), inputs)
        clauses = "; ".join(f"{entry.clause} ({entry.name})" for entry in self.model)
        return self.finding("unknown", given, f"But for the other findings, it acts as if: {clauses}.")

    def departure(self, entry: Departure, inputs: Sequence[Input]) -> Iterator[Finding]:
        """The departure with an input that shows it, and if possible none of the others."""
        predict, same = self.judge.predict, self.judge.same
        others: Combination = tuple(other for other in self.model if other is not entry)

        def shows(given: Input) -> bool:
            with_it = predict(given, self.model)
            if same(with_it, predict(given, others)) or same(with_it, predict(given)):
                return False
            return bool(self.judge.mismatch(given)) and not self.judge.mismatch(given, self.model)

        def in_numbers(given: Input) -> bool:
            return None not in predict(given) + predict(given, self.model) and shows(given)

        def alone(given: Input) -> bool:
            return same(predict(given, others), predict(given)) and in_numbers(given)

        given = next(filter(None, (self.smallest(test, inputs) for test in (alone, in_numbers, shows))), None)
        return self.finding(entry.name, given)


def standard_probes(chosen: Sequence[Probe], contract: Contract, ordinary: Sequence[Input]) -> Probed:
    """Each probe with each of the first inputs whose answer has room to move both ways."""
    telling = [x for x in ordinary if None not in (values := {*contract.predict(x)}) and values - {0, 0.5, 1}]
    return [(p, x) for p in chosen for x in telling[: ALWAYS_REORDERED if p in ROW_ORDERS else FULLY_PROBED]]


def with_clues(unknown: Finding, symptoms: Sequence[Finding]) -> Finding:
    """While the cause is unknown, the other symptoms may be the same fault, so they become clues to it."""
    clues = "; ".join(finding.title[0].lower() + finding.title[1:] for finding in symptoms)
    return replace(unknown, explanation=f"{unknown.explanation} Clues: {clues}.") if clues else unknown
