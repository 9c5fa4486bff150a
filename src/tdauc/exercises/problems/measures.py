"""Problems about a cohort's weights, and the measures that neighbour the AUC."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from tdauc import exact
from tdauc.departures.calculation import Calculation
from tdauc.departures.evaluation import recipe
from tdauc.exercises.markdown import added, paragraphs, result, table
from tdauc.exercises.marking import Mistake
from tdauc.exercises.problems.cohorts import CohortProblem
from tdauc.exercises.problems.pairs import Member, credits
from tdauc.exercises.problems.problem import departure, fractions, letters
from tdauc.numeric import fraction

MISWEIGHINGS = (
    "weights-upside-down",
    "unweighted",
    "g-at-event",
    "g-at-horizon",
    "status-flipped-kaplan-meier",
    "event-curve-as-g",
)
Members = Sequence[Member]


def total(members: Iterable[Member]) -> Fraction:
    return sum((member.weight for member in members), Fraction(0))


class FromWeights(CohortProblem):
    """A quantity made of the weights, which therefore inherits the catalogue's ways to get those wrong."""

    @abstractmethod
    def measure(self, cases: Members, controls: Members) -> Fraction: ...

    def solve(self) -> Fraction:
        return self.measure(*self.groups)

    def other_mistakes(self) -> Iterable[Mistake]:
        cohort, names = self.as_cohort(), letters(self.time)
        for name in MISWEIGHINGS:
            steps = recipe([name])
            calculation = Calculation(steps, fraction)
            with suppress(ZeroDivisionError):
                groups = calculation.groups(cohort, calculation.observed(cohort))
                cases, controls = (
                    [Member(names[row.position], row.score, Fraction(alter(weight))) for row, weight in group]
                    for group, alter in zip(groups, [steps.case_weight, steps.control_weight], strict=True)
                )
                yield departure(name, self.measure(cases, controls))


@dataclass(frozen=True, kw_only=True)
class Weight(FromWeights):
    """The weight of one case."""

    subject: str

    def request(self) -> str:
        return f"Find the weight of {self.subject} at horizon {self.horizon}."

    def measure(self, cases: Members, controls: Members) -> Fraction:
        return total(case for case in cases if case.name == self.subject)

    def working(self) -> str:
        time = self.time[letters(self.time).index(self.subject)]
        return paragraphs(
            self.weights_working(), f"{self.subject} weighs 1/G({time}−) = {result(self.answer)}."
        )


class EffectiveSize(FromWeights):
    """The effective number of cases."""

    def request(self) -> str:
        return f"Find the effective sample size of the cases at horizon {self.horizon}."

    def measure(self, cases: Members, controls: Members) -> Fraction:
        return total(cases) ** 2 / sum(case.weight**2 for case in cases)

    def solve(self) -> Fraction:
        return Fraction(self.estimate.diagnostics.effective_cases)

    def working(self) -> str:
        weights = [case.weight for case in self.groups[0]]
        ratio = f"({added(weights)})² / ({added(weight**2 for weight in weights)})"
        return paragraphs(self.weights_working(), f"effective size = {ratio} = {result(self.answer)}")

    def other_mistakes(self) -> Iterable[Mistake]:
        yield Mistake("total-weight", total(self.groups[0]), "the weights are just added up")
        yield from super().other_mistakes()


@dataclass(frozen=True, kw_only=True)
class PredictiveValue(FromWeights):
    """The positive predictive value of a cut-off."""

    cutoff: float

    def _positive(self, members: Members) -> Fraction:
        return total(member for member in members if member.score > self.cutoff)

    def request(self) -> str:
        return (
            f"Find the positive predictive value of a score above {self.cutoff}, at horizon {self.horizon}."
        )

    def measure(self, cases: Members, controls: Members) -> Fraction:
        return self._positive(cases) / self._positive([*cases, *controls])

    def working(self) -> str:
        true, false = map(self._positive, self.groups)
        return paragraphs(
            self.weights_working(),
            f"Above the cut-off, the cases weigh {true} and the controls {false}.",
            f"predictive value = ({true}) / ({true} + {false}) = {result(self.answer)}",
        )

    def other_mistakes(self) -> Iterable[Mistake]:
        share = self._positive(self.groups[0]) / total(self.groups[0])
        yield Mistake("sensitivity", share, "the divisor is the cases' weight, which gives the sensitivity")
        yield from super().other_mistakes()


class BrierProblem(FromWeights):
    """The Brier score."""

    def _errors(self, cases: Members, controls: Members) -> list[tuple[Fraction, Fraction]]:
        """Each subject's weight and error."""
        members, outcomes = [*cases, *controls], [1] * len(cases) + [0] * len(controls)
        risks = fractions(member.score for member in members)
        return [(m.weight, abs(y - risk)) for m, y, risk in zip(members, outcomes, risks, strict=True)]

    def request(self) -> str:
        return f"Each score is a predicted risk. Find the Brier score at horizon {self.horizon}."

    def measure(self, cases: Members, controls: Members) -> Fraction:
        return Fraction(sum(w * error**2 for w, error in self._errors(cases, controls)), len(self.time))

    def solve(self) -> Fraction:
        return Fraction(exact.brier(self.time, self.status, self.score, self.horizon).estimate)

    def working(self) -> str:
        errors = self._errors(*self.groups)
        terms = added(f"{weight} × {float(error):g}²" for weight, error in errors)
        return paragraphs(
            self.weights_working(), f"Brier = ({terms}) / {len(self.time)} = {result(self.answer)}"
        )

    def other_mistakes(self) -> Iterable[Mistake]:
        errors, size = self._errors(*self.groups), Fraction(len(self.time))
        yield Mistake(
            "absolute-error", sum(w * error for w, error in errors) / size, "the errors are not squared"
        )
        yield Mistake("sum-not-mean", self.answer * size, "the sum is not divided by the number of subjects")
        yield from super().other_mistakes()


class ConcordanceProblem(CohortProblem):
    """The concordance up to the horizon, of a cohort in which nobody is censored by then."""

    def request(self) -> str:
        return f"Find the concordance, for the events up to time {self.horizon}."

    def solve(self) -> Fraction:
        return Fraction(exact.concordance(self.time, self.status, self.score, self.horizon).estimate)

    def working(self) -> str:
        names, earned, pairs = [], [], []
        for case in self.groups[0]:
            event = self.time[letters(self.time).index(case.name)]
            later = [score for time, score in zip(self.time, self.score, strict=True) if time > event]
            names.append(case.name)
            earned.append(sum(credits([case.score], later)[0]))
            pairs.append(len(later))
        return paragraphs(
            table({"event": names, "subjects who outlast it": pairs, "credit": earned}),
            f"concordance = ({added(earned)}) / ({added(pairs)}) = {result(self.answer)}",
        )

    def other_mistakes(self) -> Iterable[Mistake]:
        yield Mistake("auc-instead", self.estimate.estimate, "no two cases are compared, which gives the AUC")
        yield departure("survival-as-risk", 1 - self.answer)
