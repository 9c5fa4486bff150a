"""A curve's weighted mean over horizons."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from tdauc.diagnosis.concerns import find_concerns
from tdauc.diagnosis.findings import Findings
from tdauc.estimand.weighting import EVENTS, NAMED
from tdauc.fitting.integral import Integrated
from tdauc.numeric import Array, Number, show
from tdauc.presentation import wording
from tdauc.presentation.display import Displayed, Summary, Table
from tdauc.presentation.estimates import Figures, horizon_cells
from tdauc.results.estimates import Estimates


def integral_facts(integral: Integrated) -> list[tuple[str, str]]:
    plan = integral.plan
    return [
        ("Range", f"horizons {show(plan.start)} to {show(plan.stop)}"),
        ("Weighting", ": ".join(wording.WEIGHTINGS[plan.weighting])),
        ("Rule", wording.RULES[plan.rule].format(count=len(plan.places))),
    ]


class Integral(Estimates[Integrated]):
    """A curve's weighted mean over a range of horizons."""

    def __init__(self, integrate: Callable[[Any], Integrated], weighting: Any) -> None:
        super().__init__(integrate(weighting))
        self._integrate = integrate

    @property
    def range(self) -> tuple[Number, Number]:
        """The first and the last horizon covered. On a grid, "events" covers everything from 0."""
        keys = self.statistic.keys()
        return keys["start"].item(), keys["stop"].item()

    @property
    def weighting(self) -> str:
        """One of "uniform", "early", "late", "events", "function" and "numbers"."""
        return self.statistic.plan.weighting

    @property
    def rule(self) -> str:
        """One of "trapezoid", "mean" (a weighted mean of points) and "steps" (the step function)."""
        return self.statistic.plan.rule

    @property
    def horizons(self) -> Array:
        """The horizons that take part, rising."""
        return np.asarray(self.statistic.request.horizons[self.statistic.plan.places])

    @property
    def weights(self) -> Array:
        """The share of each of those horizons. They add up to 1."""
        return self.statistic.shares.copy()

    def sensitivity(self) -> Sensitivity:
        """This integral beside those under the uniform, early, late and by-events weightings."""
        names = [name for name in NAMED if name != EVENTS or self.statistic.request.cohort.occupies is None]
        others = {name: Integral(self._integrate, name) for name in names if name != self.weighting}
        return Sensitivity({self.weighting: self} | others)

    def summary(self) -> Summary:
        statistic, shown = self.statistic, self.inference.shown()
        return Summary(
            f"{wording.title(statistic.request)}, integrated",
            [*wording.facts(statistic.request), *integral_facts(statistic)],
            [Table.of(Figures(statistic.values, *shown[:3]).cells(statistic.label, [0]))],
            [*find_concerns(Findings(statistic.curve), statistic.plan.places), *shown.notes],
        )


class Sensitivity(Displayed, Mapping[str, Integral]):
    """Integrals of one curve by the name of their weighting, the chosen one first."""

    def __init__(self, integrals: dict[str, Integral]) -> None:
        self._integrals = integrals

    def __getitem__(self, name: str) -> Integral:
        return self._integrals[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._integrals)

    def __len__(self) -> int:
        return len(self._integrals)

    def summary(self) -> Summary:
        statistics, (chosen, *others) = [integral.statistic for integral in self.values()], self
        figures = Figures(
            *map(
                np.concatenate,
                zip(*((r.statistic.values, *r.inference.shown()[:3]) for r in self.values()), strict=True),
            )
        )
        cells = {
            "Weighting": [f"{chosen} (chosen)", *others],
            "Horizons": [horizon_cells(statistic.keys(), [0])["Horizon"][0] for statistic in statistics],
        }
        table = Table.of(cells | figures.cells(statistics[0].label, range(len(self))))
        return Summary("Sensitivity to the weighting of horizons", [], [table])
