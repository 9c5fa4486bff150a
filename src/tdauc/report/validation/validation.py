"""The result of `validate`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary
from tdauc.report.validation.assessment import Assessment
from tdauc.report.validation.contents import Contents
from tdauc.report.validation.table import rows


class Validation(Displayed):
    """Every measure of each model, with a null model and contrasts. It prints as one table.

    `validation["old"]` gives that model's results.
    """

    contents: Contents

    def __init__(self, contents: Contents) -> None:
        vars(self).update(contents=contents)

    @property
    def models(self) -> Mapping[str, Assessment]:
        """Each model's results, by its name."""
        return MappingProxyType(self.contents.models)

    def __getitem__(self, name: str) -> Assessment:
        return self.contents.models[name]

    def summary(self) -> Summary:
        contents = self.contents
        return Summary(contents.title, contents.facts, contents.tables(), contents.notes)

    def to_dict(self) -> dict[str, Any]:
        """The `estimand`, the `rows` and the `notes`, ready for JSON; with several models, the `contrasts`.

        A row is one measure of one model at one horizon.
        """
        contents, request = self.contents, self.contents.request
        sections: dict[str, Any] = {}
        for line in contents.lines:
            section = sections.setdefault("rows" if line.reference is None else "contrasts", [])
            section += rows(line, request.horizons, exact=request.exact)
        estimand = wording.as_dict(request, contents.facts) | {"measure": "validation"}
        return {"estimand": estimand, **sections, "notes": list(contents.notes)}

    @property
    def methods(self) -> str:
        """Paragraphs for a paper, which state every choice made, and then their references."""
        from tdauc.report.validation.methods import of_validation

        return of_validation(self.contents).text()

    def html(self, figure_at: Any = None) -> str:
        """One self-contained page, with the table, the figures and the methods. Needs matplotlib.

        Args:
            figure_at: The one horizon to draw ROC, calibration and decision curves for. By default each
                horizon has them, or the middle one if there are more than three.
        """
        from tdauc.report.validation.page import page

        return page(self.contents, self.contents.notes, figure_at)
