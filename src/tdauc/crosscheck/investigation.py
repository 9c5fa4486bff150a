"""The search itself: from a function and its contract to a list of findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from tdauc.crosscheck.alternatives import unnamed_convention
from tdauc.crosscheck.comparison import Comparison, Fit
from tdauc.crosscheck.contract import CONTROLS
from tdauc.crosscheck.identify import extend, identify, near_miss
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.probes import HORIZON_ORDERS, ROW_ORDERS, Probe, probes, standard_probes
from tdauc.crosscheck.report import Counterexample, Finding, in_words
from tdauc.crosscheck.scaling import SMALLEST, try_large_samples
from tdauc.crosscheck.shrinking import smallest
from tdauc.crosscheck.subject import Answer, Subject
from tdauc.crosscheck.symptoms import SYMPTOMS
from tdauc.departures import Departure
from tdauc.departures.evaluation import Combination

NEARLY = 1e-3  # answers this close are the same calculation in lower precision
REPEATED = 25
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

    def __init__(self, subject: Subject, ordinary: Sequence[Input]) -> None:
        self.subject, self.ordinary = subject, ordinary
        contract = subject.contract
        unstated = contract.competing and contract.controls is None
        contracts = [replace(contract, controls=c) for c in CONTROLS] if unstated else [contract]
        readings = [Comparison(subject, c, max(NEARLY, contract.tolerance)) for c in contracts]
        found = identify(readings, ordinary)
        nearest = min(readings, key=lambda reading: sum(reading.fit(x) is Fit.WRONG for x in ordinary))
        self.loosely, self.model = found or (nearest, ())
        self.contract = self.loosely.contract
        self.strictly = replace(self.loosely, tolerance=contract.tolerance)
        self.imprecise = bool(found) and any(map(self.loses_precision, ordinary))
        self.comparison = self.loosely if self.imprecise else self.strictly
        self.identified, self.contradicted = bool(found), self.imprecise or not found
        self.order_matters = False
        self.largest_sample = max(map(len, ordinary))

    def findings(self, largest: int | None, seed: int) -> list[Finding]:
        if unrepeatable := list(self.repeatability()):
            return unrepeatable + list(self.changed_input())
        probed = list(self.probed())
        self.explain_edges([*self.ordinary, *(probe.apply(given) for probe, given in probed)])
        symptoms = [*self.moved_answers(probed), *self.precision()]
        symptoms += self.missing_and_invented_answers()
        if not self.contradicted and not any(finding.name == "error-on-valid-input" for finding in symptoms):
            symptoms += self.large_samples(largest, seed)
        causes = self.causes()
        if not self.identified and causes and causes[0].kind == "fault":
            causes, symptoms = [with_clues(causes[0], symptoms)], []
        found = [*causes, *symptoms, *self.changed_input()]
        return sorted(found, key=lambda finding: finding.kind != "fault")

    def symptom(self, name: str, given: Input | None, detail: str = "") -> Iterator[Finding]:
        if given is not None:
            title, explanation, kind = SYMPTOMS[name]
            yield Finding(name, kind, title, f"{explanation} {detail}".strip(), self.counterexample(given))

    def counterexample(self, given: Input) -> Counterexample:
        return Counterexample.of(self.contract, given, self.subject.ask(given))

    def smallest(self, shows: Callable[[Input], bool], inputs: Iterable[Input] | None = None) -> Input | None:
        return smallest(self.contract, self.ordinary if inputs is None else inputs, shows)

    def repeatability(self) -> Iterator[Finding]:
        def varies(given: Input) -> bool:
            first = self.subject.ask(given).values
            return any(not self.strictly.same(first, self.subject.call(given).values) for _ in range(2))

        return self.symptom("not-repeatable", self.smallest(varies, self.ordinary[:REPEATED]))

    def changed_input(self) -> Iterator[Finding]:
        def changes(given: Input) -> bool:
            self.subject.ask(given)
            return given in self.subject.changed

        if given := self.smallest(changes, list(self.subject.changed)):
            yield from self.symptom("input-changed", given, f"Here it changes {self.subject.changed[given]}.")

    def loses_precision(self, given: Input) -> bool:
        return self.strictly.fit(given, self.model) > self.loosely.fit(given, self.model)

    def precision(self) -> Iterator[Finding]:
        if self.imprecise:
            hint = "If that is intended, state it with `tolerance` or `float32`."
            yield from self.symptom("lost-precision", self.smallest(self.loses_precision), hint)

    def probed(self) -> Iterator[tuple[Probe, Input]]:
        """Every probe on a few inputs, and one probe on each of the others."""
        applicable = probes(self.contract)
        if self.contract.target == "integrated" and not self.identified:
            # A weighting that we do not know may rightly depend on the unit of time.
            applicable = [probe for probe in applicable if not probe.fault.startswith("time")]
        defined = [given for given in self.ordinary if None not in self.comparison.predict(given)]
        pairs = [*standard_probes(applicable, self.contract, self.ordinary), *zip(cycle(applicable), defined)]
        return (pair for pair in dict.fromkeys(pairs) if self.contract.admits(pair[0].apply(pair[1])))

    def explain_edges(self, inputs: Sequence[Input]) -> None:
        entries = self.contract.departures
        if not self.identified:  # it is then enough to excuse what is legitimate
            entries = [entry for entry in entries if entry.kind == "convention"]
        self.model = extend(self.comparison, self.model, entries, inputs)
        # A reason for refusing is named only if it is the function's only one.
        if any(self.comparison.fit(given, self.model) is Fit.REFUSED for given in self.ordinary):
            self.model = tuple(entry for entry in self.model if "refuses" not in entry.steps)

    def moves(self, probe: Probe, given: Input) -> bool:
        """Whether the probe moves the answer, in a way that the model does not explain."""
        other = probe.apply(given)
        if None in self.comparison.predict(given) or not self.contract.admits(other):
            return False
        before, after = self.subject.ask(given).values, self.subject.ask(other).values
        if probe in HORIZON_ORDERS and len(before) > 1:
            before = before[1:] + before[:1]
        if probe not in ROW_ORDERS and (None in before or (probe.may_refuse and None in after)):
            return False
        explained = not (self.comparison.fit(given, self.model) or self.comparison.fit(other, self.model))
        return not explained and not self.comparison.same(before, after)

    def is_stable(self, given: Input) -> bool:
        """Whether the order of the rows, if it has been reported, is not what goes wrong here."""
        return not self.order_matters or not any(self.moves(probe, given) for probe in ROW_ORDERS)

    def moved_answers(self, probed: Sequence[tuple[Probe, Input]]) -> Iterator[Finding]:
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
        self.contradicted |= any(self.comparison.fit(x, self.model) is Fit.WRONG for x in self.small_inputs())
        self.model = tuple(entry for entry in self.model if SUPERSEDED_BY.get(entry.name) != probe.fault)
        before, after = (self.subject.ask(x) for x in (given, other))
        detail = f"The answer goes from {outcome(before)} to {outcome(after)} when {probe.change}."
        if probe.fault in DOMAIN_OPTIONS:
            detail += (
                f" If that is outside the function's domain, say so with `{DOMAIN_OPTIONS[probe.fault]}`."
            )
        return self.symptom(probe.fault, other if self.comparison.fit(other) else given, detail)

    def missing_and_invented_answers(self) -> Iterator[Finding]:
        def shows(fit: Fit, given: Input) -> bool:
            fits = self.comparison.fit(given, self.model), self.comparison.fit(given)
            return fits == (fit, fit) and self.is_stable(given)

        yield from self.symptom("error-on-valid-input", self.smallest(partial(shows, Fit.REFUSED)))
        yield from self.symptom("number-where-undefined", self.smallest(partial(shows, Fit.INVENTED)))

    def large_samples(self, largest: int | None, seed: int) -> Iterator[Finding]:
        reached, failure = try_large_samples(self.comparison, self.model, largest, seed)
        self.largest_sample = max(self.largest_sample, reached)
        if failure is not None:
            fault, given = failure
            self.contradicted |= self.comparison.fit(given, self.model) is Fit.WRONG
            yield from self.symptom(fault, given, f"This one has {len(given):,} rows.")

    def small_inputs(self) -> list[Input]:
        return [given for given in self.subject.answers if len(given) < SMALLEST]

    def causes(self) -> list[Finding]:
        """The model's departures if nothing contradicts them; otherwise a difference of unknown cause."""
        small = self.small_inputs()
        if not self.contradicted:
            named = [finding for entry in self.model for finding in self.departure(entry, small)]
            # Shrinking asks new questions, and the answers to those must fit too.
            wrong = [x for x in self.small_inputs() if self.comparison.fit(x, self.model) is Fit.WRONG]
            if not wrong:
                return named
            given = self.smallest(lambda x: self.comparison.fit(x, self.model) is Fit.WRONG, wrong)
            return list(self.symptom("unknown", given))
        if self.identified:
            return list(self.partly_explained(small))
        given = self.smallest(lambda x: self.comparison.fit(x) is Fit.WRONG and self.is_stable(x))
        name = unnamed_convention(self.comparison, self.ordinary) or "unknown"
        return list(self.symptom(name, given, near_miss(self.comparison, self.ordinary)))

    def partly_explained(self, inputs: Sequence[Input]) -> Iterator[Finding]:
        fit = self.comparison.fit
        given = self.smallest(lambda x: bool(fit(x)) and not fit(x, self.model), inputs)
        clauses = "; ".join(f"{entry.clause} ({entry.name})" for entry in self.model)
        return self.symptom("unknown", given, f"But for the other findings, it acts as if: {clauses}.")

    def departure(self, entry: Departure, inputs: Sequence[Input]) -> Iterator[Finding]:
        """The departure with an input that shows it, and if possible none of the others."""
        predict, same = self.comparison.predict, self.comparison.same
        others: Combination = tuple(other for other in self.model if other is not entry)

        def shows(given: Input) -> bool:
            with_it = predict(given, self.model)
            if same(with_it, predict(given, others)) or same(with_it, predict(given)):
                return False
            return bool(self.comparison.fit(given)) and not self.comparison.fit(given, self.model)

        def in_numbers(given: Input) -> bool:
            return None not in predict(given) + predict(given, self.model) and shows(given)

        def alone(given: Input) -> bool:
            return same(predict(given, others), predict(given)) and in_numbers(given)

        given = next(filter(None, (self.smallest(test, inputs) for test in (alone, in_numbers, shows))), None)
        if given is not None:
            yield Finding(entry.name, entry.kind, entry.title, entry.explanation, self.counterexample(given))


def with_clues(unknown: Finding, symptoms: Sequence[Finding]) -> Finding:
    """While the cause is unknown, the other symptoms may be the same fault, so they become clues to it."""
    clues = "; ".join(finding.title[0].lower() + finding.title[1:] for finding in symptoms)
    return replace(unknown, explanation=f"{unknown.explanation} Clues: {clues}.") if clues else unknown


def outcome(answer: Answer) -> str:
    return "an error" if answer.error else in_words(answer)
