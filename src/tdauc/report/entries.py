"""Results with the labels that tell them apart, and the tables that hold several of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tdauc.errors import InputError
from tdauc.messages import Message
from tdauc.numeric import show
from tdauc.presentation.display import Table
from tdauc.results.comparison import compare
from tdauc.results.horizons import HorizonResult
from tdauc.results.landmarks import LandmarkResult

Result = HorizonResult | LandmarkResult


class Entry(NamedTuple):
    keys: dict[str, Any]  # the score, and any of reference, control_definition, landmark and weighting
    result: Any

    def agrees(self, other: Entry, *, but_for: str) -> bool:
        return {**self.keys, but_for: None} == {**other.keys, but_for: None}


def read_series(results: Mapping[str, Result | Sequence[Result]]) -> list[Entry]:
    """One entry for each result given."""
    if not isinstance(results, Mapping) or not results:
        raise InputError("no-results", "results")
    series, shapes = [], set()
    for name, given in results.items():
        variants: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
        if not variants or not all(isinstance(result, Result) for result in variants):
            raise InputError("not-an-estimators-result", "results", name=name)
        estimands = [[part.estimand for part in _parts(result)] for result in variants]
        definitions = [parts[0].controls for parts in estimands]
        rest = {tuple(estimand._replace(controls="") for estimand in parts) for parts in estimands}
        if len(rest) > 1 or len(set(definitions)) < len(variants):
            raise InputError("variants-differ", "results", name=name)
        shapes.add(tuple((part.controls, part.landmark) for parts in estimands for part in parts))
        for definition, result in zip(definitions, variants, strict=True):
            keys = {"score": str(name)} | ({"control_definition": definition} if len(variants) > 1 else {})
            series.append(Entry(keys, result))
    if len(shapes) > 1:
        raise InputError("scores-differ", "results")
    return series


def _parts(result: Result) -> Sequence[HorizonResult]:
    return result.results if isinstance(result, LandmarkResult) else [result]


def by_landmark(series: Iterable[Entry]) -> Iterator[Entry]:
    for keys, result in series:
        for part in _parts(result):
            yield Entry(keys if part is result else keys | {"landmark": part.estimand.landmark}, part)


def contrasts(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Each later score less the first."""
    for entry in entries:
        first = next(other for other in entries if other.agrees(entry, but_for="score"))
        if first.keys["score"] != entry.keys["score"]:
            keys = {"score": entry.keys["score"], "reference": first.keys["score"]} | entry.keys
            yield Entry(keys, compare(entry.result, first.result))


def labels(entry: Entry, among: Sequence[Entry]) -> dict[str, str]:
    """The headings and cells that set an entry apart from the others."""
    keys, cells = entry.keys, {}
    if "reference" in keys:
        cells["Contrast"] = f"{keys['score']} − {keys['reference']}"
    elif any(other.keys["score"] != keys["score"] for other in among):
        cells["Score"] = keys["score"]
    if "control_definition" in keys:
        cells["Definition"] = keys["control_definition"]
    if "landmark" in keys:
        cells["Landmark"] = show(keys["landmark"])
    if "weighting" in keys:
        cells["Weighting"] = keys["weighting"]
    return cells


def name(entry: Entry, among: Sequence[Entry]) -> str:
    cells = labels(entry, among).items()
    return ", ".join(f"landmark {cell}" if heading == "Landmark" else cell for heading, cell in cells)


def stacked(entries: Sequence[Entry], tables: Sequence[Table], caption: str) -> Table:
    """One table from a table of each entry."""
    rows = [
        [*labels(entry, entries).values(), *row]
        for entry, table in zip(entries, tables, strict=True)
        for row in table.rows
    ]
    return Table([*labels(entries[0], entries), *tables[0].header], rows, caption)


def gathered_notes(entries: Sequence[Entry], notes: Sequence[Sequence[str]]) -> list[str]:
    """Each note once, after the names of those it is about unless it is about all."""
    about: dict[str, list[str]] = {}
    for entry, own in zip(entries, notes, strict=True):
        for note in own:
            about.setdefault(note, []).append(name(entry, entries))
    return [
        note if len(names) >= len(entries) else Message("about", names="; ".join(names), note=note)
        for note, names in about.items()
    ]
