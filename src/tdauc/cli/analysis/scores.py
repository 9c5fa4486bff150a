"""The values of `--score`, `--survival` and `--negate`: which columns make each score, and which way up."""

import argparse
from typing import NamedTuple

from tdauc.errors import InputError
from tdauc.files.opening import TableFile
from tdauc.files.sheet import quoted


class Score(NamedTuple):
    """One model's predictions: one column, or a column a horizon."""

    name: str
    columns: list[str]
    survival: bool
    negated: bool

    @property
    def keys(self) -> list[str]:
        """A turned column must not replace its own, yet a name such as 365 must still read as a horizon."""
        return [f"{name} " if self.survival or self.negated else name for name in self.columns]

    @property
    def argument(self) -> str | list[str]:
        """As the estimators take it, beside `data`."""
        return self.keys[0] if len(self.keys) == 1 else self.keys


def read_scores(arguments: argparse.Namespace, file: TableFile) -> list[Score]:
    given = [*arguments.score, *(text for text in arguments.survival if text not in arguments.score)]
    if not given:
        raise InputError("score-needed", "score")
    scores, unused = [], set(arguments.negate)
    for text in given:
        name, columns = _named(text, file)
        survival, negated = text in arguments.survival, not {text, name}.isdisjoint(arguments.negate)
        if survival and negated:
            raise InputError("negated-survival", "negate", name=quoted(name))
        unused -= {text, name}
        prefix = "negated " if negated else "1 − " if survival and name == text else ""
        scores.append(Score(prefix + name, columns, survival, negated))
    if unused:
        raise InputError("negated-non-score", "negate", name=quoted(min(unused)))
    names = [score.name for score in scores]
    if len(set(names)) < len(names):
        raise InputError("score-twice", "score", name=quoted(max(names, key=names.count)))
    return scores


def _named(text: str, file: TableFile) -> tuple[str, list[str]]:
    """The name and the columns in "new=p1,p5", unless those are columns that have = in their names."""
    name, _, rest = text.partition("=")
    if name and rest and not file.has(*column_list(text, file)):
        return name, column_list(rest, file)
    return text, column_list(text, file)


def column_list(text: str, file: TableFile) -> list[str]:
    """The columns in "a,b", unless that is itself a column's name."""
    return [text] if "," not in text or file.has(text) else [name.strip() for name in text.split(",")]
