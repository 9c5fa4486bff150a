"""The explorer's picture of a cohort that the reader has typed."""

from html import escape

import tdauc
from docs_build.in_browser.drawings import pair_grid, timelines
from tdauc.messages import Interface

LABELS = {
    "time": "Time",
    "status": "Ended by",
    "cause": "Ended by",
    "censored": "Ended by",
    "score": "Score",
    "horizons": "Horizon",
    "controls": "Controls",
    "boundary": "Boundary",
}


class Page(Interface):
    """Words a message with the form's labels, and its rows counted from 1."""

    name = "explorer"

    def option(self, name: str, value: str | None) -> str:
        label = LABELS.get(name, name)
        return label if value is None else f"{label}: {value.strip('"')}"

    def refusal(self, error: tdauc.InputError | tdauc.UndefinedError) -> str:
        problem = self.say(error.problem)
        if isinstance(error, tdauc.UndefinedError) or error.argument is None:
            return problem
        row = "" if error.row is None else f", row {error.row + 1}"
        return f"{self.option(error.argument, None)}{row}: {problem}"


def draw(
    time: list[str], status: list[str], score: list[str], horizon: str, controls: str, boundary: str
) -> str:
    """The roles, weights, pair grid and AUC as HTML, or the reason why there are none."""
    try:
        result = tdauc.exact.auc(
            time,
            status,
            score,
            horizon,
            cause="event",
            censored="censored" if "censored" in status else None,
            controls=controls,
            boundary=boundary,
        )
        working = result.explain()
    except (tdauc.InputError, tdauc.UndefinedError) as error:
        return f'<p class="verdict wrong">{escape(Page().refusal(error))}</p>'
    answer = escape(working.summary().notes[-1])
    return f'<p class="answer">{answer}</p>{timelines(working, result.horizons)}{pair_grid(working)}'
