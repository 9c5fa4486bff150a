"""What a validation holds: its results, and the facts, lines and notes that come of them."""

from collections.abc import Iterator, Mapping

import numpy as np

from tdauc.messages import Message
from tdauc.presentation import wording
from tdauc.presentation.display import Table
from tdauc.presentation.wording import Fact
from tdauc.progress import progress
from tdauc.report.validation import table
from tdauc.report.validation.assessment import Assessment, Baseline
from tdauc.report.validation.lines import Uncertainty, steps

NULL_MODEL = (
    "gives everyone the observed risk. It is fitted to these subjects, and its interval allows for that"
)


class Contents:
    def __init__(
        self,
        models: Mapping[str, Assessment],
        baseline: Baseline,
        uncertainty: Uncertainty,
        unit: str | None,
        given: Mapping[str, str],
    ) -> None:
        self.models, self.baseline, self.uncertainty, self.given = models, baseline, uncertainty, given
        self.first = next(iter(models.values()))
        self.request = self.first.auc.statistic.request
        self.unit = unit or given.get("Time unit")
        self.title = f"Validation of {'a prediction model' if len(models) == 1 else 'prediction models'}"
        self.lines = [
            line for step in progress(steps(models, baseline, uncertainty), "Measures") for line in step()
        ]
        self.notes = [*table.notes(self.lines), *self._concerns()]

    @property
    def facts(self) -> list[Fact]:
        stated = dict(self.given) | {
            label: text for label, text in wording.facts(self.request) if label != "Score"
        }
        if self.request.estimand.competing and not self.request.estimand.competing_are_controls:
            stated["Controls"] += (
                ". That is for the AUC and the concordance; the other measures count everyone"
            )
        stated |= {"Models": ", ".join(self.models), "Null model": NULL_MODEL, "Time unit": self.unit or ""}
        if replicates := self.uncertainty.replicates:
            stated["Bootstrap"] = f"{replicates:,} resamples of the subjects, seed {self.uncertainty.seed}"
        return [Fact(label, text) for label, text in stated.items() if text]

    def tables(self) -> list[Table]:
        return table.tables(self.lines, self.request.horizons, self.unit)

    def _concerns(self) -> Iterator[str]:
        about: dict[str, list[str]] = {}
        for name, model in progress(list(self.models.items()), "Diagnostics"):
            for note in _concerns(model):
                about.setdefault(note, []).append(name)
        for note, names in about.items():
            yield (
                note
                if len(names) == len(self.models)
                else Message("about", names=", ".join(names), note=note)
            )


def _concerns(model: Assessment) -> list[str]:
    """Each kind once. Reversed risks are not mended by negating them, as a score is."""
    found = {note.code: note for result in (model.brier, model.auc) for note in result.diagnostics.warnings}
    found.pop("reversed-score", None)
    left_out = np.max(model.calibration.left_out)
    return [*found.values(), *([Message("risks-left-out", count=left_out)] if left_out else [])]
