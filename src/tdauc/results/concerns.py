"""Says in plain lines when a result needs attention, and what to try."""

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from tdauc.engines import WeightSummary
from tdauc.engines.fast import ENGINE
from tdauc.estimand.numbers import Array, is_symbolic, show
from tdauc.results import balance
from tdauc.results.display import is_nan, shown_rows
from tdauc.results.horizons import HorizonResult
from tdauc.results.shift import shifts

if TYPE_CHECKING:
    from tdauc.results.diagnostics import Diagnostics

FEW = 10  # cases or controls
UNEVEN = 0.5  # a group's effective sample size over its count
DOMINANT = 0.2  # the share of the heaviest few
SIGNIFICANT = 0.005  # low, so that healthy data stay quiet
REVERSED = 0.4
NEGLIGIBLE = 0.25  # a shift, in standard errors
NEGLIGIBLE_SHIFT = 0.005  # where there is no standard error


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
            few_cases,
            f"fewer than {FEW} cases",
            unstable
            + (
                "; widen the window"
                if result._request.starts is not None
                else "; try a later horizon" * timed
            )
            + ".",
        )
        if estimand.measure not in ("concordance", "incident-window"):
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
        elif rows:
            advice = "If they are survival probabilities p, pass 1 − p."
            yield from concern(_ranked_wrongly(result, rows), "the risks run the wrong way", advice)
    if rows and balance.may_be_off(result._request) and not result._divides_by_size:
        off = balance.clearly_off(result._engine, result._at(np.array(rows))._fit)
        worst = max(off.values(), key=lambda total: abs(total - 1), default=1)
        yield from concern([rows[k] for k in off], balance.in_words(worst), balance.ADVICE)
    unconditional = timed and estimand.censoring in ("kaplan-meier", "unweighted")
    if unconditional and (dependent := [k for k in rows if diagnostics._pvalues[k] < SIGNIFICANT]):
        moves, errors = shifts(result, dependent)
        matters = ~(abs(moves) < np.where(np.isnan(errors), NEGLIGIBLE_SHIFT, NEGLIGIBLE * errors))
        if matters.any():
            at = np.flatnonzero(matters)[np.nan_to_num(abs(moves[matters])).argmax()]
            effect = "That may bias this estimate"
            if not np.isnan(moves[at]):
                most = "up to " if matters.sum() > 1 else ""
                effect = f"Cox weights on the score move the estimate by {most}{moves[at]:+.2g}"
                effect += "" if np.isnan(errors[at]) else f", against a standard error of {errors[at]:.2g}"
            advice = f"{effect}; try a Cox censoring model on the score or its predictors."
            flagged = list(compress(dependent, matters))
            yield from concern(flagged, f"censoring depends on the score (p < {SIGNIFICANT})", advice)


def _ranked_wrongly(brier: Any, rows: list[int]) -> list[int]:
    """Where the risks' AUC is well under ½; or under ½, with a mean that suits a survival probability."""
    request = brier._request.only(np.array(rows)).in_floats()
    aucs = HorizonResult(ENGINE, request.with_options(measure="auc"), "nan")._values
    expected = np.average(request.cohort.score, axis=-1, weights=request.cohort.weight)
    observed = expected * brier._observed_expected[rows].astype(float)
    limit = np.where(abs(1 - expected - observed) < abs(expected - observed), 0.5, REVERSED)
    return list(compress(rows, aucs < limit))
