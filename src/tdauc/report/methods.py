"""The methods of a `Report`, as prose for a paper."""

from collections.abc import Iterator

from tdauc.inference.uncertainty import MOST_BAND_HORIZONS
from tdauc.numeric import show
from tdauc.presentation.wording import named
from tdauc.report import prose
from tdauc.report.contents import Contents
from tdauc.report.references import Citations, Methods

# By a measure's title, since the concordance has two.
SOURCES = {
    "Cumulative/dynamic AUC": ("Heagerty and Zheng 2005", "Blanche et al. 2013"),
    "AUC for a binary outcome": ("Hanley and McNeil 1982",),
    "Incident/dynamic AUC": ("Heagerty and Zheng 2005",),
    "Incident/dynamic AUC, averaged over a window": ("Heagerty and Zheng 2005",),
    "Brier score": ("Graf et al. 1999",),
    "Scaled Brier score": ("Kattan and Gerds 2018",),
    "Uno's concordance": ("Uno et al. 2011",),
    "Harrell's concordance": ("Harrell et al. 1982",),
}
WEIGHTINGS = {
    "uniform": "weights that were uniform in time",
    "early": "weights that fell in a straight line to zero at the last horizon",
    "late": "weights that rose in a straight line from zero at the first horizon",
    "events": "weights in proportion to the estimated incidence of the event since the previous horizon",
    "function": "weights from a given function of the horizon",
}
RULES = {
    "trapezoid": "integrated by the trapezoid rule",
    "mean": "averaged",
    "steps": "integrated as a step function",
}


def of_report(report: Contents) -> Methods:
    cite, request = Citations(), report.request
    definitions = {result.estimand.controls: result.statistic.request for _, result in report.estimates}
    return cite.beneath(
        [*_design(report), *prose.outcome(list(definitions.values()))],
        [*_measure(report, cite), *prose.censoring(request, cite), *_integration(report)],
        [*_uncertainty(report, cite), prose.software(request)],
    )


def _design(report: Contents) -> Iterator[str]:
    request, options = report.request, report.options
    names = list(dict.fromkeys(keys["score"] for keys, _ in report.series))
    kind = "predicted risks" if request.measure.takes_risks else "scores" if len(names) > 1 else "score"
    unit = options.unit or options.facts.get("Time unit")
    when = f", at {prose.times('horizon', request.horizons, unit)}" if request.timed else ""
    if report.by_landmark:
        landmarks = list(dict.fromkeys(keys["landmark"] for keys, _ in report.estimates))
        yield (
            f"We assessed the {kind} {prose.quoted(names)}{when} after "
            f"{prose.times('landmark', landmarks, unit)}. At each landmark we took the subjects who were "
            "followed past it and had been measured by then, and used their latest measurement."
        )
    else:
        yield f"We assessed the {kind} {prose.quoted(names)} in {prose.subjects(request)}{when}."
        yield from prose.clock(request, unit)
    yield from prose.sample(request, options.facts)


def _measure(report: Contents, cite: Citations) -> Iterator[str]:
    measure = named(report.request)
    yield f"We estimated {measure.description}{cite(*SOURCES.get(measure.title, ()))}."
    if measure.pairs:
        yield "A higher score was taken to mean a higher risk, and a tie counted as one half."


def _integration(report: Contents) -> Iterator[str]:
    if not (integrals := report.sections.get("integrals")):
        return
    chosen = integrals[0].result
    if (weights := WEIGHTINGS.get(chosen.weighting)) is None:
        weights = f"weights of {prose.listed(f'{float(share):.3g}' for share in chosen.weights)}"
    yield (
        f"As a summary, the estimates were {RULES[chosen.statistic.plan.rule]} over the horizons from "
        f"{' to '.join(map(show, chosen.range))}, with {weights}."
    )
    if others := dict.fromkeys(r.weighting for _, r in integrals if r.weighting != chosen.weighting):
        alternatives = prose.listed(f"{WEIGHTINGS[name]} ({name})" for name in others)
        yield f"A sensitivity analysis repeated this with {alternatives}."


def _uncertainty(report: Contents, cite: Citations) -> Iterator[str]:
    request, paired, replicates = report.request, "contrasts" in report.sections, report.options.replicates
    if paired:
        first = prose.quoted([report.series[0].keys["score"]])
        yield f"Each other score was contrasted with {first} on the same subjects."
    if not any(result.inference.shown().any for _, result in report.estimates):
        yield "No analytic standard errors were calculated."
    else:
        yield prose.standard_errors(request, cite)
        if "wilson" in request.measure.intervals:
            yield from prose.wilson_intervals(
                "the estimates", cite, pairs=request.measure.pairs, paired=paired
            )
        else:
            yield "The 95% confidence intervals and any p-values rest on the normal approximation."
        if paired and 1 < len(request.ends) <= MOST_BAND_HORIZONS:
            yield (
                "Adjusted p-values allow for testing at every horizon, through the distribution of the "
                "largest standardised difference."
            )
        if len(request.ends) > 1 and not report.by_landmark and not replicates:
            yield "The bands in the figures cover all horizons at once, and came from Gaussian multipliers."
    if replicates:
        yield prose.bootstrap(replicates, report.options.seed)
