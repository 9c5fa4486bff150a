"""The figures of a report."""

import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tdauc.estimand.errors import InputError
from tdauc.estimand.numbers import show
from tdauc.results import plots
from tdauc.results.explanation import MOST_SUBJECTS
from tdauc.results.plots.canvas import COLOURS, SQUARE, WIDE
from tdauc.results.report import entries

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tdauc.results.report import Report


class Figure(NamedTuple):
    draw: Callable[[Axes], Any]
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


def figures(report: Report, horizon: Any = None) -> dict[str, Figure]:
    """Those that this report has, by name. Pictures of one horizon show `horizon`, or the middle one."""
    found = _over_time(report)
    if defined := report._defined_horizons():
        found |= _at_horizon(report, defined[len(defined) // 2] if horizon is None else horizon)
    return found


def chosen(report: Report, name: str, horizon: Any = None) -> Figure:
    if name not in (found := figures(report, horizon)):
        raise InputError(
            f"there is no {name!r} figure for this analysis, only {', '.join(found)}. A difference needs two "
            f"scores, and pairs need one score and at most {MOST_SUBJECTS} subjects.",
            "figure",
        )
    return found[name]


def _over_time(report: Report) -> dict[str, Figure]:
    def overlay(section: list[entries.Entry], colours: list[int]) -> Callable[[Axes], None]:
        def draw(ax: Axes) -> None:
            for turn, entry in enumerate(section):
                options = {"label": entries.name(entry, section) or None, "unit": report._unit}
                if entry.result in report._bootstraps:
                    options["interval"] = report._bootstraps[entry.result]  # type: ignore[assignment]
                if colours:
                    options["color"] = COLOURS[colours[turn] % len(COLOURS)]
                entry.result.plot(ax=ax, **options)

        return draw

    series, contrasts = report._series, report._sections.get("contrasts")
    if report._by_landmark:
        caption = "The AUC by landmark. Beneath are the numbers still followed and measured at each landmark."
        return {"estimates": Figure(overlay(series, []), WIDE, caption)}
    caption = f"{report._title} by horizon. Beneath are the numbers still followed."
    found = {"estimates": Figure(overlay(series, []), WIDE, caption)}
    if contrasts:
        # A contrast takes the colour that its score has in the first figure.
        colours = list(range(len(series) - len(contrasts), len(series)))
        caption = (
            f"The paired difference from {series[0].keys['score']}. The dotted line marks no difference."
        )
        found["difference"] = Figure(overlay(contrasts, colours), WIDE, caption)
    return found


def _at_horizon(report: Report, horizon: Any) -> dict[str, Figure]:
    series, first = report._series, report._series[0].result
    where = "" if first.estimand.measure == "binary" else f" at horizon {show(horizon)}"

    def rocs(ax: Axes) -> None:
        for entry in series:
            plots.roc(entry.result.roc(horizon), ax=ax, label=entries.name(entry, series) or None)

    found = {}
    if hasattr(first, "roc"):
        found["roc"] = Figure(rocs, SQUARE, f"ROC curve{'s' * (len(series) > 1)}{where}.")
    if first.estimand.measure != "concordance":
        # Of two control definitions, non-case has every weight that the other has.
        widest = max(series, key=lambda entry: entry.result.estimand.competing_are_controls).result
        found["weights"] = Figure(
            lambda ax: plots.weights(widest, horizon, ax=ax, unit=report._unit),
            WIDE,
            f"The weight of each case and control{where}. A few large weights make an estimate unstable.",
        )
    if hasattr(first, "explain") and len(series) == 1 and first._request.cohort.size <= MOST_SUBJECTS:
        found["pairs"] = Figure(
            lambda ax: plots.pair_grid(first.explain(horizon), ax=ax),
            SQUARE,
            f"The case–control pairs{where}. A cell's area is the pair's weight. It is shaded if the case "
            "scores higher, and half shaded for a tie.",
        )
    return found
