"""Exercises whose answer is a function, marked by the cross-checker."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from tdauc.errors import InputError
from tdauc.exercises.exercise import Exercise
from tdauc.exercises.markdown import paragraphs
from tdauc.exercises.marking import Mark

# Small enough for a learner's loop over every pair.
LARGEST_SAMPLE = 100
DRAWN_COHORTS = 20
# The exercises are about the formula, and do not ask what to return where it has no value.
FORGIVEN = ("no-positivity-check", "undefined-as-half", "undefined-as-zero", "number-where-undefined")


@dataclass(frozen=True, kw_only=True, repr=False)
class Coding(Exercise):
    """A function to write.

    Attributes:
        opening: The imports, and the function's signature and docstring.
        body: The rest of the model answer.
        target: The cross-checker's target.
        controls: The control definition, with competing risks.
        moral: What to take away.
    """

    kind = "code"
    opening: str
    body: str
    target: str
    controls: str | None = None
    moral: str

    @property
    def function_name(self) -> str:
        return str(re.findall(r"def (\w+)", self.opening)[-1])

    @property
    def starter(self) -> str:
        """The code to begin from."""
        return f'{self.opening}    raise NotImplementedError("your code goes here")'

    @property
    def answer(self) -> str:
        """The model answer's code."""
        return self.opening + self.body.rstrip()

    @property
    def text(self) -> str:
        return paragraphs(self.question, f"```python\n{self.starter}\n```")

    @property
    def solution(self) -> str:
        return paragraphs(f"```python\n{self.answer}\n```", self.moral)

    def load(self, path: str) -> Any:
        """Run the learner's Python file, and return the function that this exercise asks for."""
        from tdauc.crosscheck.loading import load_function

        return load_function(path if ".py:" in path else f"{path}:{self.function_name}")

    def _mark(self, answer: Any) -> Mark:
        from tdauc import crosscheck

        if not callable(answer):
            raise InputError("answer-is-a-function", name=self.function_name)
        report = crosscheck.check(
            answer, self.target, controls=self.controls, examples=DRAWN_COHORTS, largest=LARGEST_SAMPLE
        )
        # Even a legitimate convention is wrong here: the question names the one to use.
        findings = [finding for finding in report.findings if finding.name not in FORGIVEN]
        if not findings:
            return Mark.of(True, self.moral)
        accounts = [
            paragraphs(f"{f.title}. {f.explanation}", textwrap.indent(str(f.counterexample), "    "))
            for f in findings
        ]
        return Mark("wrong", paragraphs("Not right.", *accounts))
