"""Lays out tables, figures and methods as one HTML page that needs no other file and runs no script."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import count
from typing import NamedTuple

from tdauc.presentation.display import Table
from tdauc.presentation.plots.canvas import SQUARE
from tdauc.progress import progress
from tdauc.report.figures import Figure
from tdauc.report.references import Methods

# Text stays text, so that it can be searched, read aloud and shown in any script.
INLINE_SVG = {"svg.fonttype": "none", "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"]}
TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
<dl>{facts}</dl>
{sections}
</main>
</body>
</html>
"""
NUMBER = r"-?\d+[./]\d+…?"


class Explained(NamedTuple):
    """A table with the words that go beneath it."""

    table: Table
    footnote: str
    kind: str = ""  # a class of the style sheet


class Notes(NamedTuple):
    notes: Sequence[str]


type Part = Table | Explained | Figure | Notes


def document(
    title: str, facts: Iterable[tuple[str, str]], sections: Mapping[str, Sequence[Part]], methods: Methods
) -> str:
    """The page, in ASCII, so that it survives being saved in any encoding. An empty section is left out."""
    table_numbers, figure_numbers = count(1), count(1)
    drawings = sum(isinstance(part, Figure) for parts in sections.values() for part in parts)

    def laid_out(part: Part) -> str:
        if isinstance(part, Notes):
            return _list(part.notes, "notes")
        if isinstance(part, Figure):
            bar.update()
            return _figure(part, next(figure_numbers))
        return _table(part if isinstance(part, Explained) else Explained(part, ""), next(table_numbers))

    with progress(None, "Figures", total=drawings) as bar:
        bodies = {name: "\n".join(filter(None, map(laid_out, parts))) for name, parts in sections.items()}
    bodies["Methods"] = "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in methods.paragraphs)
    bodies["References"] = _list(methods.references, "references")
    text = TEMPLATE.format(
        title=escape(title),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        facts="".join(f"<dt>{escape(label)}</dt><dd>{escape(fact)}</dd>" for label, fact in facts),
        sections="\n".join(
            f"<section><h2>{escape(name)}</h2>\n{body}</section>" for name, body in bodies.items() if body
        ),
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _list(items: Sequence[str], kind: str) -> str:
    return f"<ul class={kind}>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>" if items else ""


def _table(explained: Explained, number: int) -> str:
    table, footnote, kind = explained
    caption = f"<figcaption><b>Table {number}.</b> {escape(table.caption)}.</figcaption>"
    cells = Table(table.header, [list(map(_typeset, row)) for row in table.rows]).html()
    beneath = f"<p class=footnote>{escape(footnote)}</p>" if footnote else ""
    return f'<figure class="table {kind}">{caption}<div tabindex=0>{cells}</div>{beneath}</figure>'


def _typeset(cell: str) -> str:
    """Figures get true minus signs, and an interval is kept on one line."""
    if re.fullmatch(rf"{NUMBER}( to {NUMBER})?", cell):
        return cell.replace("-", "−")
    if both := re.fullmatch(rf"({NUMBER}) (\({NUMBER}, {NUMBER}\))", cell):
        return f"{both[1]} {both[2].replace(' ', '\N{NO-BREAK SPACE}')}".replace("-", "−")
    return cell


def _figure(figure: Figure, number: int) -> str:
    svg = figure.saved("svg", INLINE_SVG).decode()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # every figure would repeat these
    svg = svg.replace("<svg", f'<svg role="img" aria-label="{escape(figure.caption)}"', 1)
    caption = f"<figcaption><b>Figure {number}.</b> {escape(figure.caption)}</figcaption>"
    return f"<figure{' class=square' if figure.size == SQUARE else ''}>{svg}{caption}</figure>"
