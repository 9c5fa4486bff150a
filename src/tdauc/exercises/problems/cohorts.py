"""Problems about the AUC of a small cohort."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from tdauc import departures, exact
from tdauc.exercises.markdown import added, paragraphs, result, table
from tdauc.exercises.marking import Mistake
from tdauc.exercises.problems.pairs import pair_working
from tdauc.exercises.problems.problem import Question, fractions, letters
from tdauc.exercises.problems.weighing import Weighed, censoring_working, role_table


@dataclass(frozen=True, kw_only=True)
class CohortProblem(Weighed):
    """A cohort and a horizon. The fields are those of `tdauc.auc`, but for these.

    Attributes:
        survival: Predicted survival, shown in place of a score.
        known: Each subject's G at the time that decides their role. Without it, G is Kaplan–Meier's.
    """

    time: Sequence[int]
    status: Sequence[int]
    horizon: int
    score: Sequence[float] = ()
    survival: Sequence[float] = ()
    known: Sequence[float] = ()
    strata: Sequence[str] = ()
    controls: str | None = None
    boundary: str = "strict"
    landmark: int | None = None

    @property
    def tau(self) -> int:
        return self.horizon + (self.landmark or 0)

    @property
    def risk(self) -> Sequence[Any]:
        """The score. A question about weights alone needs none, and gets a constant."""
        return self.score or [1 - chance for chance in fractions(self.survival)] or [0] * len(self.time)

    @cached_property
    def estimate(self) -> Any:
        known = exact.Known(before_event=self.known, at_horizon=self.known) if self.known else None
        return exact.auc(
            self.time,
            self.status,
            self.risk,
            self.horizon,
            cause=1,
            controls=self.controls,
            boundary=self.boundary,
            landmark=self.landmark,
            censoring=known or exact.KaplanMeier(strata=self.strata or None),
        )

    def data(self) -> str:
        """The table, and what its columns mean."""
        columns: dict[str, Sequence[object]] = {
            "subject": letters(self.time),
            "stratum": self.strata,
            "time": self.time,
            "status": self.status,
            "score": self.score,
            "predicted survival": self.survival,
            "G": [self._known_entry(row) for row in range(len(self.known))],
        }
        codes = "1 is the cause of interest, 2 a competing cause" if 2 in self.status else "1 is an event"
        legend = f"Status {codes}, and 0 is censoring."
        censored = (time for time, status in zip(self.time, self.status, strict=True) if not status)
        if not self.known and any(time <= self.tau for time in censored):
            legend += f" Use Kaplan–Meier censoring weights{', within strata' if self.strata else ''}."
        return paragraphs(table(columns), legend)

    @abstractmethod
    def request(self) -> str: ...

    def statement(self) -> str:
        return paragraphs(self.data(), self.request())

    def _known_entry(self, row: int) -> str:
        if self.time[row] > self.tau:
            return f"G({self.tau}) = {self.known[row]}"
        return f"G({self.time[row]}−) = {self.known[row]}" if self.status[row] else ""

    def weights_working(self) -> str:
        """How G is found, then everyone's role and weight."""
        notes = []
        if self.landmark is not None:
            notes.append(f"Only those with a time past {self.landmark} are in, and τ = {self.tau}.")
        for stratum in dict.fromkeys(self.strata):
            alike = [subject for subject in self.subjects if self.strata[subject.row - 1] == stratum]
            notes.append(f"**{stratum.capitalize()}.** {censoring_working(alike, self.tau)}")
        if not self.known and not self.strata:
            notes.append(censoring_working(self.subjects, self.tau))
        if self.survival:
            notes.append("The score is the risk, 1 − survival.")
        return paragraphs(*notes, role_table(self.subjects))

    def as_cohort(self) -> departures.Cohort:
        given = self.known or (self.strata and [subject.g for subject in self.subjects])
        return departures.Cohort(
            self.time,
            self.status,
            self.risk,
            self.horizon,
            controls=self.controls or "event-free",
            boundary=self.boundary,
            landmark=self.landmark,
            g_before_event=given or None,
            g_at_horizon=given or None,
        )


class CohortAuc(CohortProblem):
    """The time-dependent AUC."""

    def request(self) -> str:
        request = f"Find the AUC at horizon {self.horizon}"
        if self.landmark is not None:
            request += f", counted from a landmark at {self.landmark}"
        if self.controls:
            request += f", with {self.controls} controls"
        if (self.tau, 0) in zip(self.time, self.status, strict=True):
            request += f", under the {self.boundary} rule"
        return f"{request}."

    def working(self) -> str:
        return paragraphs(self.weights_working(), pair_working(*self.groups, self.answer))

    def catalogued(self) -> departures.Cohort:
        return self.as_cohort()

    def other_mistakes(self) -> Iterable[Mistake]:
        if self.strata:
            pooled = replace(self, strata=())
            yield Mistake("strata-ignored", pooled.answer, "one G is fitted to all the strata")


@dataclass(frozen=True)
class EventWeightedIntegral(Question):
    """The integrated AUC of a cohort in which nobody is censored early, weighted by its events."""

    time: Sequence[int]
    status: Sequence[int]
    score: Sequence[float]
    horizons: Sequence[int]

    @cached_property
    def _curve(self) -> list[CohortAuc]:
        return [
            CohortAuc(time=self.time, status=self.status, score=self.score, horizon=h) for h in self.horizons
        ]

    def _incidences(self) -> list[Fraction]:
        return [
            sum(case.weight for case in point.groups[0]) / Fraction(len(self.time)) for point in self._curve
        ]

    def statement(self) -> str:
        horizons = " and ".join(map(str, self.horizons))
        request = f"Find the integrated AUC over the horizons {horizons}, weighted by events."
        return paragraphs(self._curve[-1].data(), request)

    def solve(self) -> Fraction:
        curve = exact.auc(self.time, self.status, self.score, self.horizons)
        return Fraction(curve.integrate(weighting="events").estimate)

    def working(self) -> str:
        incidences, values = self._incidences(), [point.answer for point in self._curve]
        rises = [now - before for before, now in pairwise([Fraction(0), *incidences])]
        products = added(f"{q} × {value}" for q, value in zip(rises, values, strict=True))
        return paragraphs(
            table({"horizon": self.horizons, "AUC": values, "incidence": incidences, "q, its rise": rises}),
            f"iAUC = ({products}) / ({added(rises)}) = {result(self.answer)}",
        )

    def catalogued(self) -> departures.Integral:
        curve = departures.Horizons([point.as_cohort() for point in self._curve])
        return departures.Integral(curve, "events")

    def other_mistakes(self) -> Iterable[Mistake]:
        values = [point.answer for point in self._curve]
        cumulative = exact.integrated_auc(self.horizons, values, weighting=self._incidences())
        yield Mistake(
            "cumulative-incidence", cumulative, "q counts all the events so far, not only the new ones"
        )
