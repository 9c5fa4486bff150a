"""The AUC at a series of landmarks."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tdauc.estimand.measurements import UNMEASURED
from tdauc.estimand.numbers import show
from tdauc.results import wording
from tdauc.results.auc import AUCResult
from tdauc.results.display import Displayed, Summary, Table
from tdauc.results.estimates import shaped
from tdauc.results.intervals import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class LandmarkResult(Displayed):
    """Figures with a row a landmark and, if several horizons were given, a column a horizon.

    Each landmark has its own population, so there is no integral or band across them.
    """

    def __init__(self, results: list[AUCResult], single: bool) -> None:
        self._results, self._single = tuple(results), single

    def _stacked(self, values: list[Any]) -> Any:
        return values[0] if self._single else shaped(np.array(values), single=False)

    @property
    def results(self) -> tuple[AUCResult, ...]:
        """The full result at each landmark."""
        return self._results

    @property
    def landmarks(self) -> Any:
        """The landmarks as they were given."""
        return self._stacked([result.estimand.landmark for result in self._results])

    @property
    def estimate(self) -> Any:
        """The AUC."""
        return self._stacked([result.estimate for result in self._results])

    @property
    def standard_error(self) -> Any:
        """Its standard error."""
        return self._stacked([result.standard_error for result in self._results])

    @property
    def unmeasured(self) -> Any:
        """How many subjects were still followed at each landmark, but had no measurement yet."""
        return self._stacked([_unmeasured(result) for result in self._results])

    def confidence_interval(self, level: float = 0.95, *, method: str | None = None) -> Interval:
        """Pointwise limits, as for a result of `auc`."""
        lows, highs = zip(*(r.confidence_interval(level, method=method) for r in self._results), strict=True)
        return Interval(self._stacked(list(lows)), self._stacked(list(highs)))

    def plot(self, *, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the AUC by landmark. Needs matplotlib."""
        from tdauc.results import plots

        return plots.by_landmark(self, ax=ax, **options)

    def _facts(self) -> list[tuple[str, str]]:
        general = {
            "Subjects": "those followed past the landmark who have a measurement at or before it",
            "Window": "after the landmark, up to and including τ = landmark + horizon",
            "Score": "the last such measurement; higher means higher risk; ties count ½",
        }
        return list((dict(wording.facts(self._results[0]._request)) | general).items())

    def to_dict(self) -> dict[str, Any]:
        """What printing shows, ready for JSON: the `estimand`, the `rows` and the `notes`."""
        estimand = wording.as_dict(self._results[0]._request) | {"in_words": dict(self._facts())}
        rows = []
        for result in self._results:
            described = result.to_dict()
            own = {name: described["estimand"][name] for name in ("landmark", "subjects")}
            rows += [own | {"unmeasured": _unmeasured(result)} | row for row in described["rows"]]
        shared = {
            name: value
            for name, value in estimand.items()
            if name not in ("landmark", "subjects", "left_out")
        }
        return {"estimand": shared, "rows": rows, "notes": list(self.summary().notes)}

    def summary(self) -> Summary:
        rows, notes = [], []
        for result in self._results:
            summary, landmark = result.summary(), show(result.estimand.landmark)
            table = summary.tables[0]
            rows += [[landmark, *row, f"{_unmeasured(result):,}"] for row in table.rows]
            notes += [f"Landmark {landmark}. {note}" for note in summary.notes]
        header = ["Landmark", *table.header, "Unmeasured"]
        return Summary(f"{summary.title} by landmark", self._facts(), [Table(header, rows)], notes)


def _unmeasured(result: AUCResult) -> int:
    return dict(result._request.left_out).get(UNMEASURED, 0)
