"""Several scores on one estimand, with their contrasts: as text, as JSON or as a page for a paper."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tdauc.estimand.errors import InputError
from tdauc.results import wording
from tdauc.results.auc import CurveResult
from tdauc.results.display import Displayed, Summary, Table, jsonable
from tdauc.results.integral import Integral
from tdauc.results.landmarks import LandmarkResult, _unmeasured
from tdauc.results.report import entries
from tdauc.results.report.entries import Entry, Result

if TYPE_CHECKING:
    from tdauc.results.bootstrap import Bootstrap

CAPTIONS = {
    "rows": "Estimates",
    "contrasts": "Paired contrasts",
    "integrals": "Integrated over the horizons",
    "integral_contrasts": "Paired contrasts of the integrals",
}


class Report(Displayed):
    """Results that differ only in their score, each later one contrasted with the first.

    It prints as tables under one statement of the estimand, and `html()` gives the whole page.

    Args:
        results: Each score's name and its result, or a list with a result for each control definition.
        integrate: A weighting, to add the integral over the horizons.
        start: Where the integral of an `auc_curve` begins.
        stop: Where it ends.
        sensitivity: Whether to add the integrals under the other named weightings.
        diagnostics: Whether printing and `to_dict` give the diagnostics. The page always does.
        standard_errors: Whether to compute them even where that takes a while.
        bootstrap: A number of replicates, to add percentile intervals. All scores get the same resamples.
        seed: The bootstrap's seed.
        n_jobs: The bootstrap's workers.
        unit: The unit of time, such as "months".
        facts: Further lines to state, such as {"Data": "the 2019 cohort"}.

    Examples:
        >>> time, status = [1, 2, 3, 4, 5], [1, 1, 0, 1, 0]
        >>> scores = {"old": [3, 1, 2, 2, 2], "new": [5, 4, 3, 2, 1]}
        >>> report = Report({name: tdauc.auc(time, status, score, 2) for name, score in scores.items()})
        >>> report.to_dict()["contrasts"][0]["difference"]
        0.5
    """

    def __init__(
        self,
        results: Mapping[str, Result | Sequence[Result]],
        *,
        integrate: Any = None,
        start: Any = None,
        stop: Any = None,
        sensitivity: bool = False,
        diagnostics: bool = False,
        standard_errors: bool = False,
        bootstrap: int | None = None,
        seed: int = 0,
        n_jobs: int | None = None,
        unit: str | None = None,
        facts: Mapping[str, str] | None = None,
    ) -> None:
        self._series = entries.read_series(results)
        self._estimates = list(entries.by_landmark(self._series))
        self._with_diagnostics, self._replicates, self._seed = diagnostics, bootstrap, seed
        self._unit, self._given_facts = unit, dict(facts or {})
        limits = {name: limit for name, limit in (("start", start), ("stop", stop)) if limit is not None}
        if integrate is None and (sensitivity or limits):
            raise InputError("is needed, to say which weighting the integral has.", "integrate")
        integrals = [] if integrate is None else _integrals(self._estimates, integrate, limits, sensitivity)
        sections = (
            self._estimates,
            entries.contrasts(self._estimates),
            integrals,
            entries.contrasts(integrals),
        )
        self._sections = {key: some for key, some in zip(CAPTIONS, map(list, sections), strict=True) if some}
        self._bootstraps: dict[Any, Bootstrap] = {}
        for section in self._sections.values():
            for _, result in section:
                if standard_errors and not result._why_no_standard_error():
                    result.standard_error  # noqa: B018 - a result shows them once they have been asked for
                if bootstrap is not None:
                    self._bootstraps[result] = result.bootstrap(bootstrap, rng=seed, n_jobs=n_jobs)

    @property
    def _by_landmark(self) -> bool:
        return isinstance(self._series[0].result, LandmarkResult)

    @property
    def _title(self) -> str:
        return wording.title(self._estimates[0].result.estimand) + " by landmark" * self._by_landmark

    @cached_property
    def _facts(self) -> list[tuple[str, str]]:
        stated: dict[str, dict[str, None]] = {}
        for _, result in self._series:
            for label, fact in result._facts() if self._by_landmark else wording.facts(result._request):
                stated.setdefault(label, {})[fact] = None
        names = ", ".join(dict.fromkeys(keys["score"] for keys, _ in self._series))
        stated["Score"] = {f"{names} ({max(stated['Score'], key=len)})": None}
        facts = [*self._given_facts.items(), *((label, fact) for label in stated for fact in stated[label])]
        if self._unit:
            facts.append(("Time unit", self._unit))
        if integrals := self._sections.get("integrals"):
            how = dict(integrals[0].result._facts())
            facts.append(("Integral", f"{how['Rule']} (weighting: {how['Weighting'].replace(':', ',')})"))
        if self._replicates:
            facts.append(("Bootstrap", f"{self._replicates:,} resamples of the subjects, seed {self._seed}"))
        return facts

    @cached_property
    def _summaries(self) -> dict[Any, Summary]:
        results = [result for section in self._sections.values() for _, result in section]
        return {shown: shown.summary() for shown in [*results, *self._bootstraps.values()]}

    def _table(self, result: Any) -> Table:
        header, rows, _ = self._summaries[result].tables[0]
        if isinstance(result, Integral):
            header, rows = ["Horizon", *header], [[*result._row_names(), *rows[0]]]
        elif self._by_landmark and any(result is part for _, part in self._estimates):
            header, rows = [*header, "Unmeasured"], [[*row, f"{_unmeasured(result):,}"] for row in rows]
        return Table(header, rows)

    def _tables(self, key: str) -> list[Table]:
        if not (section := self._sections.get(key)):
            return []
        tables = [entries.stacked(section, [self._table(result) for _, result in section], CAPTIONS[key])]
        if self._bootstraps:
            resampled = [self._summaries[self._bootstraps[result]].tables[0] for _, result in section]
            tables.append(entries.stacked(section, resampled, f"{CAPTIONS[key]}: bootstrap"))
        return tables

    def _diagnostic_tables(self) -> list[Table]:
        counts, weights = zip(*(r.diagnostics.summary().tables for _, r in self._estimates), strict=True)
        # The counts do not depend on the score, so the first score's serve for all.
        first = [entry for entry in self._estimates if entry.keys["score"] == self._series[0].keys["score"]]
        return [
            entries.stacked(first, counts[: len(first)], "Diagnostics: numbers of subjects"),
            entries.stacked(self._estimates, weights, "Diagnostics: weights and censoring"),
        ]

    @cached_property
    def _notes(self) -> list[str]:
        def own(result: Any) -> list[str]:
            notes = list(self._summaries[result].notes)
            if self._bootstraps:
                notes = [note for note in notes if note != result._why_no_standard_error()]
                notes += self._summaries[self._bootstraps[result]].notes
            return notes

        notes, said = [], set[str]()
        for section in self._sections.values():
            fresh = [[note for note in own(result) if note not in said] for _, result in section]
            notes += entries.gathered_notes(section, fresh)
            said.update(*fresh)
        return notes

    def summary(self) -> Summary:
        tables = [table for key in self._sections for table in self._tables(key)]
        if len(tables) == 1:
            tables = [tables[0]._replace(caption="")]
        if self._with_diagnostics:
            tables += self._diagnostic_tables()
        return Summary(self._title, self._facts, tables, self._notes)

    def _rows(self, entry: Entry, *, estimates: bool) -> list[dict[str, Any]]:
        result, keys = entry.result, {name: jsonable(key) for name, key in entry.keys.items()}
        if estimates and self._by_landmark:
            keys |= {"subjects": result._request.cohort.size, "unmeasured": _unmeasured(result)}
        rows = [keys | row for row in result.to_dict()["rows"]]
        if estimates and self._with_diagnostics:
            rows = [row | more for row, more in zip(rows, result.diagnostics.to_dict()["rows"], strict=True)]
        if (resampled := self._bootstraps.get(result)) is not None:
            figures = np.atleast_1d(
                resampled.standard_error, *resampled.confidence_interval(), resampled.undefined
            )
            for name, column in zip(("standard_error", "low", "high", "undefined"), figures, strict=True):
                for row, value in zip(rows, column, strict=True):
                    row[f"bootstrap_{name}"] = jsonable(value)
        return rows

    def to_dict(self) -> dict[str, Any]:
        """The `estimand`, the `rows` and the `notes`, ready for JSON.

        Where there are any, also the `contrasts`, the `integrals` and the `integral_contrasts`.
        """
        keys, first = self._series[0]
        estimand = first.to_dict()["estimand"] if self._by_landmark else wording.as_dict(first._request)
        if "control_definition" in keys:
            estimand["controls"] = "both"
        estimand["in_words"] = {
            label: ". Or ".join(fact for same, fact in self._facts if same == label)
            for label, _ in self._facts
        }
        sections = {
            key: [row for entry in section for row in self._rows(entry, estimates=key == "rows")]
            for key, section in self._sections.items()
        }
        return {"estimand": estimand, **sections, "notes": list(self._notes)}

    @property
    def methods(self) -> str:
        """A paragraph for a paper, which states every choice made."""
        from tdauc.results.report.methods import paragraph

        return paragraph(self)

    def html(self) -> str:
        """One self-contained page, with the figures, diagnostics and methods. Needs matplotlib."""
        from tdauc.results.report.page import page

        return page(self, self._notes)

    def _defined_horizons(self) -> list[Any]:
        """Those at which every estimate exists, rising."""
        if self._by_landmark:
            return []
        each = (r._request.horizons[~np.isnan(r._values.astype(float))] for _, r in self._estimates)
        return sorted(set.intersection(*(set(horizons.tolist()) for horizons in each)))


def _integrals(
    estimates: list[Entry], weighting: Any, limits: dict[str, Any], sensitivity: bool
) -> list[Entry]:
    integrals = []
    for keys, result in estimates:
        if not hasattr(result, "integrate"):
            raise InputError("does not apply to this measure, which is no curve over time.", "integrate")
        if limits and not isinstance(result, CurveResult):
            raise InputError(
                "applies to a whole curve. A grid is integrated from end to end.", next(iter(limits))
            )
        integral = result.integrate(weighting, **limits)
        alternatives = integral.sensitivity() if sensitivity else {integral.weighting: integral}
        integrals += [Entry(keys | {"weighting": name}, each) for name, each in alternatives.items()]
    return integrals
