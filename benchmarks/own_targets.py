"""Targets that are relative to tdauc's own plain estimate: harder estimators, growth and memory."""

import tracemalloc
from functools import partial

import tdauc
from benchmarks import cohorts
from benchmarks.timing import against_target, best_times, duration, table
from tdauc import datasets, exact

TITLE = "Against its own plain estimate"
METHOD = """\
The plain estimate is `auc` with a fixed score and Kaplan–Meier weights. Unless a row says otherwise, n =
10⁶ and there are 10 horizons. The transition rows include building the `Histories`, whose states are text.
Memory is the peak that `tracemalloc` sees beyond the inputs.

"""


def plain(size, count=10, **options):
    time, status, score = cohorts.one_cause(size)
    return partial(tdauc.auc, time, status, score, cohorts.horizons(time, count), **options)


def relative(work, call, baseline, limit):
    ours, base = best_times(call, baseline)
    return [work, f"{duration(ours)} against {duration(base)}", *against_target(ours / base, at_most=limit)]


def transition(rule):
    columns, score = cohorts.illness_death(10**6)
    options = {"source": "well", "target": "ill", "rule": rule, "controls": "non-case"}
    horizons = cohorts.horizons(columns[2], 10)
    return lambda: tdauc.transition_auc(tdauc.Histories(*columns), score, horizons, **options)


def peak_bytes_a_subject():
    call = plain(10**6, 100)
    tracemalloc.start()
    _ = call().standard_error
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 10**6


def exact_engine(work, call, limit):
    return [work, "", *against_target(*best_times(call, rounds=1), at_most=limit, unit=" s")]


def measure():
    baseline, single = plain(10**6), plain(10**6, 1)
    mgus2 = partial(exact.auc, "time", "status", "mspike", 120, data=datasets.mgus2(), **cohorts.COMPETING)
    rows = [
        relative(
            "The curve at every observed time, against 1 horizon",
            partial(tdauc.auc_curve, *single.args[:3]),
            single,
            8,
        ),
        relative(
            "Cox weights on 5 covariates",
            plain(10**6, censoring=tdauc.Cox(cohorts.noise(10**6, 5))),
            baseline,
            25,
        ),
        *(
            relative(f"Transition, rule `{rule}`", transition(rule), baseline, 10)
            for rule in ("next", "reach", "occupy")
        ),
        relative("n = 10⁷", plain(10**7), baseline, 15),
        [
            "Bytes a subject, 100 horizons with standard errors",
            "",
            *against_target(peak_bytes_a_subject(), at_most=150, unit=""),
        ],
        exact_engine("Exact engine: mgus2, 1 horizon", mgus2, 5),
        exact_engine(
            "Exact engine: n = 2,000 without ties, competing risks, 1 horizon",
            partial(exact.auc, *cohorts.two_causes(2_000), 1, **cohorts.COMPETING),
            10,
        ),
    ]
    return METHOD + table(["Work", "Times", "Figure", "Target", "Met"], rows)
