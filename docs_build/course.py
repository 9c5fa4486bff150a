"""The parts of a chapter that come from the package: exercises, derivations and the explorer."""

from textwrap import indent

from docs_build.in_browser import cards
from docs_build.in_browser.drawings import MARKS
from docs_build.in_browser.explorer import draw
from tdauc.exercises import chapter
from tdauc.theory.claims import CLAIMS

__all__ = ["derivation", "exercises", "explorer"]


def exercises(topic: str) -> str:
    forms = map(cards.card, chapter(topic).exercises)
    button = f'<button class="practice" data-topic="{topic}" disabled>Give me a fresh problem</button>'
    return "\n\n".join([*forms, f"<div><div></div>{button}</div>"])


def derivation(name: str) -> str:
    claim = CLAIMS[name]()
    return f'??? abstract "Checked by sympy: {claim.title}"\n\n{indent(claim.to_markdown(), "    ")}'


def _field(name: str, value: object) -> str:
    return f'<input type="text" inputmode="decimal" name="{name}" value="{value}" aria-label="{name}">'


def _menu(name: str, options: list[str], chosen: str) -> str:
    listed = "".join(
        f"<option{' selected' if option == chosen else ''}>{option}</option>" for option in options
    )
    return f'<select name="{name}" aria-label="{name}">{listed}</select>'


def explorer(time: list[int], status: list[str], score: list[int], horizon: int) -> str:
    """The explorer's form, with its first picture already drawn."""
    rows = "".join(
        f"<tr><th></th><td>{_field('time', t)}</td><td>{_menu('status', list(MARKS), ending)}</td>"
        f"<td>{_field('score', r)}</td>"
        '<td><button type="button" name="remove" aria-label="Remove this row">✕</button></td></tr>'
        for t, ending, r in zip(time, status, score, strict=True)
    )
    slider = (
        f'<input type="range" name="slider" max="{max(time)}" step="0.5" value="{horizon}" aria-label="τ">'
    )
    return (
        '<form class="explorer" autocomplete="off"><div class="choices">'
        f"Horizon<span>{_field('horizon', horizon)}{slider}</span>"
        f"Controls{_menu('controls', ['event-free', 'non-case'], 'event-free')}"
        f"Boundary{_menu('boundary', ['strict', 'inclusive'], 'strict')}</div>"
        f'<div class="picture">{draw(time, status, score, horizon, "event-free", "strict")}</div><div>'
        '<table class="cohort"><thead><tr><td></td><th>Time</th><th>Ended by</th><th>Score</th></tr></thead>'
        f'<tbody>{rows}</tbody></table><button type="button" name="add">Add a subject</button></div></form>'
    )
