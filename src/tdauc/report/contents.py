"""What a report holds: its sections of results, with their facts, tables and notes."""

from collections.abc import Mapping
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.presentation import wording
from tdauc.presentation.display import Summary, Table, jsonable
from tdauc.presentation.estimates import horizon_cells
from tdauc.presentation.wording import Fact
from tdauc.report import entries
from tdauc.report.entries import Entry
from tdauc.results.auc import CurveResult
from tdauc.results.bootstrap import Bootstrap
from tdauc.results.integral import Integral
from tdauc.results.landmarks import LandmarkResult, unmeasured

CAPTIONS = {
    "rows": "Estimates",
    "contrasts": "Paired contrasts",
    "integrals": "Integrated over the horizons",
    "integral_contrasts": "Paired contrasts of the integrals",
}


class Options(NamedTuple):
    """As for `Report`."""

    integrate: Any
    limits: dict[str, Any]
    sensitivity: bool
    diagnostics: bool
    standard_errors: bool
    replicates: int | None
    seed: int
    n_jobs: int | None
    unit: str | None
    facts: Mapping[str, str]


class Contents:
    def __init__(self, series: list[Entry], options: Options) -> None:
        self.series, self.options = series, options
        self.estimates = list(entries.by_landmark(series))
        self.request = self.estimates[0].result.statistic.request
        self.by_landmark = isinstance(series[0].result, LandmarkResult)
        self.title = wording.title(self.request) + (" by landmark" if self.by_landmark else "")
        integrals = _integrals(self.estimates, options)
        sections = self.estimates, entries.contrasts(self.estimates), integrals, entries.contrasts(integrals)
        self.sections = {key: some for key, some in zip(CAPTIONS, map(list, sections), strict=True) if some}
        self.bootstraps: dict[Any, Bootstrap] = {}
        for section in self.sections.values():
            for _, result in section:
                if options.standard_errors and not result.inference.why_no_errors():
                    result.standard_error  # noqa: B018 - a result shows them once they have been asked for
                if options.replicates is not None:
                    self.bootstraps[result] = result.bootstrap(
                        options.replicates, rng=options.seed, n_jobs=options.n_jobs
                    )

    @cached_property
    def facts(self) -> list[Fact]:
        stated: dict[str, dict[Fact, None]] = {}
        for _, result in self.estimates:
            for fact in (wording.landmark_facts if self.by_landmark else wording.facts)(
                result.statistic.request
            ):
                stated.setdefault(fact.label, {})[fact] = None
        names = ", ".join(dict.fromkeys(keys["score"] for keys, _ in self.series))
        direction = max((fact.text for fact in stated["Score"]), key=len)
        stated["Score"] = {Fact("Score", f"{names} ({direction})"): None}
        facts = [*map(Fact._make, self.options.facts.items())]
        facts += [fact for alike in stated.values() for fact in alike]
        if self.options.unit:
            facts.append(Fact("Time unit", self.options.unit))
        if integrals := self.sections.get("integrals"):
            plan = integrals[0].result.statistic.plan
            rule = wording.RULES[plan.rule].format(count=len(plan.places))
            text = f"{rule} (weighting: {', '.join(wording.WEIGHTINGS[plan.weighting])})"
            facts.append(Fact("Integral", text))
        if replicates := self.options.replicates:
            facts.append(
                Fact("Bootstrap", f"{replicates:,} resamples of the subjects, seed {self.options.seed}")
            )
        return facts

    @cached_property
    def _summaries(self) -> dict[Any, Summary]:
        results = [result for section in self.sections.values() for _, result in section]
        return {shown: shown.summary() for shown in [*results, *self.bootstraps.values()]}

    def _table(self, result: Any) -> Table:
        header, rows, *_ = self._summaries[result].tables[0]
        if isinstance(result, Integral):
            return Table(
                ["Horizon", *header], [[*horizon_cells(result.statistic.keys(), [0])["Horizon"], *rows[0]]]
            )
        if self.by_landmark and any(result is part for _, part in self.estimates):
            return Table([*header, "Unmeasured"], [[*row, f"{unmeasured(result):,}"] for row in rows])
        return Table(header, rows)

    def tables(self, key: str, without: tuple[str, ...] = ()) -> list[Table]:
        if not (section := self.sections.get(key)):
            return []
        own = [_without(self._table(result), without) for _, result in section]
        tables = [entries.stacked(section, own, CAPTIONS[key])]
        if self.bootstraps:
            resampled = [self._summaries[self.bootstraps[result]].tables[0] for _, result in section]
            tables.append(entries.stacked(section, resampled, f"{CAPTIONS[key]}: bootstrap"))
        return tables

    @property
    def of_first_score(self) -> list[Entry]:
        """The counts do not depend on the score, so these serve for all."""
        return [entry for entry in self.estimates if entry.keys["score"] == self.series[0].keys["score"]]

    def diagnostic_tables(self) -> list[Table]:
        counts, weights = zip(*(r.diagnostics.summary().tables for _, r in self.estimates), strict=True)
        first = self.of_first_score
        return [
            entries.stacked(first, counts[: len(first)], "Diagnostics: numbers of subjects"),
            entries.stacked(self.estimates, weights, "Diagnostics: weights and censoring"),
        ]

    @cached_property
    def notes(self) -> list[str]:
        def own(result: Any) -> list[str]:
            notes = list(self._summaries[result].notes)
            if self.bootstraps:
                notes = [note for note in notes if note != result.inference.why_no_errors()]
                notes += self._summaries[self.bootstraps[result]].notes
            return notes

        notes, said = [], set[str]()
        for section in self.sections.values():
            fresh = [[note for note in own(result) if note not in said] for _, result in section]
            notes += entries.gathered_notes(section, fresh)
            said.update(*fresh)
        return notes

    def rows(self, entry: Entry, *, estimates: bool) -> list[dict[str, Any]]:
        result, keys = entry.result, {name: jsonable(key) for name, key in entry.keys.items()}
        if estimates and self.by_landmark:
            keys |= {"subjects": result.statistic.request.cohort.size, "unmeasured": unmeasured(result)}
        rows = [keys | row for row in result.to_dict()["rows"]]
        if estimates and self.options.diagnostics:
            rows = [row | more for row, more in zip(rows, result.diagnostics.to_dict()["rows"], strict=True)]
        if (resampled := self.bootstraps.get(result)) is not None:
            figures = np.atleast_1d(
                resampled.standard_error, *resampled.confidence_interval(), resampled.undefined
            )
            for name, column in zip(("standard_error", "low", "high", "undefined"), figures, strict=True):
                for row, value in zip(rows, column, strict=True):
                    row[f"bootstrap_{name}"] = jsonable(value)
        return rows

    def defined_horizons(self) -> list[Any]:
        """Those at which every estimate exists, rising."""
        each = (r.statistic.request.horizons[~np.isnan(r.statistic.floats)] for _, r in self.estimates)
        return [] if self.by_landmark else sorted(set.intersection(*(set(some.tolist()) for some in each)))


def _without(table: Table, headings: tuple[str, ...]) -> Table:
    kept = [heading not in headings for heading in table.header]
    return Table(list(compress(table.header, kept)), [list(compress(row, kept)) for row in table.rows])


def _integrals(estimates: list[Entry], options: Options) -> list[Entry]:
    if options.integrate is None:
        if options.sensitivity or options.limits:
            raise InputError("weighting-needed", "integrate")
        return []
    integrals = []
    for keys, result in estimates:
        if not hasattr(result, "integrate"):
            raise InputError("no-curve", "integrate")
        if options.limits and not isinstance(result, CurveResult):
            raise InputError("grid-has-no-range", next(iter(options.limits)))
        integral = result.integrate(options.integrate, **options.limits)
        alternatives = integral.sensitivity() if options.sensitivity else {integral.weighting: integral}
        integrals += [Entry(keys | {"weighting": name}, each) for name, each in alternatives.items()]
    return integrals
