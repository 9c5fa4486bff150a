"""Results at a series of landmarks."""

from typing import Any

import numpy as np

from tdauc.estimand.measurements import UNMEASURED
from tdauc.fitting.statistic import read_only
from tdauc.inference.normal import Interval
from tdauc.messages import Message
from tdauc.numeric import show
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table


def unmeasured(result: Any) -> int:
    return int(dict(result.statistic.request.left_out).get(UNMEASURED, 0))


class ByLandmark(Displayed):
    """A result for each landmark.

    Each landmark has its own population, so there is no integral or band across them.
    """

    def __init__(self, results: list[Any], single: bool) -> None:
        self._results, self._single = tuple(results), single

    def _stacked(self, values: list[Any]) -> Any:
        return values[0] if self._single else read_only(np.array(values))

    @property
    def results(self) -> tuple[Any, ...]:
        """The full result at each landmark."""
        return self._results

    @property
    def landmarks(self) -> Any:
        """The landmarks as they were given."""
        return self._stacked([result.estimand.landmark for result in self._results])

    @property
    def unmeasured(self) -> Any:
        """How many subjects were still followed at each landmark, but had no measurement yet."""
        return self._stacked(list(map(unmeasured, self._results)))

    def to_dict(self) -> dict[str, Any]:
        """What printing shows, ready for JSON: the `estimand`, the `rows` and the `notes`."""
        request, rows = self._results[0].statistic.request, []
        for result in self._results:
            described = result.to_dict()
            own = {name: described["estimand"][name] for name in ("landmark", "subjects")}
            rows += [own | {"unmeasured": unmeasured(result)} | row for row in described["rows"]]
        estimand = wording.as_dict(request, wording.landmark_facts(request), by_landmark=True)
        return {"estimand": estimand, "rows": rows, "notes": list(self.summary().notes)}

    def summary(self) -> Summary:
        rows, notes = [], []
        for result in self._results:
            summary, landmark = result.summary(), result.estimand.landmark
            table = summary.tables[0]
            rows += [[show(landmark), *row, f"{unmeasured(result):,}"] for row in table.rows]
            notes += [Message("at-landmark", landmark=landmark, message=note) for note in summary.notes]
        facts = wording.landmark_facts(self._results[0].statistic.request)
        return Summary(
            f"{summary.title} by landmark",
            facts,
            [Table(["Landmark", *table.header, "Unmeasured"], rows)],
            notes,
        )


class LandmarkResult(ByLandmark):
    """Figures with a row a landmark and, if several horizons were given, a column a horizon."""

    @property
    def estimate(self) -> Any:
        """The AUC, or the measure that was asked for."""
        return self._stacked([result.estimate for result in self._results])

    @property
    def standard_error(self) -> Any:
        """Its standard error."""
        return self._stacked([result.standard_error for result in self._results])

    def confidence_interval(self, level: float = 0.95, *, method: str | None = None) -> Interval:
        """Pointwise limits, as for a result of `auc`."""
        lows, highs = zip(*(r.confidence_interval(level, method=method) for r in self._results), strict=True)
        return Interval(self._stacked(list(lows)), self._stacked(list(highs)))

    def plot(self, *, ax: Any = None, **options: Any) -> Any:
        """Draw the estimates by landmark, with a line a horizon and pointwise intervals. Needs matplotlib."""
        from tdauc.results.drawing import by_landmark

        return by_landmark([result.inference for result in self._results], ax, **options)
