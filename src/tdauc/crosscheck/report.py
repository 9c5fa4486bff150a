"""What a check found, as objects, as text and as JSON."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from tdauc import exact
from tdauc.crosscheck.calling import Answer
from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input
from tdauc.departures import CATALOGUE
from tdauc.errors import UndefinedError
from tdauc.numeric import show
from tdauc.presentation.display import WIDTH

ROWS_SHOWN = 20
WORKING_UP_TO = 12


def working(contract: Contract, given: Input) -> Iterator[str]:
    """The calculation at each horizon as it would be done on paper, or why there is none."""
    for k in range(len(given.horizons)):
        try:
            yield str(contract.result(exact, given.take_horizons([k])).explain())
        except UndefinedError as error:
            yield str(error)


def in_words(answer: Answer) -> str:
    return answer.error or ", ".join("no number" if v is None else f"{v:.12g}" for v in answer.values)


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


@dataclass(frozen=True)
class Counterexample:
    """An input on which the function and the reference part.

    Attributes:
        arguments: The function's arguments, by name.
        expected: The right answer as text, or None if it is undefined; a list of those for several horizons.
            It is a fraction, except for a standard error or an input of hundreds of rows.
        got: The function's answer, or None if it gave no number; a list for several horizons.
        error: The exception that the function raised, if any.
        working: The right answer's calculation, for an input small enough to follow.
    """

    arguments: dict[str, Any]
    expected: str | list[str | None] | None
    got: float | list[float | None] | None
    error: str | None
    working: str

    @classmethod
    def of(cls, contract: Contract, given: Input, answer: Answer) -> Counterexample:
        got = list(answer.values) if contract.lists_answers else answer.values[0]
        steps = "\n\n".join(working(contract, given)) if len(given) <= WORKING_UP_TO else ""
        return cls(contract.arguments(given), contract.expected(given), got, answer.error, steps)

    @property
    def rows(self) -> int:
        return len(self.arguments["score"])

    def to_dict(self) -> dict[str, Any]:
        error = {"error": self.error} if self.error else {}
        return {**self.arguments, "expected": self.expected, "got": self.got, **error}

    def __str__(self) -> str:
        def as_list(value: Any) -> list[Any]:
            return value if isinstance(value, list) else [value]

        def typed(value: Any) -> str:
            if not isinstance(value, list):
                return show(value)
            more = f", … ({len(value):,} rows)" if len(value) > ROWS_SHOWN else ""
            return "[" + ", ".join(map(typed, value[:ROWS_SHOWN])) + more + "]"

        def with_decimal(text: str | None) -> str:
            return f"{text} = {float(Fraction(text)):.12g}" if text and "/" in text else text or "undefined"

        lines = {name: typed(value) for name, value in self.arguments.items()}
        lines["expected"] = ", ".join(map(with_decimal, as_list(self.expected)))
        lines["got"] = in_words(Answer(tuple(as_list(self.got)), self.error))
        width = max(map(len, lines))
        return "\n".join(f"{name:<{width}}  {text}" for name, text in lines.items())


@dataclass(frozen=True)
class Finding:
    """One way in which the function is not the reference.

    Attributes:
        name: A departure of the catalogue, or one of `SYMPTOMS`.
        kind: "convention" or "fault".
    """

    name: str
    kind: str
    title: str
    explanation: str
    counterexample: Counterexample

    def to_dict(self) -> dict[str, Any]:
        example = self.counterexample
        return {**vars(self), "counterexample": example.to_dict(), "working": example.working}

    def __str__(self) -> str:
        heading, example = f"{self.title} [{self.name}: a {self.kind}]", str(self.counterexample)
        return "\n\n".join([heading, paragraph(self.explanation, "  "), textwrap.indent(example, "    ")])


@dataclass(frozen=True)
class Report:
    """The outcome of a check. `print` it for the whole account.

    Attributes:
        findings: Faults first, then conventions.
        contract: What the function was compared with. Controls that were not stated are those found.
        largest_sample: The most rows tried. It depends on the function's speed, so it is no part of the text,
            of the JSON or of equality.
    """

    findings: tuple[Finding, ...]
    contract: Contract
    largest_sample: int = field(compare=False)

    @property
    def verdict(self) -> str:
        """One of "agrees", "convention" (exactly some legitimate alternative) and "differs"."""
        kinds = {finding.kind for finding in self.findings}
        return "differs" if "fault" in kinds else "convention" if kinds else "agrees"

    @property
    def departures(self) -> list[str]:
        """The entries of the catalogue that together reproduce every number that the function gave."""
        return [finding.name for finding in self.findings if finding.name in CATALOGUE]

    @property
    def counterexample(self) -> Counterexample | None:
        """That of the first finding."""
        return self.findings[0].counterexample if self.findings else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "departures": self.departures,
            "counterexample": self.counterexample and self.counterexample.to_dict(),
            "target": self.contract.target,
            "controls": self.contract.controls,
            "reference": self.contract.describe(),
            "findings": [finding.to_dict() for finding in self.findings],
        }

    def __str__(self) -> str:
        described = self.contract.describe()
        headline = {
            "agrees": f"Agrees: on every input tried, the function computes {described}.",
            "convention": f"Convention: the function computes a legitimate alternative to {described}.",
            "differs": f"Differs: the function does not compute {described}.",
        }[self.verdict]
        parts = [paragraph(headline), *(f"{k}. {finding}" for k, finding in enumerate(self.findings, 1))]
        if self.counterexample and self.counterexample.working:
            parts += [
                "The working for the first input:",
                textwrap.indent(self.counterexample.working, "    "),
            ]
        return "\n\n".join(parts)
