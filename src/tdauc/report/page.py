"""Lays out a report as one HTML page that needs no other file and runs no script."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import count

from tdauc.presentation.display import Table
from tdauc.report.contents import Contents
from tdauc.report.figures import Figure, figures
from tdauc.report.methods import paragraph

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
LEGEND = (
    "G is the chance of being uncensored. The effective numbers are (Σ w)² / Σ w². Censoring p is a log-rank "
    "test for a trend in censoring with the score, which would bias weights that ignore the score."
)


def page(report: Contents, notes: Sequence[str]) -> str:
    """The page, in ASCII, so that it survives being saved in any encoding."""
    drawn, table_numbers, figure_numbers = figures(report), count(1), count(1)

    def tables(some: Iterable[Table]) -> list[str]:
        return [_table(table, next(table_numbers)) for table in some]

    def pictures(*names: str) -> list[str]:
        return [_figure(drawn[name], next(figure_numbers)) for name in names if name in drawn]

    remarks = "".join(f"<li>{escape(note)}</li>" for note in notes)
    sections = {
        "Estimates": [f"<ul class=notes>{remarks}</ul>"] * bool(notes)
        + tables(report.tables("rows"))
        + pictures("estimates", "roc", "pairs"),
        "Contrasts": tables(report.tables("contrasts")) + pictures("difference"),
        "Integrals": tables(report.tables("integrals") + report.tables("integral_contrasts")),
        "Diagnostics": [
            *tables(report.diagnostic_tables()),
            f"<p class=legend>{LEGEND}</p>",
            *pictures("weights"),
        ],
        "Methods": [f"<p>{escape(paragraph(report))}</p>"],
    }
    text = TEMPLATE.format(
        title=escape(report.title),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        facts="".join(f"<dt>{escape(label)}</dt><dd>{escape(fact)}</dd>" for label, fact, _ in report.facts),
        sections="\n".join(
            f"<h2>{name}</h2>\n" + "\n".join(parts) for name, parts in sections.items() if parts
        ),
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _table(table: Table, number: int) -> str:
    caption = f"<figcaption><b>Table {number}.</b> {escape(table.caption)}.</figcaption>"
    rows = [[_with_minus_signs(cell) for cell in row] for row in table.rows]
    return f"<figure class=table>{caption}<div tabindex=0>{Table(table.header, rows).html()}</div></figure>"


def _with_minus_signs(cell: str) -> str:
    return cell.replace("-", "−") if re.fullmatch(r"-?\d+[./]\d+…?( to -?\d+\.\d+)?", cell) else cell


def _figure(figure: Figure, number: int) -> str:
    svg = figure.saved("svg", INLINE_SVG).decode()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # every figure would repeat these
    svg = svg.replace("<svg", f'<svg role="img" aria-label="{escape(figure.caption)}"', 1)
    return f"<figure>{svg}<figcaption><b>Figure {number}.</b> {escape(figure.caption)}</figcaption></figure>"
