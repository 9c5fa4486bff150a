"""The flags that the file commands share."""

import argparse
from typing import Any

from tdauc.cli.analysis.censoring import FORMS, read_form
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.measures.table import MEASURES
from tdauc.estimand.request import BOUNDARIES, CONTROLS
from tdauc.estimand.weighting import NAMED
from tdauc.numeric import Number, fraction

FIGURES = ("estimates", "difference", "roc", "weights", "pairs")


def number(text: str) -> Number:
    try:
        value = fraction(text.replace("−", "-"))
        float(value)
    except ArithmeticError, ValueError:
        advice = " Put spaces between numbers, and write decimals with a point." if "," in text else ""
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


def add(group: Any, usage: str, meaning: str, **options: Any) -> None:
    """Add a flag as a user would write it: "--json", "--range START STOP", or "--horizons H …"."""
    flag, *values = usage.split()
    shape: dict[str, Any] = {}
    if values[1:] == ["…"]:
        shape = {"metavar": values[0], "nargs": "+", "action": "extend"}
    elif values:
        shape = {"metavar": tuple(values), "nargs": len(values)} if values[1:] else {"metavar": values[0]}
    elif options.keys().isdisjoint({"choices", "metavar"}):
        shape = {"action": "store_true"}
    group.add_argument(flag, help=meaning, **shape | options)


def begin(parser: argparse.ArgumentParser, usage: str, example: str) -> Any:
    """Add the file, and return the group for the command's own flags."""
    parser.usage = f"%(prog)s FILE {usage} [options]"
    parser.epilog = f"example:\n  {parser.prog} {example}"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    formats = "a text, Excel, Parquet, Stata, SPSS or SAS file, or - for standard input"
    parser.add_argument("file", metavar="FILE", help=formats)
    return parser.add_argument_group("what to estimate")


def add_outcome(group: Any) -> None:
    add(group, "--time COL", "the time of the event or of censoring", required=True)
    add(group, "--status COL", "how follow-up ended: numbers or labels", required=True)
    add(group, "--cause K", "the status that makes a case; needed if there are several")
    add_labels(group, "a status that means censored (default: 0), or none if nobody is")
    add_censored_time(group)


def add_censored_time(group: Any) -> None:
    add(group, "--censored-time COL", "the time of censored subjects, if it has a column of its own")


def add_labels(group: Any, censored: str) -> None:
    competing = "a competing event. If any is given, a label that no flag names is refused"
    for flag, meaning in ("--censored", censored), ("--competing", competing):
        add(group, f"{flag} CODE", f"{meaning}. May be repeated", action="append")


def add_horizons(group: Any, *, required: bool = True) -> None:
    add(
        group,
        "--horizons H …",
        "in the file's unit of time, counted from any landmark or origin",
        type=number,
        required=required,
    )


def add_landmark(group: Any) -> None:
    add(group, "--landmark S", "keep only those followed past S", type=number)


def add_measure(group: Any) -> None:
    """Those that have a row a horizon, and need no horizon at an event time."""
    names = [name for name, measure in MEASURES.items() if measure.estimator and not measure.instant]
    add(
        group,
        "--measure",
        "the AUC (default), or another measure. Brier scores need risks",
        choices=names,
        default=AUC.name,
    )


def add_boundary(group: Any) -> None:
    meaning = "inclusive counts those censored exactly at the horizon as controls (default: strict)"
    add(group, "--boundary", meaning, choices=BOUNDARIES)


def add_shared(parser: argparse.ArgumentParser, group: Any, *, by_horizon: bool = True) -> None:
    """The score, to the command's own `group`, and the groups that follow it."""
    several = ". COL1,COL2,… is one score with a column a horizon" if by_horizon else ""
    order = f"higher means higher risk. Later scores are contrasted with the first{several}"
    add(group, "--score [NAME=]COL …", order, default=[])
    add(group, "--survival [NAME=]COL …", "survival probabilities, in place of a --score", default=[])
    add(group, "--negate COL", "a score in which lower means higher risk", action="append", default=[])
    add(
        group,
        "--controls",
        "non-case adds those with a competing event; needed if there are any",
        choices=(*CONTROLS, "both"),
    )
    add_boundary(group)
    add(
        group,
        "--undefined",
        "nan goes on past an undefined horizon",
        choices=("raise", "nan"),
        default="raise",
    )
    add_weights(parser.add_argument_group("weights"))
    _add_extras(parser.add_argument_group("further results"))
    add_output(output := parser.add_argument_group("output"))
    _add_figure(output)
    add_reading(parser.add_argument_group("reading the file"))


def add_weights(group: Any) -> None:
    forms = "; ".join(f"{usage} ({form.help})" for usage, form in FORMS.items())
    add(group, "--censoring MODEL", forms, type=read_form, default="km")
    add(
        group,
        "--sample-weight COL",
        "how many people each subject stands for; standard errors still count one subject a row",
    )
    add(group, "--categorical COL …", "Cox covariates whose numbers are codes", default=[])
    add(group, "--truncate-at W", "a cap on the inverse weights 1/G", type=number)


def _add_extras(group: Any) -> None:
    add(
        group,
        "--integrate W …",
        "add the mean over the horizons. W is uniform (the default), early, late, events, "
        "or one number a horizon",
        nargs="*",
        type=_weight,
    )
    add(group, "--sensitivity", "add the integral under each of the other named weightings")
    add(group, "--diagnostics", "add counts, weights and a test of whether censoring depends on the score")
    add(group, "--explain", "add the calculation as on paper, for a small cohort")
    add_calculation(group)


def add_calculation(group: Any) -> None:
    add(group, "--exact", "calculate in fractions")
    add(group, "--standard-errors", "give them even where they take a while")
    add(group, "--bootstrap N", "add intervals from N resamples", type=whole_number)
    add(group, "--seed SEED", "the bootstrap's seed (default: 0)", type=whole_number, default=0)
    add(group, "--jobs N", "the bootstrap's workers; -1 for every core", type=int)


def add_output(group: Any) -> None:
    form = group.add_mutually_exclusive_group()
    add(form, "--json", "print JSON")
    add(form, "--csv", "print one CSV table; notes go to standard error")
    add(group, "--report OUT.html", "save a page with tables, figures and methods")


def _add_figure(group: Any) -> None:
    add(group, "--plot OUT", "save a figure, as .png, .pdf, .svg or the like")
    add(group, "--figure", "what --plot draws (default: estimates)", choices=FIGURES)
    add(
        group,
        "--figure-at H",
        "the horizon for roc, weights and pairs, in --plot and --report (default: the middle)",
        type=number,
    )


def add_reading(group: Any) -> None:
    add(group, "--drop-missing", "leave out incomplete rows, and count them")
    add(group, "--decimal MARK", "the decimal mark, . or ,", choices=(".", ","))
    add(group, "--sheet NAME", "the sheet of a workbook")
    add(group, "--missing WORD", "one more code for a missing value. May be repeated", action="append")
    add(group, "--encoding NAME", "of text that is not UTF-8, UTF-16 or Windows-1252, such as shift_jis")
    add(group, "--start-date COL", "when follow-up began. The times are then dates")
    add(group, "--date-format FORMAT", "as for strptime, such as %%d/%%m/%%Y")
    add(group, "--unit WORD", "of the horizons: a label, and what dates and durations become (default: days)")
