"""Pictures of a small cohort, as SVG that takes its colours from the page. They draw an `Explanation`."""

from html import escape
from itertools import accumulate

from tdauc.numeric import Number, show
from tdauc.presentation.display import exactly
from tdauc.presentation.pairs import ExplainedSubject
from tdauc.results.explanation import Explanation

WIDTH, ROW = 420, 26
MARKS = {"event": "●", "competing": "◆", "censored": "○"}
CREDITS = {0: "loss", 0.5: "tie", 1: "win"}


def _element(tag: str, kind: str, text: object = "", **attributes: object) -> str:
    written = (f'{k}="{v:.1f}"' if isinstance(v, float) else f'{k}="{v}"' for k, v in attributes.items())
    return f'<{tag} class="{kind}" {" ".join(written)}>{escape(str(text))}</{tag}>'


def _svg(height: int, label: str, parts: list[str]) -> str:
    opening = f'<svg class="drawing" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}">'
    return f"{opening}{''.join(parts)}</svg>"


def _weight(subject: ExplainedSubject) -> Number:
    return subject.case_weight + subject.control_weight


def timelines(working: Explanation, tau: Number) -> str:
    """A line for each subject's follow-up, coloured by role, with the score and the weight."""
    left, right, top = 62, 285, 24
    subjects = working.subjects
    longest = max(tau, *(subject.time for subject in subjects)) or 1
    bottom = top + ROW * len(subjects)

    def x(time: Number) -> float:
        return left + (right - left) * float(time / longest)

    parts = [
        _element("text", "faint", "row", x=0, y=10),
        _element("text", "faint end", "score", x=left - 4, y=10),
        _element("text", "faint", "role", x=right + 32, y=10),
        _element("text", "faint end", "weight", x=WIDTH, y=10),
        _element("line", "horizon", x1=x(tau), x2=x(tau), y1=top - 4, y2=bottom),
        _element("text", "middle", f"τ = {show(tau)}", x=max(x(tau), left + 24), y=10),
    ]
    for place, subject in enumerate(subjects):
        y, role, end = top + ROW * place + ROW // 2, subject.role, x(subject.time)
        parts += [
            _element("text", "faint", subject.row, x=4, y=y),
            _element("text", "end", show(subject.score), x=left - 10, y=y),
            _element("line", f"followed {role}", x1=left, x2=max(left, end - 4), y1=y, y2=y),
            _element("text", f"middle {role}", MARKS[subject.ending], x=end, y=y),
            _element("text", "faint", show(subject.time), x=end + 8, y=y),
            _element("text", role, role, x=right + 32, y=y),
            _element("text", "end", exactly(_weight(subject)) if _weight(subject) else "", x=WIDTH, y=y),
        ]
    endings = {subject.ending for subject in subjects}
    key = "\u2003".join(f"{mark} {ending}" for ending, mark in MARKS.items() if ending in endings)
    parts.append(_element("text", "faint", key, x=left, y=bottom + 14))
    return _svg(bottom + 24, "Each subject's follow-up, role and weight", parts)


def _bands(ranked: list[ExplainedSubject], start: int, length: int) -> dict[int, tuple[float, float]]:
    """Where each row's band begins and how long it is, in proportion to its weight."""
    total = sum(map(_weight, ranked))
    sizes = [length * float(_weight(subject) / total) for subject in ranked]
    starts = accumulate(sizes, initial=float(start))
    return {subject.row: (at, size) for subject, at, size in zip(ranked, starts, sizes, strict=False)}


def pair_grid(working: Explanation) -> str:
    """A cell for each pair, with an area in proportion to its weight and shaded by its credit."""
    left, top, width, height = 62, 40, WIDTH - 64, 170
    # In this order, the edge of the shaded part is the ROC curve.
    rows = _bands(sorted(working.cases, key=lambda subject: subject.score), top, height)
    columns = _bands(sorted(working.controls, key=lambda subject: -subject.score), left, width)
    parts = [
        _element("text", "control middle", "controls' scores", x=left + width // 2, y=9),
        _element(
            "text", "case middle", "cases' scores", transform=f"translate(8 {top + height // 2}) rotate(-90)"
        ),
    ]
    for case in working.cases:
        y, tall = rows[case.row]
        parts.append(_element("text", "end", show(case.score), x=left - 8, y=y + tall / 2))
    for control in working.controls:
        x, wide = columns[control.row]
        parts.append(_element("text", "middle", show(control.score), x=x + wide / 2, y=top - 11))
    weighted = any(pair.weight != 1 for pair in working.pairs)
    for pair in working.pairs:
        (y, tall), (x, wide) = rows[pair.case.row], columns[pair.control.row]
        outcome = CREDITS[pair.credit]
        label = f"{exactly(pair.weight)} × {pair.credit}" if weighted else str(pair.credit)
        parts.append(_element("rect", f"pair {outcome}", x=x, y=y, width=wide, height=tall))
        fitting = next((text for text in (label, str(pair.credit)) if 7 * len(text) < wide and tall > 15), "")
        parts.append(_element("text", "middle", fitting, x=x + wide / 2, y=y + tall / 2))
    key = "in each cell: pair weight × credit" if weighted else "in each cell: credit"
    parts.append(_element("text", "faint", key, x=left, y=top + height + 14))
    return _svg(top + height + 24, "The grid of case-control pairs", parts)
