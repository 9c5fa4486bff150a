"""The subjects at each horizon, in groups that add up to the cohort."""

from collections.abc import Sequence

import numpy as np

from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.request import Request
from tdauc.estimand.support import count_roles
from tdauc.numeric import Array, shown_rows
from tdauc.presentation.display import Table
from tdauc.presentation.estimates import horizon_cells
from tdauc.report import entries
from tdauc.report.entries import Entry

WEIGHTS_FOOTNOTE = (
    "G is the chance of being uncensored, and an effective number is (Σ w)² / Σ w². Total / N is the sum of "
    "the weights over the size of the cohort, which should be near 1. Censoring p is from a log-rank test "
    "for a trend in censoring with the score, which would bias weights that ignore the score."
)


def counts_table(section: Sequence[Entry]) -> tuple[Table, str]:
    """The table for some results at horizons, and a footnote that says which of its groups overlap."""
    requests = [result.statistic.request for _, result in section]
    competing = any(request.estimand.competing for request in requests)
    tables = [_counts(request, competing) for request in requests]
    return entries.stacked(section, tables, "Numbers of subjects"), _footnote(requests, competing)


def _counts(request: Request, with_competing: bool) -> Table:
    size, measure = request.cohort.size, request.measure
    request = request.only(list(shown_rows(len(request.ends))))
    cases, controls, competing, censored, _ = count_roles(request.measuring(AUC))
    everyone = np.full(len(cases), size)
    columns: dict[str, Array] = {"Cases": cases, "+ Controls": controls, "= All": everyone}
    if request.timed:
        columns = {
            "Events" if measure.at_events else "Cases": cases,
            **({"+ Competing": competing} if with_competing else {}),
            "+ Censored": censored,
            f"+ {_followed(request).capitalize()}": size - cases - competing - censored,
            "= All": everyone,
            "Controls": controls,
            "At risk": np.array([np.count_nonzero(request.cohort.time >= end) for end in request.ends]),
        }
    horizons = horizon_cells({"horizon": request.horizons} if request.timed else {}, range(len(cases)))
    return Table.of(horizons | {name: [f"{n:,}" for n in column] for name, column in columns.items()})


def _followed(request: Request) -> str:
    return "event-free" if request.estimand.transition is None else "followed non-cases"


def _footnote(requests: Sequence[Request], competing: bool) -> str:
    first = requests[0]
    if not first.timed:
        return ""
    also = {request.estimand.competing_are_controls for request in requests} if competing else {False}
    controls = f"the {_followed(first)} group"
    if True in also:
        controls += f" and{', under the non-case definition,' if False in also else ''} the competing events"
    return (
        "At each horizon, every subject is in one of the groups that are added. Censored subjects were lost "
        f"too early for their outcome to be known. The last two columns count some subjects again: controls "
        f"are {controls}, and those at risk were followed at least as far as the horizon."
    )
