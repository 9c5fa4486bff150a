"""The forms of `--censoring`: for each, its help, what it reads, and the model that it builds."""

import argparse
import re

import numpy as np

from tdauc import Cox, Imputed, KaplanMeier, Known, Unweighted
from tdauc.cli.analysis import tables
from tdauc.cli.analysis.inputs import Form, Inputs, Origin
from tdauc.cli.analysis.outcome import read_outcome
from tdauc.errors import InputError


def _from_sample(inputs: Inputs) -> KaplanMeier:
    arguments = inputs.arguments
    if "time" not in arguments:
        raise InputError("sample-without-outcome", "censoring")
    time, status = arguments.time, arguments.status
    file = tables.open_file(inputs.detail, arguments, main=False)
    if file.name in inputs.tables:
        raise InputError("sample-is-cohort", "censoring")
    table = inputs.keep(file, read_outcome(file, arguments)[0])
    inputs.blame([time], "sample time", file=file.name)
    inputs.blame([status], "sample status", file=file.name)
    endings = table.columns[status]
    if endings.dtype.kind == "U":  # the two files may differ in letter case
        labels, codes = np.unique(endings, return_inverse=True)
        endings = np.array([inputs.table.label(status, label) for label in labels.tolist()], object)[codes]
    inputs.remarks["Fitted on"] = file.name
    return KaplanMeier(sample=(table.columns[time], endings))


def _cox(inputs: Inputs) -> Cox:
    for column in (columns := inputs.covariates):
        inputs.origins.setdefault(f"covariate {column}", Origin(inputs.file.name, inputs.table, [column]))
    marked = [name for name in columns if any(name in table.categories for table in inputs.tables.values())]
    return Cox(columns, categorical=[*inputs.arguments.categorical, *marked])


def _strata(inputs: Inputs) -> list[str]:
    return inputs.blame(inputs.modelled("strata"), "strata")


def _known(inputs: Inputs) -> Known:
    before, *at = inputs.modelled("chances")
    if not at:
        raise InputError("known-needs-two", "censoring")
    inputs.blame([before], "before_event")
    return Known(before_event=before, at_horizon=inputs.blame(at, "at_horizon"))


def _imputed(inputs: Inputs) -> Imputed:
    columns = inputs.modelled("chances")
    count = len(inputs.arguments.horizons or columns)
    case, control = inputs.blame(columns[:count], "case"), inputs.blame(columns[count:], "control")
    return Imputed(case=case, control=control or None)


FORMS = {
    "km": Form("Kaplan–Meier weights, the default", None, lambda _: KaplanMeier()),
    "km:FILE": Form("fitted on another file with the same time and status columns", "file", _from_sample),
    "strata:COL,…": Form("Kaplan–Meier within strata", "strata", lambda x: KaplanMeier(strata=_strata(x))),
    "cox:COL,…": Form("a Cox model", "covariates", _cox),
    "known:COL,COL,…": Form("your own G(Y−), and then G(τ) for each horizon", "chances", _known),
    "unweighted": Form("biased, for comparison", None, lambda _: Unweighted()),
    "imputed-strata:COL,…": Form(
        "no weights: unknown roles imputed within strata", "strata", lambda x: Imputed(strata=_strata(x))
    ),
    "imputed-groups:N": Form(
        "or within N quantile groups of the score", "count", lambda x: Imputed(score_groups=int(x.detail))
    ),
    "imputed:COL,…": Form(
        "or from your own chances: of being a case at each horizon, then of being a control",
        "chances",
        _imputed,
    ),
}


def read_form(text: str) -> tuple[Form, str]:
    """The form, and what follows its colon."""
    kind, colon, detail = text.partition(":")
    form = {usage.partition(":")[:2]: form for usage, form in FORMS.items()}.get((kind.lower(), colon))
    if form is None or (colon and not detail):
        raise argparse.ArgumentTypeError(f"{text!r} is not one of: {'  '.join(FORMS)}")
    if form.reads == "count" and not re.fullmatch("[1-9][0-9]*", detail):
        raise argparse.ArgumentTypeError(f"{detail!r} is not a number of groups, 1 or more.")
    return form, detail
