"""The flags that the file commands share."""

import argparse
from typing import Any

from tdauc.cli.analysis.censoring import FORMS, read_spec
from tdauc.estimand.request import BOUNDARIES, CONTROLS
from tdauc.estimand.weighting import NAMED
from tdauc.numeric import Number, fraction

FIGURES = ("estimates", "difference", "roc", "weights", "pairs")


def number(text: str) -> Number:
    try:
        value = fraction(text.replace("−", "-"))
        float(value)
    except ArithmeticError, ValueError:
        advice = " Put spaces between numbers, and write decimals with a point." * ("," in text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a number such as 5, 2.5 or 5/6.{advice}") from None
    return value


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more.")
    return int(text)


def _weight(text: str) -> Number:
    if text.isalpha() and text not in NAMED:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(NAMED)}.")
    return text if text in NAMED else number(text)


def begin(parser: argparse.ArgumentParser, usage: str, example: str) -> Any:
    """Add the file, and return the group for the command's own flags."""
    parser.usage = f"%(prog)s FILE {usage} [options]"
    parser.epilog = f"example:\n  {parser.prog} {example}"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a text, Excel, Parquet, Stata, SPSS or SAS file, or - for standard input",
    )
    return parser.add_argument_group("what to estimate")


def add_outcome(group: Any) -> None:
    group.add_argument("--time", required=True, metavar="COL", help="the time of the event or of censoring")
    group.add_argument(
        "--status", required=True, metavar="COL", help="how follow-up ended: numbers or labels"
    )
    group.add_argument(
        "--cause", metavar="K", help="the status that makes a case; needed if there are several"
    )
    add_labels(group, "a status that means censored (default: 0), or none if nobody is")
    add_censored_time(group)


def add_censored_time(group: Any) -> None:
    group.add_argument(
        "--censored-time", metavar="COL", help="the time of censored subjects, if it has a column of its own"
    )


def add_labels(group: Any, censored: str) -> None:
    competing = "a competing event. If any is given, a label that no flag names is refused"
    for flag, meaning in ("--censored", censored), ("--competing", competing):
        group.add_argument(flag, action="append", metavar="CODE", help=f"{meaning}. May be repeated")


def add_horizons(group: Any, *, required: bool = True) -> None:
    group.add_argument(
        "--horizons",
        nargs="+",
        action="extend",
        type=number,
        required=required,
        metavar="H",
        help="in the file's unit of time, counted from any landmark or origin",
    )


def add_shared(parser: argparse.ArgumentParser, group: Any, *, by_horizon: bool = True) -> None:
    """The score, to the command's own `group`, and the groups that follow it."""
    several = ". COL1,COL2,… is one score with a column a horizon" if by_horizon else ""
    for flag, meaning in {
        "--score": f"higher means higher risk. Later scores are contrasted with the first{several}",
        "--survival": "survival probabilities, in place of a --score",
    }.items():
        group.add_argument(flag, nargs="+", action="extend", default=[], metavar="[NAME=]COL", help=meaning)
    group.add_argument(
        "--negate",
        action="append",
        default=[],
        metavar="COL",
        help="a score in which lower means higher risk",
    )
    group.add_argument(
        "--controls",
        choices=(*CONTROLS, "both"),
        help="non-case adds those with a competing event; needed if there are any",
    )
    group.add_argument(
        "--boundary",
        choices=BOUNDARIES,
        help="inclusive counts those censored exactly at the horizon as controls (default: strict)",
    )
    group.add_argument(
        "--undefined", choices=("raise", "nan"), default="raise", help="nan goes on past an undefined horizon"
    )
    _add_weights(parser.add_argument_group("weights"))
    _add_extras(parser.add_argument_group("further results"))
    _add_output(parser.add_argument_group("output"))
    add_reading(parser.add_argument_group("reading the file"))


def _add_weights(group: Any) -> None:
    forms = "; ".join(f"{form} ({meaning})" for form, meaning in FORMS.items())
    group.add_argument("--censoring", type=read_spec, default="km", metavar="MODEL", help=forms)
    group.add_argument(
        "--sample-weight",
        metavar="COL",
        help="how many people each subject stands for; standard errors still count one subject a row",
    )
    group.add_argument(
        "--categorical",
        nargs="+",
        action="extend",
        default=[],
        metavar="COL",
        help="Cox covariates whose numbers are codes",
    )
    group.add_argument("--truncate-at", type=number, metavar="W", help="a cap on the inverse weights 1/G")


def _add_extras(group: Any) -> None:
    group.add_argument(
        "--integrate",
        nargs="*",
        action="extend",
        type=_weight,
        metavar="W",
        help="add the mean over the horizons. W is uniform (the default), early, late, events, "
        "or one number a horizon",
    )
    for flag, summary in {
        "--sensitivity": "add the integral under each of the other named weightings",
        "--diagnostics": "add counts, weights and a test of whether censoring depends on the score",
        "--explain": "add the calculation as on paper, for a small cohort",
        "--exact": "calculate in fractions",
        "--standard-errors": "give them even where they take a while",
    }.items():
        group.add_argument(flag, action="store_true", help=summary)
    group.add_argument("--bootstrap", type=whole_number, metavar="N", help="add intervals from N resamples")
    group.add_argument("--seed", type=whole_number, default=0, help="the bootstrap's seed (default: 0)")
    group.add_argument("--jobs", type=int, metavar="N", help="the bootstrap's workers; -1 for every core")


def _add_output(group: Any) -> None:
    form = group.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print one CSV table; notes go to standard error")
    group.add_argument("--report", metavar="OUT.html", help="save a page with tables, figures and methods")
    group.add_argument("--plot", metavar="OUT", help="save a figure, as .png, .pdf, .svg or the like")
    group.add_argument("--figure", choices=FIGURES, help="what --plot draws (default: estimates)")
    group.add_argument(
        "--figure-at",
        type=number,
        metavar="H",
        help="the horizon for roc, weights and pairs, in --plot and --report (default: the middle)",
    )


def add_reading(group: Any) -> None:
    group.add_argument(
        "--drop-missing", action="store_true", help="leave out incomplete rows, and count them"
    )
    group.add_argument("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, . or ,")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument(
        "--missing",
        action="append",
        metavar="WORD",
        help="one more code for a missing value. May be repeated",
    )
    for flag, (value, meaning) in {
        "--encoding": ("NAME", "of text that is not UTF-8, UTF-16 or Windows-1252, such as shift_jis"),
        "--start-date": ("COL", "when follow-up began. The times are then dates"),
        "--date-format": ("FORMAT", "as for strptime, such as %%d/%%m/%%Y"),
        "--unit": ("WORD", "of the horizons: a label, and what dates and durations become (default: days)"),
    }.items():
        group.add_argument(flag, metavar=value, help=meaning)
