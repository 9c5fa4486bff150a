"""The two ways in from Python: a report, and an assertion."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from tdauc.crosscheck.calling import FunctionUnderTest, declared
from tdauc.crosscheck.designed import DESIGNED
from tdauc.crosscheck.investigation import Investigation
from tdauc.crosscheck.report import Report
from tdauc.crosscheck.symptoms import SYMPTOMS
from tdauc.crosscheck.targets import contract_for, find_target
from tdauc.departures.evaluation import find
from tdauc.errors import InputError

FLOAT64_TOLERANCE, FLOAT32_TOLERANCE = 1e-9, 1e-5


def as_tuple(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def check(
    function: Callable[..., Any],
    target: str = "censored",
    *,
    controls: str | None = None,
    boundary: str = "strict",
    weighting: str = "uniform",
    takes: Iterable[str] | None = None,
    score_range: tuple[float, float] = (-math.inf, math.inf),
    tie_tolerance: float = 0.0,
    time_tolerance: float = 0.0,
    largest_weight: float = math.inf,
    float32: bool = False,
    tolerance: float | None = None,
    examples: int = 100,
    largest: int | None = None,
    seed: int = 0,
) -> Report:
    """Find out what an AUC function computes.

    The function gets fresh numpy arrays on every call. Where the answer is undefined it may raise an error,
    or return NaN or None.

    Args:
        function: The function under test, or a `Command` for a program in any language.
        target: What it is meant to compute.

            - "censored": `f(time, status, score, horizon)`, with status 0 or 1.
            - "competing": the same, with status 0, 1 for the target cause, or 2.
            - "integrated": `f(time, status, score, horizons)`, one number for an array of horizons.
            - "se": the AUC's standard error; with competing risks if `controls` is given.
            - "binary": `f(outcome, score)`, or `f(outcome, score, sample_weight)`.
        controls: "event-free" or "non-case". If it is not given, either agrees, and the report says which.
        boundary: "strict" or "inclusive".
        weighting: For an integral, "uniform" or "events".
        takes: What else the function accepts: "horizons" (an array of them, with an answer for each),
            "matrix" (also a score column for each horizon), "weights", and the keywords "cause" and
            "landmark". By default the last three are read from the names of its parameters.
        score_range: The lowest and highest score that it must accept, such as (0, 1).
        tie_tolerance: It may treat scores that are this close as tied.
        time_tolerance: Likewise for times.
        largest_weight: It may cap the inverse weights at this value.
        float32: It works in single precision: inputs are kept to those that float32 can hold.
        tolerance: How far an answer may be from the right one: 1e-9 by default, 1e-5 with `float32`.
        examples: How many cohorts hypothesis draws, beside the designed ones.
        largest: The number of rows in the largest sample. By default samples grow to 140,000 rows, or until
            a call would take over a second.
        seed: The same seed gives the same report, if `largest` is given or the function is quick enough to
            reach 140,000 rows.

    Returns:
        A report whose `verdict` is "agrees", "convention" or "differs".

    Raises:
        InputError: If an option cannot be used, or the function cannot be called as its target requires.

    Examples:
        >>> def ties_win(outcome, score):
        ...     return (score[outcome == 1, None] >= score[outcome == 0]).mean()
        >>> report = check(ties_win, "binary", largest=1000)
        >>> report.verdict, report.departures
        ('differs', ['ties-win'])
        >>> print(report.counterexample)
        outcome   [1, 0]
        score     [0.1, 0.1]
        expected  1/2 = 0.5
        got       1
    """
    from tdauc.crosscheck.drawn import drawn  # hypothesis is slow to import

    if not callable(function):
        raise InputError("not-a-function", "function", kind=type(function).__name__)
    for name, count in {"examples": examples, "largest": largest or 0, "seed": seed}.items():
        if not isinstance(count, int) or count < 0:
            raise InputError("negative-count", name, count=repr(count))
    if tolerance is None:
        tolerance = FLOAT32_TOLERANCE if float32 else FLOAT64_TOLERANCE
    extras = declared(function, find_target(target)) if takes is None else as_tuple(takes)
    domain = (tuple(score_range), tie_tolerance, time_tolerance, largest_weight, float32, tolerance)
    contract = contract_for(target, controls, boundary, weighting, extras, *domain)
    ordinary = list(contract.inputs(*DESIGNED))
    if not any(len(set(given.scores[0])) > 4 for given in ordinary):
        raise InputError("score-range-too-narrow", "score_range")
    tested = FunctionUnderTest(function, contract)
    tested.check_signature(ordinary[0])
    ordinary += drawn(contract, examples, seed) if examples else []
    investigation = Investigation(tested, list(dict.fromkeys(ordinary)))
    findings = investigation.findings(largest, seed)
    return Report(tuple(findings), investigation.contract, investigation.largest_sample)


def assert_agrees(
    function: Callable[..., Any], target: str = "censored", *, known: Iterable[str] = (), **options: Any
) -> Report:
    """Fail a test if the function has a fault that is not listed. A legitimate convention passes.

    Args:
        function: The function under test.
        target: As for `check`.
        known: The names of findings to accept, as a report shows them.
        **options: Those of `check`.

    Raises:
        AssertionError: With the whole report.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    accepted = {name if name in SYMPTOMS else find(name).name for name in as_tuple(known)}
    report = check(function, target, **options)
    faults = [f.name for f in report.findings if f.kind == "fault" and f.name not in accepted]
    if faults:
        raise AssertionError(f"faults that are not listed as known: {', '.join(faults)}\n\n{report}")
    return report
