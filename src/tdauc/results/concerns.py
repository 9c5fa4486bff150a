"""Says in plain lines when a result needs attention, and what to try."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from tdauc.engines import WeightSummary
from tdauc.estimand.numbers import Array, is_symbolic, show
from tdauc.results.display import is_nan, shown_rows

if TYPE_CHECKING:
    from tdauc.results.diagnostics import Diagnostics

FEW = 10  # cases or controls
UNEVEN = 0.5  # a group's effective sample size over its count
DOMINANT = 0.2  # the share of the heaviest few
SIGNIFICANT = 0.005  # low, so that healthy data stay quiet
REVERSED = 0.4


def find_concerns(diagnostics: Diagnostics, places: Array) -> Iterator[str]:
    """Looks at these horizons, or at an even selection if there are many."""
    result = diagnostics._result
    estimand, values, counts = result.estimand, result._values, result._counts
    rows = [k for k in places[list(shown_rows(len(places)))].tolist() if not is_nan(values[k])]
    if any(is_symbolic(values[k]) for k in rows):
        return
    timed = estimand.measure != "binary"

    def concern(at: list[int], what: str, advice: str) -> list[str]:
        horizons = list(map(show, np.sort(result._request.horizons[at])))
        if len(at) > 3:
            where = f" at {len(at)} horizons from {horizons[0]} to {horizons[-1]}"
        else:
            where = f" at horizon{'s' * (len(at) > 1)} {', '.join(horizons)}"
        return [f"Attention: {what}{where * timed}. {advice}"] if at else []

    def dominated(k: int, summary: WeightSummary) -> bool:
        effective = float(summary.effective_cases), float(summary.effective_controls)
        uneven = effective[0] < UNEVEN * counts.cases[k] or effective[1] < UNEVEN * counts.controls[k]
        return bool(uneven and float(summary.heaviest_share) > DOMINANT)

    # An incident AUC has few cases by design, and concordance pools many sets of controls.
    if not estimand.incident:
        unstable = "The estimate is unstable"
        few_cases = [k for k in rows if counts.cases[k] < FEW]
        yield from concern(
            few_cases, f"fewer than {FEW} cases", unstable + "; try a later horizon" * timed + "."
        )
        if estimand.measure != "concordance":
            few = [k for k in rows if counts.controls[k] < FEW]
            yield from concern(
                few, f"fewer than {FEW} controls", unstable + "; try an earlier horizon" * timed + "."
            )
            heavy = [
                k
                for k, summary in zip(rows, diagnostics._summarise(rows), strict=True)
                if dominated(k, summary)
            ]
            advice = (
                "Try an earlier horizon or a simpler censoring model."
                if timed
                else "Check the sampling weights."
            )
            yield from concern(heavy, "a few weights dominate", advice)
        if estimand.measure != "brier":
            low = [k for k in rows if float(values[k]) < REVERSED]
            yield from concern(
                low, "the estimate is well under ½", "If a higher score means a lower risk, negate it."
            )
    if rows and timed and estimand.censoring in ("kaplan-meier", "unweighted"):
        dependent = [k for k in rows if diagnostics._pvalues[k] < SIGNIFICANT]
        advice = "That biases this estimate; try a Cox censoring model on the score or its predictors."
        yield from concern(dependent, f"censoring depends on the score (p < {SIGNIFICANT})", advice)
