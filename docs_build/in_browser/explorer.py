"""The explorer's picture of a cohort that the reader has typed."""

from html import escape

import tdauc
from docs_build.in_browser.drawings import pair_grid, timelines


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
        return f'<p class="verdict wrong">{escape(str(error))}</p>'
    answer = escape(working.summary().notes[-1])
    return f'<p class="answer">{answer}</p>{timelines(working, result.horizons)}{pair_grid(working)}'
