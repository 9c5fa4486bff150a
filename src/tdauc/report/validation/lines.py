"""The lines of a validation's table: a measure of one model or contrast, with a cell a horizon."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from tdauc.messages import Message
from tdauc.numeric import Number, is_nan
from tdauc.report.validation.assessment import Assessment, Baseline
from tdauc.results.comparison import Comparison, compare

NULL, TREAT_ALL, COHORT = "null model", "treat all", "cohort"
RESERVED = {NULL, TREAT_ALL}


class Cell(NamedTuple):
    estimate: Number
    standard_error: float = math.nan
    low: float = math.nan
    high: float = math.nan
    pvalue: float = math.nan
    undefined: Message | None = None


class Line(NamedTuple):
    measure: str
    model: str
    cells: Sequence[Cell]
    notes: Sequence[Message] = ()
    reference: str | None = None  # the model that is subtracted
    threshold: Number = None


class Uncertainty(NamedTuple):
    """As for `Report`."""

    standard_errors: bool
    replicates: int | None
    seed: int
    n_jobs: int | None

    def line(self, measure: str, model: str, result: Any, reference: str | None = None) -> Line:
        """A cell for each row of a result."""
        inference, values = result.inference, result.statistic.values
        if self.standard_errors and not inference.why_no_errors():
            result.standard_error  # noqa: B018 - a result shows them once they have been asked for
        shown = inference.shown()
        figures, notes = shown[:3], shown.notes
        if self.replicates and not result.statistic.why_no_uncertainty():
            resampled = result.bootstrap(self.replicates, rng=self.seed, n_jobs=self.n_jobs)
            figures = np.atleast_1d(resampled.standard_error, *resampled.confidence_interval())
            notes = resampled.summary().notes
        paired = isinstance(result, Comparison)
        # Two scaled Brier scores are equal just when the Brier scores are, so one test serves both.
        tested = paired and shown.any and measure != "scaled_brier"
        pvalues = inference.pvalues if tested else [math.nan] * len(values)
        parts = [result.statistic.first, result.statistic.second] if paired else [result.statistic]
        reasons = [next(filter(None, (part.reason(k) for part in parts)), None) for k in range(len(values))]
        cells = map(Cell, values, *figures, pvalues, reasons, strict=True)
        return Line(measure, model, list(cells), notes, reference)


def steps(
    models: Mapping[str, Assessment], baseline: Baseline, uncertainty: Uncertainty
) -> list[Callable[[], Iterable[Line]]]:
    """The work for each measure, in the order of the table.

    Models are contrasted on the measures where more is better, or less.
    """
    (reference, first), horizons = next(iter(models.items())), range(len(baseline.request.ends))

    def each(measure: str, result: Callable[[Assessment], Any], *, contrasted: bool = True) -> Iterator[Line]:
        for name, model in models.items():
            yield uncertainty.line(measure, name, result(model))
        for name, model in list(models.items())[1:] if contrasted else ():
            yield uncertainty.line(measure, name, compare(result(model), result(first)), reference)

    @cache
    def observed_risk() -> list[Line]:
        return _joined([[uncertainty.line("observed_risk", COHORT, r)] for r in baseline.observed_risks], 0)

    def against_null(measure: str, null: Fraction) -> list[Line]:
        if getattr(first, measure) is None:
            cells = [Cell(math.nan, undefined=Message("no-concordance")) for _ in horizons]
            return [Line(measure, name, cells) for name in models]
        own, known = (
            list(each(measure, attrgetter(measure))),
            Cell(null if baseline.request.exact else float(null)),
        )
        return [Line(measure, NULL, [cell if cell.undefined else known for cell in own[0].cells]), *own]

    def brier() -> list[Line]:
        own = list(each("brier", attrgetter("brier")))
        null = map(_null_brier, observed_risk()[0].cells, baseline.total_weights, own[0].cells, strict=True)
        return [Line("brier", NULL, list(null)), *own]

    def distances() -> Iterator[Line]:
        for measure, (name, model) in product(("ici", "e50", "e90"), models.items()):
            values, slope = np.atleast_1d(getattr(model.calibration, measure)), model.calibration.slope
            yield Line(measure, name, [_distance(values[k], slope.statistic.reason(k)) for k in horizons])

    def net_benefit_at(k: int) -> list[Line]:
        everyone = uncertainty.line("net_benefit", TREAT_ALL, baseline.treat_all[k])
        return [everyone, *each("net_benefit", lambda model: model.net_benefits[k])]

    def net_benefit() -> Iterator[Line]:
        by_horizon = list(map(net_benefit_at, horizons))
        for row, threshold in enumerate(baseline.thresholds):
            yield from (line._replace(threshold=threshold) for line in _joined(by_horizon, row))

    return [
        observed_risk,
        partial(against_null, "auc", Fraction(1, 2)),
        partial(against_null, "concordance", Fraction(1, 2)),
        brier,
        partial(against_null, "scaled_brier", Fraction(0)),
        *(
            partial(each, measure, attrgetter(f"calibration.{measure}"), contrasted=False)
            for measure in ("observed_expected", "intercept", "slope")
        ),
        distances,
        net_benefit,
    ]


def _joined(by_horizon: Sequence[Sequence[Line]], row: int) -> list[Line]:
    """One row of results that each have a single horizon, as lines with a cell a horizon."""
    return [
        alike[0]._replace(
            cells=[line.cells[row] for line in alike], notes=[note for line in alike for note in line.notes]
        )
        for alike in zip(*by_horizon, strict=True)
    ]


def _distance(value: Number, reason: Message | None) -> Cell:
    return Cell(value, undefined=(reason or Message("no-smooth-curve")) if is_nan(value) else None)


def _null_brier(observed: Cell, total_weight: Number, of_a_model: Cell) -> Cell:
    """The null model predicts the observed risk p, so its Brier score is p (1 − p).

    The interval is the range of that over the interval for p. So it allows for p being estimated, and holds
    near p = ½, where the score is at its peak and its standard error vanishes.
    """
    risk, scale = observed.estimate, float(total_weight)
    if of_a_model.undefined:
        return of_a_model
    ends = [observed.low, observed.high, np.clip(0.5, observed.low, observed.high)]
    scores = scale * np.array(ends) * (1 - np.array(ends))
    error = scale * abs(1 - 2 * float(risk)) * observed.standard_error
    return Cell(total_weight * risk * (1 - risk), error, scores.min(), scores.max())
