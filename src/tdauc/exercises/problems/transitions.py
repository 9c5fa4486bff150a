"""Problems about histories in an illness–death model."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tdauc import departures, exact
from tdauc.errors import UndefinedError
from tdauc.exercises.markdown import paragraphs, table
from tdauc.exercises.marking import Mistake
from tdauc.exercises.problems.pairs import pair_working
from tdauc.exercises.problems.problem import departure, letters
from tdauc.exercises.problems.weighing import Weighed, censoring_working, role_table
from tdauc.presentation.pairs import ExplainedSubject

RULES = {
    "next": "the cases are those whose first move is to the target, which is the rule next",
    "reach": "the cases are all who have entered the target, which is the rule reach",
    "occupy": "the rule is occupy, which needs everyone's state at the horizon itself",
}
OTHER_CONTROLS = {"non-case": "event-free", "event-free": "non-case"}


@dataclass(frozen=True, kw_only=True)
class TransitionAuc(Weighed):
    """The AUC for a transition out of "well". A history reads "ill at 2, censored at 9"."""

    histories: Sequence[str]
    score: Sequence[float]
    target: str
    rule: str
    controls: str
    horizon: int

    @cached_property
    def estimate(self) -> Any:
        rows = []
        for subject, history in zip(letters(self.score), self.histories, strict=True):
            start, state = 0, "well"
            for move in history.split(", "):
                to_state, stop = move.split(" at ")
                rows.append((subject, start, int(stop), state, None if to_state == "censored" else to_state))
                start, state = int(stop), to_state
        return exact.transition_auc(
            exact.Histories(*map(list, zip(*rows, strict=True)), censored=None),
            dict(zip(letters(self.score), self.score, strict=True)),
            self.horizon,
            source="well",
            target=self.target,
            rule=self.rule,
            controls=self.controls,
            absorbing=["dead"],
        )

    @cached_property
    def subjects(self) -> Sequence[ExplainedSubject]:
        """Numbered by subject, as in the question's table, and not by row of the histories."""
        return [subject._replace(row=row) for row, subject in enumerate(super().subjects, start=1)]

    def statement(self) -> str:
        return paragraphs(
            table({"subject": letters(self.score), "score": self.score, "history": self.histories}),
            f"Everyone is well at time 0. Find the AUC for well → {self.target} at horizon {self.horizon}, "
            f"under the rule {self.rule}, with {self.controls} controls and Kaplan–Meier censoring weights.",
        )

    def working(self) -> str:
        return paragraphs(
            f"Under the rule {self.rule}, each history comes down to the follow-up in this table.",
            role_table(self.subjects),
            censoring_working(self.subjects, self.horizon),
            pair_working(*self.groups, self.answer),
        )

    def catalogued(self) -> departures.Pairs:
        (_, cases, case_weights), (_, controls, control_weights) = (
            zip(*group, strict=True) for group in self.groups
        )
        return departures.Pairs(cases, controls, case_weights, control_weights)

    def other_mistakes(self) -> Iterable[Mistake]:
        for rule in RULES:
            with suppress(UndefinedError):
                yield Mistake(f"rule-{rule}", replace(self, rule=rule).answer, RULES[rule])
        with suppress(UndefinedError):
            controls = OTHER_CONTROLS[self.controls]
            yield departure(f"{controls}-controls", replace(self, controls=controls).answer)
