"""A derivation whose every step sympy can check, and which a page can show."""

from dataclasses import dataclass
from typing import Literal

import sympy


@dataclass(frozen=True)
class Step:
    """One line of a derivation: a quantity that was computed, and what it is claimed to equal.

    Attributes:
        text: What the line says, in Markdown.
        name: LaTeX for the quantity.
        computed: The quantity, as the exact engine or sympy gave it.
        claimed: The form in which it is shown.
        sign: A further claim, that this form is positive or is not negative.
    """

    text: str
    name: str
    computed: sympy.Expr
    claimed: sympy.Expr
    sign: Literal["positive", "nonnegative"] | None = None

    @property
    def latex(self) -> str:
        inequality = {"positive": " > 0", "nonnegative": r" \ge 0", None: ""}[self.sign]
        return f"{self.name} = {sympy.latex(self.claimed)}{inequality}"

    def holds(self) -> bool:
        """Whether sympy proves the step, for all the values that its symbols may take."""
        numerator = sympy.numer(sympy.together(self.computed - self.claimed))
        equal = sympy.expand(numerator) == 0
        return equal and (self.sign is None or getattr(self.claimed, f"is_{self.sign}") is True)


@dataclass(frozen=True)
class Derivation:
    """A claim and its proof.

    Attributes:
        title: A heading.
        statement: The claim, in Markdown.
        general: True if the proof covers every case, False if it is for a fixed size.
        scope: What exactly the proof covers.
        steps: The proof.
    """

    title: str
    statement: str
    general: bool
    scope: str
    steps: tuple[Step, ...]

    def holds(self) -> bool:
        return all(step.holds() for step in self.steps)

    def to_markdown(self) -> str:
        """The claim, its scope and its steps, without the title. Formulas are between `$$` lines."""
        scope = f"*{'General' if self.general else 'Shown for a fixed size'}.* {self.scope}"
        steps = [f"{step.text}\n\n$$\n{step.latex}\n$$" for step in self.steps]
        return "\n\n".join([self.statement, scope, *steps])

    def _repr_markdown_(self) -> str:
        return f"**{self.title}**\n\n{self.to_markdown()}"
