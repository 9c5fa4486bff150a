"""A validated request: what is asked, and of whom. Both engines answer it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tdauc.estimand.numbers import Array, Number, fraction, fractions

# How a subject's follow-up ended.
CENSORED, TARGET, COMPETING = 0, 1, 2

CONTROLS = ("event-free", "non-case")
BOUNDARIES = ("strict", "inclusive")


class Cohort(NamedTuple):
    """The population. An array's last axis runs over subjects."""

    time: Array
    ending: Array  # CENSORED, TARGET or COMPETING
    score: Array  # a second, leading axis runs over horizons
    weight: Array | None = None  # sampling weights, all positive
    rows: Array | None = None  # where each subject is in the input, if not all rows are here
    strata: Array | None = None
    covariates: Array | None = None  # a row a covariate, categories already coded
    levels: Array | None = None  # a row for each covariate that divides the cohort into groups
    g_before_event: Array | None = None
    # These have a row a horizon.
    g_at_horizon: Array | None = None
    case_chance: Array | None = None
    control_chance: Array | None = None
    occupies: Array | None = None  # in the target state at τ, which makes a followed subject a case

    @property
    def size(self) -> int:
        return len(self.time)

    def score_at(self, k: int) -> Array:
        return self.score if self.score.ndim == 1 else np.asarray(self.score[k])

    def take(self, subjects: Array) -> Cohort:
        return Cohort._make(None if column is None else column.take(subjects, axis=-1) for column in self)


_BY_HORIZON = ("score", "g_at_horizon", "case_chance", "control_chance", "occupies")
_NUMBERS = ("time", "score", "weight", "covariates", "g_before_event", *_BY_HORIZON[1:-1])


class Transition(NamedTuple):
    source: Any
    target: Any
    rule: str
    origin: Any
    absorbing: tuple[Any, ...]


class Estimand(NamedTuple):
    """Every choice that says which number is wanted."""

    measure: str = "auc"  # or "binary", "brier", "incident", "incident-window", "concordance"
    cause: Any = None
    competing: tuple[Any, ...] = ()
    controls: str = "event-free"
    boundary: str = "strict"
    landmark: Number = None
    censoring: str = "kaplan-meier"  # or "cox", "known", "unweighted", "imputed"
    conditioned_on: tuple[str, ...] = ()  # the strata or covariates, in words
    truncate_at: Number = None
    transition: Transition | None = None
    censored: tuple[Any, ...] = ()  # the labels that were read as censoring
    window: Number = None  # the width of time that an incident AUC is averaged over

    @property
    def inclusive(self) -> bool:
        return self.boundary == "inclusive"

    @property
    def competing_are_controls(self) -> bool:
        return self.controls == "non-case"

    @property
    def incident(self) -> bool:
        """Whether the cases fail at τ, and not by τ."""
        return self.measure == "incident"


class Request(NamedTuple):
    estimand: Estimand
    cohort: Cohort
    horizons: Array
    ends: Array  # τ = landmark + horizon
    single: bool = False  # the horizon was given as a number, not a list
    input_rows: int = 0
    left_out: tuple[tuple[str, int], ...] = ()  # why subjects are outside the population, and how many
    censoring_sample: Cohort | None = None
    stratum_labels: Sequence[Any] = ()
    level_names: Sequence[Sequence[str]] = ()  # for each row of the cohort's `levels`
    starts: Array | None = None  # where each window of a windowed incident AUC begins
    weighs_competing: bool = True  # whether G is known for the competing events

    @property
    def left_out_in_words(self) -> str:
        return " and ".join(f"{count:,} {reason}" for reason, count in self.left_out)

    def only(self, places: Array) -> Request:
        """The same request for some of its horizons."""
        columns = {name: getattr(self.cohort, name) for name in _BY_HORIZON}
        chosen = {name: c[places] for name, c in columns.items() if c is not None and c.ndim == 2}
        cohort = self.cohort._replace(**chosen)
        starts = None if self.starts is None else self.starts[places]
        return self._replace(
            cohort=cohort, horizons=self.horizons[places], ends=self.ends[places], starts=starts
        )

    def resampled(self, subjects: Array) -> Request:
        if self.cohort.covariates is not None:  # Efron's rule tells copies from weights
            return self._replace(cohort=self.cohort.take(subjects))
        # Otherwise k copies are a weight of k, which leaves a third fewer rows and makes no ties.
        copies = np.bincount(subjects)
        cohort = self.cohort.take(drawn := np.flatnonzero(copies))
        weight = fractions(copies[drawn]) if cohort.time.dtype == object else copies[drawn] * 1.0
        return self._replace(
            cohort=cohort._replace(weight=weight if cohort.weight is None else weight * cohort.weight)
        )

    def with_options(self, **choices: Any) -> Request:
        return self._replace(estimand=self.estimand._replace(**choices))

    def for_incidence(self) -> Request:
        """The request whose Σ a / N is the incidence: under its own model, if that is of this cohort."""
        request = self.with_options(measure="auc", truncate_at=None)
        if self.estimand.censoring != "unweighted" and self.censoring_sample is None:
            return request
        return request.with_options(censoring="kaplan-meier")._replace(censoring_sample=None)

    def over_everyone(self) -> Request:
        """The same request with non-case controls, so that everyone whose role is known has a weight."""
        cohort = self.cohort
        if cohort.case_chance is not None and not self.estimand.competing_are_controls:
            followed = np.array([still_followed(self, k) for k in range(len(self.ends))])
            unknown = ~followed & (cohort.ending == CENSORED)
            cohort = cohort._replace(control_chance=np.where(unknown, 1 - cohort.case_chance, 0))
        return self._replace(cohort=cohort).with_options(controls="non-case")

    def in_floats(self) -> Request:
        """The same request as the fast engine would have read it."""
        if self.cohort.time.dtype != object:
            return self
        return self._converted(lambda values: values.astype(float), float)

    def in_fractions(self) -> Request:
        """The same request as the exact engine would have read it."""
        return self if self.cohort.time.dtype == object else self._converted(fractions, fraction)

    def _converted(self, array: Callable[[Array], Array], number: Callable[[Number], Number]) -> Request:
        def converted(cohort: Cohort) -> Cohort:
            columns = {name: getattr(cohort, name) for name in _NUMBERS}
            return cohort._replace(**{name: array(c) for name, c in columns.items() if c is not None})

        cap = self.estimand.truncate_at
        return self.with_options(truncate_at=cap and number(cap))._replace(
            cohort=converted(self.cohort),
            horizons=array(self.horizons),
            ends=array(self.ends),
            starts=None if self.starts is None else array(self.starts),
            censoring_sample=self.censoring_sample and converted(self.censoring_sample),
        )


def still_followed(request: Request, k: int) -> Array:
    """Who is known to be event-free at horizon k."""
    cohort, end = request.cohort, request.ends[k]
    followed: Array = cohort.time > end
    if request.estimand.inclusive:
        followed |= (cohort.time == end) & (cohort.ending == CENSORED)
    return followed
