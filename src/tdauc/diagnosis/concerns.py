"""Says when a result needs attention, and what to try."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from tdauc.diagnosis.findings import Findings
from tdauc.diagnosis.shift import shifts
from tdauc.estimand.measures.auc import AUC
from tdauc.fitting.balance import clearly_off
from tdauc.fitting.horizons import AtHorizons
from tdauc.messages import Message
from tdauc.numeric import Array, is_nan, is_symbolic, show, shown_rows

FEW = 10  # cases or controls
UNEVEN = 0.5  # a group's effective sample size over its count
DOMINANT = 0.2  # the share of the heaviest few
SIGNIFICANT = 0.005  # low, so that healthy data stay quiet
REVERSED = 0.4
NEGLIGIBLE = 0.25  # a shift, in standard errors
NEGLIGIBLE_SHIFT = 0.005  # where there is no standard error

type Concern = tuple[str, list[int], dict[str, Any]]  # its code, the horizons that have it, and its values


def find_concerns(findings: Findings, places: Array) -> Iterator[Message]:
    """Looks at these horizons, or at an even selection if there are many."""
    statistic = findings.statistic
    request, values = statistic.request, statistic.values
    rows = [k for k in places[list(shown_rows(len(places)))].tolist() if not is_nan(values[k])]
    if not rows or any(is_symbolic(values[k]) for k in rows):
        return
    checks = _small_groups, _direction, _balance, _dependence
    for code, at, details in (concern for check in checks for concern in check(findings, rows)):
        if at:
            yield Message(code, where=_where(request.horizons[at]) if request.timed else "", **details)


def _where(horizons: Array) -> str:
    words = list(map(show, np.sort(horizons)))
    if len(words) > 3:
        return f" at {len(words)} horizons from {words[0]} to {words[-1]}"
    return f" at horizon{'s' if len(words) > 1 else ''} {', '.join(words)}"


def _small_groups(findings: Findings, rows: list[int]) -> Iterator[Concern]:
    request, counts = findings.statistic.request, findings.statistic.counts
    measure = request.measure
    if measure.instant:  # it has few cases by design
        return
    few_cases = "few-cases" if request.starts is None else "few-cases-in-window"
    yield (
        few_cases if request.timed else "few-binary-cases",
        [k for k in rows if counts.cases[k] < FEW],
        {"few": FEW},
    )
    if measure.pools:  # it has many sets of controls
        return
    few_controls = [k for k in rows if counts.controls[k] < FEW]
    yield "few-controls" if request.timed else "few-binary-controls", few_controls, {"few": FEW}
    heavy = [
        k
        for k, weights in zip(rows, findings.summaries(rows), strict=True)
        if float(weights.heaviest_share) > DOMINANT
        and min(
            float(weights.effective_cases) - UNEVEN * counts.cases[k],
            float(weights.effective_controls) - UNEVEN * counts.controls[k],
        )
        < 0
    ]
    yield "heavy-weights" if request.timed else "heavy-sampling-weights", heavy, {}


def _direction(findings: Findings, rows: list[int]) -> Iterator[Concern]:
    statistic = findings.statistic
    measure = statistic.request.measure
    if measure.pairs and not measure.instant:
        yield "reversed-score", [k for k in rows if float(statistic.values[k]) < REVERSED], {}
    if measure.takes_risks:
        # Their AUC is well under ½; or it is under ½, and their mean suits a survival probability.
        ranked = AtHorizons(statistic.request.only(rows).converted(exact=False).measuring(AUC))
        cohort = ranked.request.cohort
        expected = np.average(cohort.score, axis=-1, weights=cohort.weight)
        observed = expected * ranked.of("observed_expected")
        limit = np.where(abs(1 - expected - observed) < abs(expected - observed), 0.5, REVERSED)
        yield "reversed-risks", list(compress(rows, ranked.values < limit)), {}


def _balance(findings: Findings, rows: list[int]) -> Iterator[Concern]:
    statistic = findings.statistic
    if statistic.request.censoring.may_be_off and not statistic.request.measure.divides_by_size:
        off = clearly_off(statistic.engine, statistic.fit.asked(statistic.request.only(rows)))
        worst = max(off.values(), key=lambda total: abs(total - 1), default=1)
        yield "unbalanced", [rows[k] for k in off], {"total": worst, "advice": Message("unbalanced-advice")}


def _dependence(findings: Findings, rows: list[int]) -> Iterator[Concern]:
    request = findings.statistic.request
    if not request.timed or not request.censoring.ignores_score:
        return
    if dependent := [k for k in rows if findings.pvalues[k] < SIGNIFICANT]:
        moves, errors = shifts(request.only(dependent))
        matters = ~(abs(moves) < np.where(np.isnan(errors), NEGLIGIBLE_SHIFT, NEGLIGIBLE * errors))
        at = np.where(matters, np.nan_to_num(abs(moves)), -1).argmax()
        code = "may-bias" if np.isnan(moves[at]) else "shift" if np.isnan(errors[at]) else "shift-and-error"
        effect = Message(code, most="up to " if matters.sum() > 1 else "", shift=moves[at], error=errors[at])
        yield (
            "dependent-censoring",
            list(compress(dependent, matters)),
            {"level": SIGNIFICANT, "effect": effect},
        )
