"""The methods of a validation, as prose for a paper."""

from collections.abc import Iterator

import numpy as np

from tdauc.numeric import is_nan, show
from tdauc.report import prose
from tdauc.report.references import Citations, Methods
from tdauc.report.validation.contents import Contents


def of_validation(contents: Contents) -> Methods:
    cite, request = Citations(), contents.request
    return cite.beneath(
        [*_design(contents, cite), *prose.outcome([request]), *prose.censoring(request, cite)],
        _discrimination_and_error(contents, cite),
        _calibration_and_use(contents, cite),
        [*_uncertainty(contents, cite), prose.software(request)],
    )


def _design(contents: Contents, cite: Citations) -> Iterator[str]:
    request, names = contents.request, list(contents.models)
    yield (
        f"We validated the risks predicted by the model{'s' if len(names) > 1 else ''} {prose.quoted(names)} "
        f"in {prose.subjects(request)}, at {prose.times('horizon', request.horizons, contents.unit)}."
    )
    yield from prose.clock(request, contents.unit)
    yield from prose.sample(request, contents.given)
    if request.estimand.competing:
        yield (
            "Since other events competed with the event of interest, a risk was taken to be its cumulative "
            f"incidence{cite('van Geloven et al. 2022')}."
        )


def _discrimination_and_error(contents: Contents, cite: Citations) -> Iterator[str]:
    yield (
        "Discrimination was measured by the cumulative/dynamic area under the ROC curve (AUC), which is the "
        "probability that a case has a higher predicted risk than a control, with ties counted as one half"
        f"{cite('Heagerty and Zheng 2005', 'Blanche et al. 2013')}."
    )
    if contents.first.concordance is not None:
        yield (
            f"We also calculated Uno's concordance{cite('Uno et al. 2011')}, truncated at each horizon and "
            "with subjects ranked by their risk at that horizon."
        )
    estimand = contents.request.estimand
    if estimand.competing and not estimand.competing_are_controls:
        yield "All further measures counted the subjects with a competing event as non-cases."
    yield (
        f"Prediction error was measured by the Brier score{cite('Graf et al. 1999')}, and by the scaled "
        "Brier score, which is the proportional reduction from a null model that gives every subject the "
        f"observed risk{cite('Kattan and Gerds 2018')}."
    )


def _calibration_and_use(contents: Contents, cite: Citations) -> Iterator[str]:
    yield (
        "Calibration was summarised by the ratio of the observed to the mean predicted risk, and by weighted "
        "logistic regressions of the outcome on the logit of the predicted risk: as a covariate for the "
        "slope, and as an offset for the intercept. The calibration curve came from the same regression on a "
        f"restricted cubic spline with {contents.first.calibration.estimand.knots} knots. The integrated "
        "calibration index, E50 and E90 are the mean, median and 90th percentile of its absolute distance "
        f"from the predicted risks{cite('Austin and Steyerberg 2019')}."
    )
    if any(np.any(model.calibration.left_out) for model in contents.models.values()):
        yield "Predicted risks of exactly 0 or 1 were left out of these regressions."
    thresholds = contents.baseline.thresholds
    yield (
        "Clinical usefulness was measured by the net benefit of treating the subjects whose predicted risk "
        f"was above a threshold of {prose.listed(map(show, thresholds), 'or')}, and by decision curves"
        f"{cite('Vickers and Elkin 2006')}."
    )


def _uncertainty(contents: Contents, cite: Citations) -> Iterator[str]:
    first, *others = contents.models
    replicates, cells = contents.uncertainty.replicates, [c for line in contents.lines for c in line.cells]
    tested = not all(is_nan(cell.pvalue) for cell in cells)
    if others:
        yield f"We contrasted {prose.quoted(others)} with {prose.quoted([first])} on the same subjects."
    if replicates:
        yield prose.bootstrap(replicates, contents.uncertainty.seed)
        if tested:
            yield "The p-values, and the intervals in the figures, came from analytic standard errors."
    elif all(is_nan(cell.low) for cell in cells):
        yield "No standard errors were calculated."
        return
    else:
        yield prose.standard_errors(contents.first.brier.statistic.request, cite)
        if contents.request.censoring.sample is not None:
            yield "Those of the AUC and the concordance, however, take G as fixed."
        concordance = "" if contents.first.concordance is None else ", the concordance"
        measures = f"the observed risk, the AUC{concordance} and the Brier score"
        yield from prose.wilson_intervals(measures, cite, pairs=True, paired=bool(others))
        yield (
            "The other intervals use the normal approximation, on the log scale for observed/expected, and "
            "adjusted for small counts for the net benefit."
        )
    yield (
        "The null model's Brier score is p(1 − p), where p is the observed risk, so its interval was derived "
        "from that for p."
    )
    if tested:
        yield "The p-values were not adjusted for multiple testing."
    yield "The models were taken as fixed, so no interval reflects the uncertainty of their development."
