"""The pages on what else an AUC function may compute: the pitfalls, and what other packages do."""

import dataclasses
import json
from collections.abc import Iterator
from html import escape
from typing import Any

from docs_build import ROOT
from tdauc import crosscheck, departures
from tdauc.exercises.markdown import listed, paragraphs, table

__all__ = ["packages", "pitfalls", "symptoms"]

COMPARISON = ROOT / "benchmarks" / "results" / "packages.json"


def _badge(kind: str) -> str:
    return f'<span class="kind {kind}">{kind}</span>'


def _inputs(problem: Any, earlier: Any = None) -> Iterator[str]:
    """A problem's inputs, without those that are as in an earlier one or are left at their defaults."""
    for field in dataclasses.fields(problem):
        value = getattr(problem, field.name)
        if field.name == "cohorts":
            yield from _inputs(value[0])
            yield from (f"then {' and '.join(_inputs(cohort, value[0]))}" for cohort in value[1:])
        elif dataclasses.is_dataclass(value):
            yield from _inputs(value)
        elif value != getattr(earlier, field.name, field.default):
            yield f"{field.name.replace('_', ' ')} {_written(value)}"


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return listed(map(_written, value))
    return "undefined" if value is None else str(value)


def pitfalls() -> str:
    """The catalogue of departures, each with a small input on which it shows."""
    sections = []
    for topic, entries in departures.TOPICS.items():
        sections.append(f"## {topic}")
        for entry in entries:
            problem = departures.example(entry)
            right, given = (_written(departures.evaluate(problem, *names)) for names in ([], [entry]))
            inputs = "; ".join(_inputs(problem))
            squared = (
                " Standard errors are shown squared." if isinstance(problem, departures.Variance) else ""
            )
            sections += [
                f"### {entry.title} {{#{entry.name}}}",
                f"{_badge(entry.kind)} `{entry.name}`",
                entry.explanation,
                f"**{given}** in place of **{right}**, on {inputs}.{squared}\n{{.shown}}",
            ]
    return paragraphs(*sections)


def symptoms() -> str:
    found = crosscheck.SYMPTOMS
    return table({
        "Name": [f'<span id="{name}"></span>`{name}`' for name in found],
        "Meaning": [f"{_badge(s.kind)} {s.title}. {s.explanation}" for s in found.values()],
    })  # fmt: skip


def _finding(finding: dict[str, Any]) -> str:
    example = dict(finding["counterexample"])
    outcome = {name: example.pop(name, None) for name in ("expected", "got", "error")}
    shown = crosscheck.Counterexample(example, **outcome, working="")
    link = f"[{finding['title']}](pitfalls.md#{finding['name']})"
    return paragraphs(f"{_badge(finding['kind'])} {link}", f"```text\n{shown}\n```")


def _call(call: dict[str, Any]) -> str:
    stated = listed(f"`{name}={value}`" for name, value in call["stated"].items())
    body = paragraphs(
        f"Compared with {call['reference']}, on up to {call['largest_sample']:,} rows."
        + (f" Stated: {stated}." if stated else ""),
        f"```text\n{call['command']}\n```",
        *map(_finding, call["findings"]),
    )
    found = "".join(f"<small>{escape(finding['title'])}</small>" for finding in call["findings"])
    summary = f"{_badge(call['verdict'])} <code>{escape(call['call'])}</code>{found}"
    return f'<details class="call" markdown><summary markdown="0">{summary}</summary>\n\n{body}\n\n</details>'


def packages() -> str:
    """The stored comparison: each call's verdict, which opens to show the evidence."""
    comparison = json.loads(COMPARISON.read_bytes())
    sections = [
        f"These results were stored by `{comparison['command']}`, with tdauc {comparison['tdauc']} on "
        f"Python {comparison['python']}."
    ]
    for package in comparison["packages"]:
        sections.append(f"## {package['name']}")
        if not (calls := package["calls"]):
            sections.append("It was not installed, so it was not checked.")
            continue
        sections += [f"Version {package['version']}, for {package['language']}.", *map(_call, calls)]
    return paragraphs(*sections)
