"""Turns a page's source into what is shown: its examples are run, and each `{{ call }}` is filled in."""

import re
from html import escape
from typing import Any

import numpy
from mkdocs.exceptions import PluginError

from docs_build import catalogue, course, figures, reference
from docs_build.examples import FENCE, Block, Step, reading
from docs_build.in_browser import drawings

# A call inside a fence or straight after a backtick is only being quoted.
PART = re.compile(rf"{FENCE.pattern}|(?<!`)\{{\{{ (?P<call>.*?) \}}\}}", FENCE.flags)
CALLS: dict[str, Any] = {
    "numpy": numpy,
    "timelines": drawings.timelines,
    "pair_grid": drawings.pair_grid,
    **{
        name: getattr(module, name)
        for module in (catalogue, course, figures, reference)
        for name in module.__all__
    },
}


def render(source: str, name: str) -> str:
    def part(match: re.Match[str]) -> str:
        if match["call"]:
            return str(eval(f"({match['call']})", reader.namespace | CALLS))
        block = Block.of(match)
        done = reader.follow(block)
        for step, output in done:
            if not step.matches(output):
                raise PluginError(f"{name} shows another output than this:\n{step.typed}{output}")
        return _example(block, done) if done else match[0]

    with reading() as reader:
        return PART.sub(part, source)


def _example(block: Block, done: list[tuple[Step, str]]) -> str:
    code = "".join(step.code for step, _ in done)
    output = "".join(step.shown if step.abridged else out for step, out in done)
    language = {"pycon": "python", "console": "text"}[block.language]
    runnable = language == "python" and "needs" not in block.options
    wide = " wide" * bool(re.search(r"\S  +\S", output))  # a table scrolls, where a sentence wraps
    return (
        f'<div class="example{" runnable" * runnable}" markdown>\n\n```{language}\n{code}```\n\n'
        f'<pre class="output{wide}" tabindex="0" aria-live="polite">{escape(output.rstrip())}</pre>\n</div>'
    )
