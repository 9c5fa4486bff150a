"""What the catalogue records about one departure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

COHORTS = ("censored", "competing")
WITH_INTEGRAL = (*COHORTS, "integrated")
EVERY_AUC = ("binary", *WITH_INTEGRAL)
INTEGRALS = ("curve", "integrated")


@dataclass(frozen=True)
class Departure:
    """A named way to compute something other than the definition.

    Attributes:
        name: Its identifier, such as "ties-win".
        title: A heading.
        clause: Completes "3/4 is what you get if …".
        explanation: What it does, and why that is or is not legitimate.
        kind: "convention" for a legitimate alternative, otherwise "fault".
        targets: The kinds of problem that it applies to: "binary", "censored", "competing", "integrated",
            "se", and "curve" for an integral of given values.
        steps: The steps of the `Recipe` that it replaces. Departures that replace the same step cannot be
            combined.
        needs: What the question must involve for it to matter, such as "landmark" or "non-case".
        on_paper: Whether someone working by hand might do it. The others happen only in programs.
    """

    name: str
    title: str
    clause: str
    explanation: str = field(repr=False)
    kind: Literal["convention", "fault"]
    targets: tuple[str, ...]
    steps: Mapping[str, Any] = field(repr=False, compare=False)
    needs: tuple[str, ...] = ()
    on_paper: bool = True


def entry(
    *texts: str, kind: Any, targets: Any, needs: Any = (), on_paper: bool = True, **steps: Any
) -> Departure:
    """A departure from its name, title, clause and explanation, with the steps that it replaces by name."""
    name, title, clause, explanation = texts
    return Departure(name, title, clause, explanation, kind, targets, steps, needs, on_paper)
