"""The methods paragraph of a report."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version

from tdauc.inference.uncertainty import MOST_BAND_HORIZONS
from tdauc.numeric import MOST_ROWS, show
from tdauc.presentation.wording import named
from tdauc.report.contents import Contents


def _series(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def paragraph(report: Contents) -> str:
    arithmetic = "exact" if report.request.exact else "floating-point"
    return " ".join([
        f"We estimated {named(report.request).description}{_when(report)}.",
        *(fact.sentence for fact in report.own_facts + report.given_facts if fact.sentence),
        *_integration(report),
        *_uncertainty(report),
        f"Calculations used tdauc {version('tdauc')}, in {arithmetic} arithmetic.",
    ])  # fmt: skip


def _when(report: Contents) -> str:
    horizons, unit = report.request.horizons, f" {report.options.unit}" if report.options.unit else ""
    if not report.request.measure.timed:
        return ""
    if len(horizons) > MOST_ROWS:
        return f", at {len(horizons):,} horizons from {show(horizons.min())} to {show(horizons.max())}{unit}"
    words = f", at horizon{'s' if len(horizons) > 1 else ''} {_series(map(show, horizons))}{unit}"
    if report.by_landmark:
        landmarks = dict.fromkeys(show(keys["landmark"]) for keys, _ in report.estimates)
        words += f" after each of the landmarks {_series(landmarks)}{unit}"
    return words


def _integration(report: Contents) -> Iterator[str]:
    if integrals := report.sections.get("integrals"):
        chosen = integrals[0].result
        yield f"The integral covers horizons {' to '.join(map(show, chosen.range))}."
        if chosen.weighting == "numbers":
            shares = ", ".join(f"{float(share):.3g}" for share in chosen.weights)
            yield f"From the first horizon to the last, the shares were {shares}."
        if others := dict.fromkeys(r.weighting for _, r in integrals if r.weighting != chosen.weighting):
            yield f"As a sensitivity analysis it was repeated with the weightings {_series(others)}."


def _uncertainty(report: Contents) -> Iterator[str]:
    request, paired, replicates = report.request, "contrasts" in report.sections, report.options.replicates
    if paired:
        yield f"Each score was contrasted with {report.series[0].keys['score']} on the same subjects."
    if not any(result.inference.shown().any for _, result in report.estimates):
        yield "No analytic standard errors are given."
    else:
        fitted = request.censoring.fitted_here and request.measure.timed
        through = ", taken through the censoring model" if fitted else ""
        yield f"Standard errors come from {request.sampling.method}{through}."
        yield from _intervals(report, paired)
        if paired and 1 < len(request.ends) <= MOST_BAND_HORIZONS:
            yield "Adjusted p-values allow for all the horizons of one contrast, by its largest |z|."
        if len(request.ends) > 1 and not report.by_landmark and not replicates:
            yield "Simultaneous bands use Gaussian multipliers."
    if replicates:
        yield (
            f"Percentile intervals come from {replicates:,} bootstrap resamples of the subjects "
            f"(seed {report.options.seed}), with the whole estimation repeated on each."
        )


def _intervals(report: Contents, paired: bool) -> Iterator[str]:
    measure = report.request.measure
    if "wilson" not in measure.intervals:
        yield "The 95% intervals and any p-values are Wald's."
        return
    model = "that of Hanley and McNeil's model" if measure.pairs else "the number of subjects"
    yield (
        "The 95% intervals are Wilson intervals, with an effective sample size that comes from the "
        f"standard error and is lowered towards {model} where cases or controls are few."
    )
    if paired:
        yield (
            "A difference's interval is, on each side, the wider of a paired t interval and of the two "
            "Wilson intervals joined through their correlation. Its two-sided p-value inverts that."
        )
