"""A validation's lines as the table that prints, as rows for JSON, and as notes."""

from collections.abc import Iterator, Sequence
from itertools import batched, groupby
from typing import Any

from tdauc.messages import Message
from tdauc.numeric import Array, is_nan, show
from tdauc.presentation.display import Table, decimals, in_full, jsonable, p_value
from tdauc.report.prose import duration
from tdauc.report.validation.lines import RESERVED, Cell, Line

MOST_COLUMNS = 3  # horizons, after which the table is continued beneath
LABELS = {
    "observed_risk": "Observed risk",
    "auc": "AUC",
    "concordance": "Uno's C",
    "brier": "Brier score",
    "scaled_brier": "Scaled Brier",
    "observed_expected": "Observed/expected",
    "intercept": "Calibration intercept",
    "slope": "Calibration slope",
    "ici": "ICI",
    "e50": "E50",
    "e90": "E90",
    "net_benefit": "Net benefit",
}


def tables(lines: Sequence[Line], horizons: Array, unit: str | None) -> list[Table]:
    headings = [duration([horizon], unit) if unit else f"Horizon {show(horizon)}" for horizon in horizons]
    rows = list(_rows(lines))
    return [
        Table(
            ["Measure", "Model", *(headings[k] for k in some)],
            [[*row[:2], *(row[2 + k] for k in some)] for row in rows],
            "Estimates, with 95% intervals" + (" (continued)" if some[0] else ""),
            labels=2,
        )
        for some in batched(range(len(horizons)), MOST_COLUMNS, strict=False)
    ]


def _rows(lines: Sequence[Line]) -> Iterator[list[str]]:
    for (measure, threshold), alike in groupby(lines, lambda line: (line.measure, line.threshold)):
        label = LABELS[measure] + ("" if threshold is None else f" at {show(threshold)}")
        for line in alike:
            name = line.model if line.reference is None else f"{line.model} − {line.reference}"
            yield [label, name, *map(_with_interval, line.cells)]
            label = ""
            if not all(is_nan(cell.pvalue) for cell in line.cells):
                yield ["", "p-value", *(p_value(cell.pvalue) for cell in line.cells)]


def _with_interval(cell: Cell) -> str:
    if is_nan(cell.estimate):
        return "undefined"
    # Enough places for the limits to differ.
    places = next((n for n in (3, 4, 5) if not 0 < cell.high - cell.low < 3 * 10**-n), 6)
    estimate, low, high = (decimals(value, places) for value in (cell.estimate, cell.low, cell.high))
    return estimate if is_nan(cell.low) else f"{estimate} ({low}, {high})"


def rows(line: Line, horizons: Array, *, exact: bool) -> Iterator[dict[str, Any]]:
    contrast = line.reference is not None
    for horizon, cell in zip(horizons, line.cells, strict=True):
        row = {"measure": line.measure, "threshold": line.threshold, "model": line.model}
        row |= ({"reference": line.reference} if contrast else {}) | {"horizon": horizon, **cell._asdict()}
        if not contrast:
            del row["pvalue"]
        if exact:
            row["exact"] = None if is_nan(cell.estimate) else in_full(cell.estimate)
        yield {name: jsonable(value) for name, value in row.items()}


def notes(lines: Sequence[Line]) -> list[str]:
    """Each reason and note once, after the measures and the models that it is about, unless that is all."""
    about: dict[str, list[Line]] = {}
    for line in lines:
        for note in [*filter(None, (cell.undefined for cell in line.cells)), *line.notes]:
            about.setdefault(note, []).append(line)
    return [_labelled(note, some, lines) for note, some in about.items()]


def _labelled(note: str, some: Sequence[Line], lines: Sequence[Line]) -> str:
    measures = dict.fromkeys(line.measure for line in some)
    everyone, models = (
        dict.fromkeys(name for line in group if line.measure in measures and (name := _own_name(line)))
        for group in (lines, some)
    )
    names = [", ".join(models)] if 0 < len(models) < len(everyone) else []
    if len(measures) < len(LABELS):
        names.append(", ".join(LABELS[measure] for measure in measures))
    return Message("about", names=": ".join(names), note=note) if names else note


def _own_name(line: Line) -> str | None:
    """That of a user's model. A contrast lacks whatever either of its models does, so it has none."""
    return None if line.reference is not None or line.model in RESERVED else line.model
