"""The value of `--censoring`."""

import argparse
import re
from typing import NamedTuple

FORMS = {
    "km": "Kaplan–Meier weights, the default",
    "km:FILE": "fitted on another file with the same time and status columns",
    "strata:COL,…": "Kaplan–Meier within strata",
    "cox:COL,…": "a Cox model",
    "known:COL,COL,…": "your own G(Y−), and then G(τ) for each horizon",
    "unweighted": "biased, for comparison",
    "imputed-strata:COL,…": "no weights: unknown roles imputed within strata",
    "imputed-groups:N": "or within N quantile groups of the score",
    "imputed:COL,…": "or from your own chances: of being a case at each horizon, then of being a control",
}


class Spec(NamedTuple):
    kind: str
    detail: str  # what follows the colon


def read_spec(text: str) -> Spec:
    kind, colon, detail = text.partition(":")
    known = {form.partition(":")[:2] for form in FORMS}
    if (kind.lower(), colon) not in known or (colon and not detail):
        raise argparse.ArgumentTypeError(f"{text!r} is not one of: {'  '.join(FORMS)}")
    if kind.lower() == "imputed-groups" and not re.fullmatch("[1-9][0-9]*", detail):
        raise argparse.ArgumentTypeError(f"{detail!r} is not a number of groups, 1 or more.")
    return Spec(kind.lower(), detail)
