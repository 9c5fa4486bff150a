"""Finds and runs the examples in a Markdown file.

`python -m docs_build.examples FILE…` rewrites the outputs in those files that have gone stale.
A block marked `needs="PEER"` is run only on request; otherwise the output that it shows is taken as it is.
"""

import argparse
import doctest
import io
import re
import shlex
import shutil
import subprocess
from collections.abc import Collection, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from docs_build.in_browser import session
from tdauc import cli, datasets

FENCE = re.compile(r"^```(?P<language>\w+)(?P<options>[^\n]*)\n(?P<body>.*?)^```$", re.M | re.S)
STEPS = {
    "pycon": re.compile(r"^(>>> .*\n(?:\.\.\.(?: .*)?\n)*)((?:(?!>>> ).*\n)*)", re.M),
    "console": re.compile(r"^(\$ (?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.M),
}
TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?:[ .].*\n)*(?:\w+\.)*")
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Step(NamedTuple):
    """What is typed at one prompt, and the output that the file shows for it."""

    language: str
    typed: str
    shown: str

    @property
    def code(self) -> str:
        return re.sub(
            r"^(>>> |\.\.\. ?)" if self.language == "pycon" else r"\A\$ ", "", self.typed, flags=re.M
        )

    @property
    def abridged(self) -> bool:
        return "..." in self.shown or not self.shown

    def matches(self, output: str) -> bool:
        """A command may be shown without its output, as long as it could use its input."""
        if self.language == "console" and not self.shown.strip():
            return not re.search("^(tdauc|usage): ", output, re.M)
        return doctest.OutputChecker().check_output(TRACEBACK.sub("", self.shown), output, LENIENCE)


class Block(NamedTuple):
    language: str
    options: dict[str, str]
    body: str

    @classmethod
    def of(cls, fence: re.Match[str]) -> Block:
        return cls(fence["language"], dict(re.findall(r'(\w+)="([^"]*)"', fence["options"])), fence["body"])

    @property
    def steps(self) -> list[Step]:
        pattern = STEPS.get(self.language)
        return [Step(self.language, *parts) for parts in pattern.findall(self.body)] if pattern else []


class Reader:
    """Someone who follows a page from the top, in a folder that holds the example cohorts."""

    def __init__(self, peers: Collection[str]) -> None:
        self.namespace: dict[str, Any] = session.new_namespace()
        self.peers = peers

    def follow(self, block: Block) -> list[tuple[Step, str]]:
        """Each step with its output. A block titled with a file's name is saved as that file."""
        if re.fullmatch(r"\w+\.\w+", name := block.options.get("title", "")):
            Path(name).write_text(block.body, encoding="utf-8")
        if "needs" in block.options and block.options["needs"] not in self.peers:
            return [(step, step.shown) for step in block.steps]
        return [(step, self._output(step)) for step in block.steps]

    def _output(self, step: Step) -> str:
        if step.language == "pycon":
            output, error = session.execute(step.code, self.namespace)
            return output + (f"{session.named(error)}\n" if error else "")
        program, *arguments = shlex.split(step.code.replace("\\\n", ""), comments=True)
        if program == "Rscript":
            return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout
        if Path(program).name != "tdauc":  # such as an installation, which is not ours to run
            return step.shown
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed), suppress(SystemExit):
            cli.main(arguments)
        return printed.getvalue()


@contextmanager
def reading(peers: Collection[str] = ()) -> Iterator[Reader]:
    with TemporaryDirectory() as folder, chdir(folder):
        for cohort in datasets.path("pbc").parent.glob("*.csv"):
            shutil.copy(cohort, folder)
        yield Reader(peers)


def refreshed(text: str, peers: Collection[str] = ()) -> str:
    """The text, with each output that does not match replaced by the real one."""

    def rewrite(fence: re.Match[str]) -> str:
        done = reader.follow(Block.of(fence))
        if all(step.matches(output) for step, output in done):
            return fence[0]
        body = "".join(step.typed + (step.shown if step.matches(out) else out) for step, out in done)
        return f"```{fence['language']}{fence['options']}\n{body}```"

    with reading(peers) as reader:
        return FENCE.sub(rewrite, text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rewrite the stale outputs of examples.")
    parser.add_argument("pages", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--peers", nargs="+", default=(), help="also run the blocks that need these")
    options = parser.parse_args()
    for page in options.pages:
        page.write_text(refreshed(page.read_text(encoding="utf-8"), options.peers), encoding="utf-8")
