"""The methods paragraph of a report."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from tdauc.estimand.cohort import Estimand
from tdauc.estimand.numbers import show
from tdauc.results.display import MOST_ROWS
from tdauc.results.estimates import MOST_BAND_HORIZONS
from tdauc.results.wording import is_harrells

if TYPE_CHECKING:
    from tdauc.results.report import Report

MEASURES = {
    "auc": "the cumulative/dynamic AUC, the weighted share of case–control pairs in which the case has the "
    "higher score",
    "binary": "the AUC, the share of case–control pairs in which the case has the higher score",
    "brier": "the Brier score, the weighted mean squared error of the predicted risks",
    "incident": "the incident/dynamic AUC, which compares those who fail at a time with those who outlast it",
    "incident-window": "the incident/dynamic AUC, averaged over the cases in a window around each horizon",
    "concordance": "Uno's concordance, which pools the incident/dynamic pairs up to the horizon",
}
HARRELL = "Harrell's concordance, which counts once each pair whose order of failure is known"
SENTENCES = {
    "Status": "We read status {}.",
    "Subjects": "The analysis covered {}.",
    "Window": "Events were counted {}.",
    "Absorbing": "Follow-up ended on absorption in {}.",
    "Cases": "Cases were those with {}.",
    "Boundary": "The boundary rule was {}.",
    "Censoring": "For censoring we used {}.",
    "Score": "We assessed {}.",
    "Integral": "The curve was integrated by this rule: {}.",
    "Dropped": "We dropped {}.",
}


def _sentence(label: str, fact: str, estimand: Estimand) -> str:
    if label == "Subjects":
        fact = re.sub(r"^[\d,]*\d", r"\g<0> subjects", fact)
    if label == "Cases" and estimand.transition is not None:
        return f"Cases were those {'for whom' if estimand.transition.rule == 'next' else 'who'} {fact}."
    if label == "Controls":
        definition, _, who = fact.partition(": ")
        lead = "those with " if who.startswith("no ") else "those " * who.startswith("still")
        return f"Under the {definition} definition, controls were {lead}{who}."
    return SENTENCES.get(label, "{label}: {}.").format(fact.rstrip("."), label=label)


def _series(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def paragraph(report: Report) -> str:
    first = report._estimates[0].result
    # The caller's own facts come after the estimand.
    facts = sorted(report._facts, key=lambda fact: fact[0] in report._given_facts)
    stated = (_sentence(*fact, first.estimand) for fact in facts if fact[0] not in ("Time unit", "Bootstrap"))
    arithmetic = "exact" if first._engine.exact else "floating-point"
    measure = HARRELL if is_harrells(first.estimand) else MEASURES[first.estimand.measure]
    return " ".join([
        f"We estimated {measure}{_when(report)}.",
        *stated,
        *_integration(report),
        *_uncertainty(report),
        f"Calculations used tdauc {version('tdauc')}, in {arithmetic} arithmetic.",
    ])  # fmt: skip


def _when(report: Report) -> str:
    request, unit = report._estimates[0].result._request, f" {report._unit}" if report._unit else ""
    if request.estimand.measure == "binary":
        return ""
    horizons = request.horizons
    if len(horizons) > MOST_ROWS:
        return f", at {len(horizons):,} horizons from {show(horizons.min())} to {show(horizons.max())}{unit}"
    words = f", at horizon{'s' * (len(horizons) > 1)} {_series(map(show, horizons))}{unit}"
    if report._by_landmark:
        landmarks = dict.fromkeys(show(keys["landmark"]) for keys, _ in report._estimates)
        words += f" after each of the landmarks {_series(landmarks)}{unit}"
    return words


def _integration(report: Report) -> Iterator[str]:
    if integrals := report._sections.get("integrals"):
        chosen = integrals[0].result
        yield f"The integral covers horizons {chosen._range_in_words()}."
        if chosen.weighting == "numbers":
            shares = ", ".join(f"{float(share):.3g}" for share in chosen.weights)
            yield f"From the first horizon to the last, the shares were {shares}."
        if others := dict.fromkeys(r.weighting for _, r in integrals if r.weighting != chosen.weighting):
            yield f"As a sensitivity analysis it was repeated with the weightings {_series(others)}."


def _uncertainty(report: Report) -> Iterator[str]:
    first, paired = report._estimates[0].result, "contrasts" in report._sections
    horizons = len(first._values)
    if paired:
        yield f"Each score was contrasted with {report._series[0].keys['score']} on the same subjects."
    if not any(result._shows_errors for _, result in report._estimates):
        yield "No analytic standard errors are given."
    else:
        fixed = first.estimand.censoring in ("known", "unweighted") or first._request.censoring_sample
        through = "" if fixed or first.estimand.measure == "binary" else ", taken through the censoring model"
        source = "DeLong's method" if first._samples is not None else f"influence values{through}"
        yield f"Standard errors come from {source}."
        model = (
            "the number of subjects"
            if first.estimand.measure == "brier"
            else "that of Hanley and McNeil's model"
        )
        yield (
            "The 95% intervals are Wilson intervals, with an effective sample size that comes from the "
            f"standard error and is lowered towards {model} where cases or controls are few."
        )
        if paired:
            yield (
                "A difference's interval is, on each side, the wider of a paired t interval and of the two "
                "Wilson intervals joined through their correlation. Its two-sided p-value inverts that."
            )
        if paired and 1 < horizons <= MOST_BAND_HORIZONS:
            yield "Adjusted p-values allow for all the horizons of one contrast, by its largest |z|."
        if horizons > 1 and not report._by_landmark and not report._replicates:
            yield "Simultaneous bands use Gaussian multipliers."
    if report._replicates:
        yield (
            f"Percentile intervals come from {report._replicates:,} bootstrap resamples of the subjects "
            f"(seed {report._seed}), with the whole estimation repeated on each."
        )
