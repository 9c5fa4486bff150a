"""Several scores on one estimand, with their contrasts: as text, as JSON or as a page for a paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary
from tdauc.report.contents import Contents, Options
from tdauc.report.entries import Result, read_series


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

    contents: Contents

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
        limits = {name: limit for name, limit in (("start", start), ("stop", stop)) if limit is not None}
        options = Options(
            integrate,
            limits,
            sensitivity,
            diagnostics,
            standard_errors,
            bootstrap,
            seed,
            n_jobs,
            unit,
            dict(facts or {}),
        )
        vars(self).update(contents=Contents(read_series(results), options))

    def summary(self) -> Summary:
        contents = self.contents
        tables = [table for key in contents.sections for table in contents.tables(key)]
        if len(tables) == 1:
            tables = [tables[0]._replace(caption="")]
        if contents.options.diagnostics:
            tables += contents.diagnostic_tables()
        return Summary(contents.title, contents.facts, tables, contents.notes)

    def to_dict(self) -> dict[str, Any]:
        """The `estimand`, the `rows` and the `notes`, ready for JSON.

        Where there are any, also the `contrasts`, the `integrals` and the `integral_contrasts`.
        """
        contents = self.contents
        estimand = wording.as_dict(contents.request, contents.facts, by_landmark=contents.by_landmark)
        if "control_definition" in contents.series[0].keys:
            estimand["controls"] = "both"
        sections = {
            key: [row for entry in section for row in contents.rows(entry, estimates=key == "rows")]
            for key, section in contents.sections.items()
        }
        return {"estimand": estimand, **sections, "notes": list(contents.notes)}

    @property
    def methods(self) -> str:
        """Paragraphs for a paper, which state every choice made, and then their references."""
        from tdauc.report.methods import of_report

        return of_report(self.contents).text()

    def html(self, figure_at: Any = None) -> str:
        """One self-contained page, with the figures, diagnostics and methods. Needs matplotlib.

        Args:
            figure_at: The horizon of the ROC curve and of the weights. By default it is the middle one.
        """
        from tdauc.report.page import page

        return page(self.contents, self.contents.notes, figure_at)
