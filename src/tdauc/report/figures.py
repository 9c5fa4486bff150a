"""The figures of a report."""

import io
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from tdauc.errors import InputError
from tdauc.numeric import show
from tdauc.presentation.plots.canvas import COLOURS, SQUARE, WIDE
from tdauc.report import entries
from tdauc.report.contents import Contents
from tdauc.results.explanation import MOST_SUBJECTS

AT_RISK = "Beneath are the numbers at risk, who were followed at least that far."


class Figure(NamedTuple):
    draw: Callable[[Any], Any]
    size: tuple[float, float]
    caption: str

    def saved(self, format: str, settings: Any = None) -> bytes:
        """The content of an image file. No window opens, and the same results give the same SVG."""
        import matplotlib.figure

        # TrueType, since many journals refuse a PDF with matplotlib's usual Type 3 fonts.
        usual: Any = {
            "pdf.fonttype": 42,
            "ps.fonttype": 42,
            "svg.hashsalt": self.caption,
            "text.usetex": False,
        }
        with matplotlib.rc_context(usual | (settings or {})), warnings.catch_warnings():
            if settings and settings.get("svg.fonttype") == "none":
                warnings.filterwarnings("ignore", "Glyph")  # the browser has more fonts than matplotlib
            figure = matplotlib.figure.Figure(self.size, layout="constrained")
            self.draw(figure.add_subplot())
            undated = {"metadata": {"Date": None}} if format == "svg" else {}
            figure.savefig(image := io.BytesIO(), format=format, dpi=300, bbox_inches="tight", **undated)  # type: ignore[arg-type]
        return image.getvalue()


def formats() -> list[str]:
    from matplotlib.backend_bases import FigureCanvasBase

    return sorted(set(FigureCanvasBase.get_supported_filetypes()) - {"pgf", "raw", "rgba"})


def figures(report: Contents, horizon: Any = None) -> dict[str, Figure]:
    """Those that this report has, by name. Pictures of one horizon show `horizon`, or the middle one."""
    found = _over_time(report) if report.request.timed else {}
    if defined := report.defined_horizons():
        found |= _at_horizon(report, defined[len(defined) // 2] if horizon is None else horizon)
    return found


def chosen(report: Contents, name: str, horizon: Any = None) -> Figure:
    if name not in (found := figures(report, horizon)):
        raise InputError("no-such-figure", "figure", name=name, names=", ".join(found), most=MOST_SUBJECTS)
    return found[name]


def _over_time(report: Contents) -> dict[str, Figure]:
    def overlay(section: list[entries.Entry], colours: list[int]) -> Callable[[Any], None]:
        def draw(ax: Any) -> None:
            for turn, entry in enumerate(section):
                options = {"label": entries.name(entry, section) or None, "unit": report.options.unit}
                if entry.result in report.bootstraps:
                    options["interval"] = report.bootstraps[entry.result]  # type: ignore[assignment]
                if colours:
                    options["color"] = COLOURS[colours[turn] % len(COLOURS)]
                entry.result.plot(ax=ax, **options)

        return draw

    series, contrasts = report.series, report.sections.get("contrasts")
    if report.by_landmark:
        caption = f"{report.title}. Beneath are the numbers still followed and measured at each landmark."
        return {"estimates": Figure(overlay(series, []), WIDE, caption)}
    caption = f"{report.title} by horizon. {AT_RISK}"
    found = {"estimates": Figure(overlay(series, []), WIDE, caption)}
    if contrasts:
        # A contrast takes the colour that its score has in the first figure.
        colours = list(range(len(series) - len(contrasts), len(series)))
        caption = (
            f"The paired difference from {series[0].keys['score']}. The dotted line marks no difference."
        )
        found["difference"] = Figure(overlay(contrasts, colours), WIDE, caption)
    return found


def weights(result: Any, horizon: Any, unit: str | None) -> Figure:
    caption = "The weights of the cases and the controls, against their scores."
    if result.statistic.request.timed:
        caption = (
            f"The weights of the cases and the controls at horizon {show(horizon)}, against the time at "
            "which each one's follow-up ended. The dotted line marks the horizon. Subjects with no weight "
            "are not drawn."
        )
    caption += " One marker may stand for many subjects."
    return Figure(lambda ax: result.diagnostics.plot(horizon, ax=ax, unit=unit), WIDE, caption)


def _at_horizon(report: Contents, horizon: Any) -> dict[str, Figure]:
    series, first = report.series, report.series[0].result
    where = f" at horizon {show(horizon)}" if report.request.timed else ""

    def rocs(ax: Any) -> None:
        for entry in series:
            entry.result.roc(horizon).plot(ax=ax, label=entries.name(entry, series) or None)

    found = {}
    if hasattr(first, "roc"):
        found["roc"] = Figure(rocs, SQUARE, f"ROC curve{'s' if len(series) > 1 else ''}{where}.")
    if not report.request.measure.pools:
        # Of two control definitions, non-case has every weight that the other has.
        widest = max(series, key=lambda entry: entry.result.estimand.competing_are_controls).result
        found["weights"] = weights(widest, horizon, report.options.unit)
    if hasattr(first, "explain") and len(series) == 1 and report.request.cohort.size <= MOST_SUBJECTS:
        found["pairs"] = Figure(
            lambda ax: first.explain(horizon).plot(ax=ax),
            SQUARE,
            f"The case–control pairs{where}. A cell's area is the pair's weight. It is shaded if the case "
            "scores higher, and half shaded for a tie.",
        )
    return found
