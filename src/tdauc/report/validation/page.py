"""What goes on the page of a validation."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tdauc.estimand.points import Points
from tdauc.numeric import fractions, show
from tdauc.presentation.display import Table
from tdauc.presentation.plots.canvas import SQUARE
from tdauc.report.document import Explained, Notes, Part, document
from tdauc.report.entries import Entry
from tdauc.report.figures import AT_RISK, Figure, weights
from tdauc.report.prose import duration
from tdauc.report.subjects import WEIGHTS_FOOTNOTE, counts_table
from tdauc.report.validation.assessment import Assessment
from tdauc.report.validation.contents import Contents
from tdauc.report.validation.methods import of_validation
from tdauc.results.points import NetBenefit

MOST_HORIZONS = 3  # that each get their own figures
DECISION_POINTS = 50
FOOTNOTE = (
    "Higher is better for the AUC, Uno's concordance (C), the scaled Brier score and the net benefit, and "
    "lower for the Brier score. A calibrated model has an observed/expected ratio and a slope of 1, and an "
    "intercept of 0. The integrated calibration index (ICI), E50 and E90 are the mean, median and 90th "
    "percentile of the distance between the predicted risks and the calibration curve; they have no "
    "intervals. Treating nobody has a net benefit of 0."
)


def page(contents: Contents, notes: Sequence[str], horizon: Any = None) -> str:
    first, unit, places = contents.first, contents.unit, _places(contents, horizon)
    *continued, last = contents.tables()
    ranked = [k for k in places if not first.auc.statistic.reason(k)]
    sections: dict[str, list[Part]] = {
        "Subjects": [Explained(*counts_table([Entry({"score": ""}, first.auc)]))],
        "Performance": [
            Notes(notes),
            *(Explained(table, "", "measures") for table in continued),
            Explained(last, FOOTNOTE, "measures"),
        ],
        "Discrimination": [_by_horizon(contents), *(_roc(contents, k) for k in ranked)],
        "Calibration": [_calibration(contents, k) for k in places],
        "Clinical use": [_decision(contents, k) for k in places],
        "Censoring weights": [
            Explained(_weights_table(contents), WEIGHTS_FOOTNOTE),
            *(weights(first.auc, contents.request.horizons[k], unit) for k in ranked[-1:]),
        ],
    }
    return document(contents.title, contents.facts, sections, of_validation(contents))


def _places(contents: Contents, horizon: Any) -> list[int]:
    """Which horizons get figures."""
    statistic = contents.first.brier.statistic
    if horizon is not None:
        statistic.place(k := statistic.find(horizon))
        return [k]
    defined = [k for k in statistic.request.horizons.argsort().tolist() if not statistic.reason(k)]
    return defined if len(defined) <= MOST_HORIZONS else [defined[len(defined) // 2]]


def _weights_table(contents: Contents) -> Table:
    """The models share their weights. Only the last column, the test of censoring, is each one's own."""
    tables = {name: model.auc.diagnostics.summary().tables[1] for name, model in contents.models.items()}
    (*shared, test), rows, *_ = next(iter(tables.values()))
    return Table(
        [*shared, *(f"{test}, {name}" for name in tables)],
        [[*row[:-1], *(table.rows[k][-1] for table in tables.values())] for k, row in enumerate(rows)],
        "Weights and censoring",
    )


def _overlay(contents: Contents, draw: Callable[[Assessment], Any], *given: Any, **options: Any) -> Any:
    """Each model's result on the same axes."""
    return lambda ax: [
        draw(m).plot(*given, ax=ax, label=name, **options) for name, m in contents.models.items()
    ]


def _when(contents: Contents, k: int) -> str:
    horizon = contents.request.horizons[k]
    return duration([horizon], contents.unit) if contents.unit else f"horizon {show(horizon)}"


def _by_horizon(contents: Contents) -> Figure:
    draw = _overlay(contents, lambda model: model.auc, unit=contents.unit)
    return Figure(draw, SQUARE, f"The AUC by horizon. {AT_RISK}")


def _roc(contents: Contents, k: int) -> Figure:
    draw = _overlay(contents, lambda model: model.auc.roc(contents.request.horizons[k]))
    return Figure(
        draw, SQUARE, f"ROC curve{'s' if len(contents.models) > 1 else ''} at {_when(contents, k)}."
    )


def _calibration(contents: Contents, k: int) -> Figure:
    return Figure(
        _overlay(contents, lambda model: model.calibration, contents.request.horizons[k]),
        SQUARE,
        f"Calibration at {_when(contents, k)}. The curve is a spline, with a 95% band. The points are "
        "quantile groups of predicted risk, with 95% intervals. Perfect predictions lie on the diagonal. The "
        "bars at the foot show how the predicted risks are distributed.",
    )


def _decision(contents: Contents, k: int) -> Figure:
    # Past nearly everyone's risk, no model treats anyone.
    risks = (
        model.brier.statistic.request.cohort.score_at(k).astype(float) for model in contents.models.values()
    )
    reach = max(*(np.quantile(risk, 0.99) for risk in risks), 1.1 * float(contents.baseline.thresholds.max()))
    grid = np.linspace(0, min(reach, 0.95), DECISION_POINTS + 1).round(6)
    points = Points("threshold", fractions(grid) if contents.request.exact else grid)

    def curve(model: Assessment) -> NetBenefit:
        stated = model.net_benefits[k].statistic
        return NetBenefit(stated.ask(stated.request.at_points(0, points)))

    return Figure(
        _overlay(contents, curve, interval=None),
        SQUARE,
        f"Decision curves at {_when(contents, k)}: the net benefit of treating those whose predicted risk is "
        "above a threshold. A model helps where it is above both treating all and treating none.",
    )
