"""What goes on the page of a `Report`."""

from collections.abc import Sequence
from typing import Any

from tdauc.report.contents import Contents
from tdauc.report.document import Explained, Notes, Part, document
from tdauc.report.figures import figures
from tdauc.report.methods import of_report
from tdauc.report.subjects import WEIGHTS_FOOTNOTE, counts_table


def page(report: Contents, notes: Sequence[str], horizon: Any = None) -> str:
    drawn = figures(report, horizon)

    def pictures(*names: str) -> list[Part]:
        return [drawn[name] for name in names if name in drawn]

    # Counts that overlap would seem not to add up beside the estimates, so they have a table of their own.
    counted = () if report.request.measure.at_events else map(str.capitalize, report.request.measure.counts)
    sections: dict[str, list[Part]] = {
        "Subjects": [Explained(*counts_table(report.of_first_score))],
        "Estimates": [
            Notes(notes),
            *report.tables("rows", without=tuple(counted)),
            *pictures("estimates", "roc", "pairs"),
        ],
        "Contrasts": [*report.tables("contrasts"), *pictures("difference")],
        "Integrals": [*report.tables("integrals"), *report.tables("integral_contrasts")],
        "Diagnostics": [Explained(report.diagnostic_tables()[1], WEIGHTS_FOOTNOTE), *pictures("weights")],
    }
    return document(report.title, report.facts, sections, of_report(report))
