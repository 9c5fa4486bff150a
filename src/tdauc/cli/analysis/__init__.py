"""What `auc`, `transition` and `landmarks` share: one path from flags and a file to printed results.

A command adds its own flags to those of `flags`, reads its columns with `Inputs`, and gives `analyse` a
function that estimates one score.
"""

import argparse
from collections.abc import Callable
from importlib import import_module
from typing import Any

from tdauc.cli.analysis import output
from tdauc.cli.analysis.inputs import Inputs
from tdauc.cli.analysis.messages import in_users_terms
from tdauc.errors import InputError
from tdauc.report.report import Report

# Given the engine's module, a `Score` and the options that every estimator takes.
Estimator = Callable[..., Any]


def analyse(arguments: argparse.Namespace, prepare: Callable[[Inputs], Estimator]) -> int:
    """Run a file command. `prepare` reads the command's own columns, and returns its estimator."""
    inputs = Inputs(arguments)
    with in_users_terms(inputs):
        output.check(arguments, inputs.paths)
        weighting = _weighting(arguments)
        estimator = prepare(inputs)
        engine = import_module("tdauc.exact" if arguments.exact else "tdauc")
        options = {
            "sample_weight": arguments.sample_weight,
            "censoring": inputs.censoring_model(),
            "truncate_at": arguments.truncate_at,
        }
        results = {}
        for score in inputs.scores:
            inputs.blame(score.columns, "score", "risk")
            results[score.name] = _for_each_definition(
                estimator, arguments.controls, engine, score, **options
            )
        start, stop = getattr(arguments, "range", None) or (None, None)
        report = Report(
            results,
            integrate=weighting,
            start=start,
            stop=stop,
            sensitivity=arguments.sensitivity,
            diagnostics=arguments.diagnostics,
            standard_errors=arguments.standard_errors,
            bootstrap=arguments.bootstrap,
            seed=arguments.seed,
            n_jobs=arguments.jobs,
            unit=arguments.unit,
            facts=inputs.facts,
        )
        output.deliver(report, inputs, "tdauc.report.page", next(iter(results.values()))[0])
    return 0


def _for_each_definition(
    estimator: Estimator, controls: str | None, *given: Any, **options: Any
) -> list[Any]:
    if controls != "both":
        return [estimator(*given, controls=controls, **options)]
    wider = estimator(*given, controls="non-case", **options)
    # Without competing events the two definitions are one.
    competing = getattr(wider, "results", [wider])[0].estimand.competing
    return [estimator(*given, controls="event-free", **options), wider] if competing else [wider]


def _weighting(arguments: argparse.Namespace) -> Any:
    words = arguments.integrate
    if words is None:
        return None
    if not any(isinstance(word, str) for word in words):
        return words or "uniform"
    if len(words) > 1:
        raise InputError("several-weightings", "integrate")
    return words[0]
