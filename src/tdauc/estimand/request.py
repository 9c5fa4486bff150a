"""A validated request: what is asked, and of whom. Both engines answer it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.cohort import CENSORED, Cohort
from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.measures.table import MEASURES
from tdauc.estimand.points import Points
from tdauc.estimand.sampling.table import SUBJECTS, Sampling
from tdauc.estimand.sampling.two_cohorts import TwoCohorts
from tdauc.numeric import Array, Number, fraction, fractions, show

CONTROLS = ("event-free", "non-case")
BOUNDARIES = ("strict", "inclusive")


class States(tuple[Any, ...]):
    """Several states that are one target."""

    def __str__(self) -> str:
        return " or ".join(map(show, self))


class Transition(NamedTuple):
    source: Any
    target: Any
    rule: str
    origin: Any
    absorbing: tuple[Any, ...]

    @property
    def targets(self) -> tuple[Any, ...]:
        return self.target if isinstance(self.target, States) else (self.target,)


class Estimand(NamedTuple):
    """Every choice that says which number is wanted."""

    measure: str
    cause: Any = None
    competing: tuple[Any, ...] = ()
    controls: str = "event-free"
    boundary: str = "strict"
    landmark: Number = None
    censoring: str = "kaplan-meier"
    truncate_at: Number = None
    transition: Transition | None = None
    censored: tuple[Any, ...] = ()  # the labels that were read as censoring
    window: Number = None  # the width of time that an incident AUC is averaged over
    knots: int = 3  # of a calibration curve

    @property
    def inclusive(self) -> bool:
        return self.boundary == "inclusive"

    @property
    def competing_are_controls(self) -> bool:
        return self.controls == "non-case"


class Request(NamedTuple):
    estimand: Estimand
    cohort: Cohort
    censoring: Censoring
    sampling: Sampling
    horizons: Array
    ends: Array  # τ = landmark + horizon
    starts: Array | None = None  # if a case's event must not come before this
    single: bool = False  # the horizon was given as a number, not a list
    stepped: bool = False  # the horizons are every time at which the estimate can change
    points: Any = None  # `Points`, if the rows share one horizon
    timed: bool = True  # or else it is a binary outcome, with no horizon to speak of
    input_rows: int = 0
    left_out: tuple[tuple[str, int], ...] = ()  # why subjects are outside the population, and how many
    steps: Array | None = None  # when each row of the cohort's `curves` begins; the last is where they end

    @property
    def measure(self) -> Measure:
        return MEASURES[self.estimand.measure]

    @property
    def exact(self) -> bool:
        return bool(self.ends.dtype == object)

    @property
    def left_out_in_words(self) -> str:
        return " and ".join(f"{count:,} {reason}" for reason, count in self.left_out)

    def followed(self) -> Array:
        """Who is known to be event-free, with a row a horizon."""
        return self.cohort.followed(self.ends[:, None], self.estimand.inclusive)

    def unknown(self) -> Array:
        """Who was censored too early for their role to be known, with a row a horizon."""
        return np.asarray(~self.followed() & (self.cohort.ending == CENSORED))

    def score_at(self, k: int) -> Array:
        if self.steps is None or self.cohort.curves is None:
            return self.cohort.score_at(k)
        return np.asarray(self.cohort.curves[self.steps.searchsorted(self.ends[k], "right") - 1])

    def with_score(self, score: Array) -> Request:
        return self._replace(cohort=replace(self.cohort, score=score, curves=None), steps=None)

    def by_score(self) -> Iterator[tuple[Array, Request]]:
        """Rising horizons in runs that share a step of the curves: their places, and their own request."""
        places = np.arange(len(self.ends))
        if self.steps is None:
            yield places, self
            return
        for run in np.split(places, np.flatnonzero(np.diff(self.steps.searchsorted(self.ends, "right"))) + 1):
            yield run, self.only(run).with_score(self.score_at(int(run[0])))

    def with_options(self, **choices: Any) -> Request:
        return self._replace(estimand=self.estimand._replace(**choices))

    def under(self, censoring: Censoring) -> Request:
        return self.with_options(censoring=censoring.name)._replace(censoring=censoring)._sampled()

    def _sampled(self) -> Request:
        """G from another sample hardly moves a ranking. In any other measure, its noise counts."""
        sample = self.censoring.sample
        if sample is not None and not self.measure.pairs:
            return self._replace(sampling=TwoCohorts(sample.size))
        return self._replace(sampling=SUBJECTS) if self.sampling.others or not self.measure.pairs else self

    def measuring(self, measure: Measure) -> Request:
        starts = self.ends if measure.instant else None
        return (
            self.with_options(measure=measure.name, window=None)
            ._replace(starts=starts, points=None)
            ._sampled()
        )

    def at(self, ends: Array, horizons: Array | None = None) -> Request:
        """The same request at other times. Nothing in it may have been given for its own horizons."""
        request = self._replace(ends=ends, horizons=ends if horizons is None else horizons)
        return request._replace(starts=ends) if self.measure.instant else request

    def only(self, places: Any) -> Request:
        """The same request for some of its horizons."""
        return self._replace(
            cohort=self.cohort.only(places),
            censoring=self.censoring.only(places),
            horizons=self.horizons[places],
            ends=self.ends[places],
            starts=None if self.starts is None else self.starts[places],
            points=self.points and self.points.only(places),
        )

    def at_points(self, k: int, points: Points) -> Request:
        """Horizon k alone, with a row for each point."""
        one, count = self.only([k]), len(points.at)
        return one._replace(
            cohort=replace(one.cohort.repeated(count), score=self.cohort.score_at(k)),
            censoring=one.censoring.repeated(count),
            horizons=one.horizons.repeat(count),
            ends=one.ends.repeat(count),
            starts=None if one.starts is None else one.starts.repeat(count),
            single=False,
            stepped=False,
            points=points,
        )

    def cells(self, scores: Array, k: int, a: Array, b: Array) -> list[Array]:
        """Each subject's weight in the two cells of a measure that is a share."""
        inside, weights = self.points.holds(scores, k), {"case": a, "control": b}
        return [np.where(inside == wanted, weights[role], 0) for role, wanted in self.measure.cells or ()]

    def over_everyone(self) -> Request:
        """The same request with non-case controls, so that everyone whose role is known has a weight."""
        if self.estimand.competing_are_controls:
            return self
        return self.under(self.censoring.for_non_cases(self.unknown)).with_options(controls="non-case")

    def check_model(self) -> Request:
        """Refuse a censoring model that cannot be fitted to these subjects up to these horizons."""
        self.censoring.check(self.cohort, self.ends, self.estimand.inclusive)
        return self

    def resampled(self, subjects: Array) -> Request:
        if self.sampling.others and (sample := self.censoring.sample) is not None:
            subjects, others = np.split(subjects, [self.cohort.size])
            redrawn = replace(self.censoring, sample=sample.take(others - self.cohort.size))
            return self._replace(censoring=redrawn, sampling=SUBJECTS).resampled(subjects)
        if self.censoring.tells_copies_from_weights:
            cohort = self.cohort.take(subjects)
        else:  # k copies are a weight of k, which leaves a third fewer rows and makes no ties
            copies = np.bincount(subjects)
            cohort = self.cohort.take(subjects := np.flatnonzero(copies))
            weight = fractions(copies[subjects]) if self.exact else copies[subjects] * 1.0
            cohort = replace(cohort, weight=weight if cohort.weight is None else weight * cohort.weight)
        return self._replace(cohort=cohort, censoring=self.censoring.take(subjects)).check_model()

    def converted(self, *, exact: bool) -> Request:
        """The same request as that engine would have read it."""
        if exact == self.exact:
            return self

        def convert(values: Array) -> Array:
            return fractions(values) if exact else values.astype(float)

        cap = self.estimand.truncate_at
        return self.with_options(truncate_at=cap and (fraction if exact else float)(cap))._replace(
            cohort=self.cohort.converted(convert),
            censoring=self.censoring.converted(convert),
            horizons=convert(self.horizons),
            ends=convert(self.ends),
            starts=None if self.starts is None else convert(self.starts),
            steps=None if self.steps is None else convert(self.steps),
            points=self.points and self.points._replace(at=convert(self.points.at)),
        )
