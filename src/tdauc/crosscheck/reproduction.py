"""Answers "why does my AUC differ?": which departures give the number that another tool printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

import numpy as np

from tdauc.crosscheck.contract import CONTROLS, Contract
from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.report import paragraph
from tdauc.crosscheck.targets import TARGETS
from tdauc.departures.evaluation import Combination, combine
from tdauc.errors import InputError
from tdauc.estimand.reading import read_request

ROUNDING = 1e-12
NEAREST = 3
SHOWN = 12


class Candidate(NamedTuple):
    """One way to compute the number.

    Attributes:
        controls: The definition of the controls; None without competing events.
        departures: Empty for tdauc's own definition.
    """

    controls: str | None
    departures: Combination
    value: float

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.departures]

    @property
    def kind(self) -> str:
        kinds = {entry.kind for entry in self.departures}
        return "fault" if "fault" in kinds else "convention" if kinds else "definition"

    def to_dict(self) -> dict[str, Any]:
        return {"controls": self.controls, "departures": self.names, "kind": self.kind, "value": self.value}

    def __str__(self) -> str:
        clauses = ", and ".join(entry.clause for entry in self.departures)
        what = f"if {clauses} [{' + '.join(self.names)}: a {self.kind}]" if clauses else "tdauc's definition"
        controls = f"{self.controls} controls, " if self.controls else ""
        return f"  {self.value:<12.10f}  " + paragraph(controls + what, " " * 16).lstrip()


@dataclass(frozen=True)
class Reproduction:
    """Which calculations give a printed number.

    Attributes:
        printed: The number, whose last digit sets how closely it must be matched.
        reference: tdauc's own value, under each definition of the controls that was considered.
        matches: The simplest calculations that give the number, conventions before faults.
        nearest: If there are none, those that come closest.
    """

    printed: Decimal
    reference: list[Candidate]
    matches: list[Candidate]
    nearest: list[Candidate]

    @property
    def verdict(self) -> str:
        """As for a check: "agrees", "convention" or "differs"."""
        best = self.matches[0].kind if self.matches else "fault"
        return {"definition": "agrees", "convention": "convention", "fault": "differs"}[best]

    def to_dict(self) -> dict[str, Any]:
        lists = {"reference": self.reference, "matches": self.matches, "nearest": self.nearest}
        candidates = {name: [found.to_dict() for found in each] for name, each in lists.items()}
        return {"verdict": self.verdict, "printed": str(self.printed), **candidates}

    def __str__(self) -> str:
        reference = ["tdauc gives:" if self.reference else "tdauc has no answer.", *map(str, self.reference)]
        if not self.matches:
            advice = paragraph(
                "Check that the other tool had the same rows, horizon and unit of time, and that its "
                "censoring weights came from this cohort's Kaplan–Meier curve."
            )
            heading = f"No departure, and no pair of them, gives {self.printed}. The nearest are:"
            return "\n".join([*reference, "", heading, *map(str, self.nearest), "", advice])
        lines = [*reference, "", f"{self.printed} is given by:", *map(str, self.matches[:SHOWN])]
        if len(self.matches) > SHOWN:
            lines.append(f"  and {len(self.matches) - SHOWN} more")
        if len(self.matches) > 1:
            lines += ["", "More digits would tell these apart."]
        if self.verdict != "agrees":
            lines += ["", "One number can match by chance. To be sure, cross-check the tool itself."]
        return "\n".join(lines)


def read_printed(value: Any) -> Decimal:
    try:
        printed = Decimal(str(value))
    except InvalidOperation:
        printed = Decimal("NaN")
    if not (printed.is_finite() and abs(printed.adjusted()) < 30 and int(printed.as_tuple().exponent) < 0):
        raise InputError("printed-without-decimals", "value", value=repr(value))
    return printed


def candidates(contract: Contract, given: Input, size: int) -> Iterator[Candidate]:
    """The value under each combination of that many departures, if each of them changes it."""
    entries = [entry for entry in contract.departures if set(entry.steps) != {"controls"}]
    values: dict[Combination, float | None] = {}
    for model in combine(entries, size):
        fewer = [tuple(other for other in model if other is not entry) for entry in model]
        # A departure that changes nothing alone is not worth pairing, unless there is no value to change.
        if len(model) > 1 and any(values[()] is not None and values[part] == values[()] for part in fewer):
            continue
        (value,) = contract.predict(given, model)
        others = (other for part in fewer if (other := values[part]) is not None)
        values[model] = next((x for x in others if value is not None and abs(value - x) <= ROUNDING), value)
        if len(model) == size and value is not None and all(values[model] != values[part] for part in fewer):
            yield Candidate(contract.controls, model, value)


def reproduce(
    time: Any,
    status: Any,
    score: Any,
    horizons: Any,
    value: float | str,
    *,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    controls: str | None = None,
    landmark: float | None = None,
    standard_error: bool = False,
) -> Reproduction:
    """List the conventions and faults that turn your own cohort into the number that another tool printed.

    Single departures are tried first, and pairs of them only if none matches. The arguments are those of
    `tdauc.auc`, except:

    Args:
        horizons: One horizon, or several if the number is an integrated AUC.
        value: The number. Give it as text, such as "0.8740", to keep its final zeros: it is matched to
            its last digit.
        controls: With competing risks, both definitions are tried unless one is named.
        standard_error: The number is the AUC's standard error.

    Examples:
        >>> print(reproduce([1, 2, 3, 4], [1, 0, 1, 0], [0.9, 0.1, 0.2, 0.5], 3, "0.3077").matches[0].names)
        ['squared-case-weights']
    """
    printed = read_printed(value)
    options = {"data": data, "cause": cause, "censored": censored, "controls": controls or "non-case"}
    # Read without the landmark first, since keeping those whom it excludes is one of the departures.
    read_request(time, status, score, horizons, exact=False, landmark=landmark, **options)
    request = read_request(time, status, score, horizons, exact=False, **options)
    cohort, competing, several = request.cohort, bool(request.estimand.competing), len(request.horizons) > 1
    if several and (competing or standard_error or landmark is not None):
        raise InputError("integral-not-reproduced", "horizons")
    if standard_error and landmark is not None:
        raise InputError("landmark-not-reproduced", "landmark")
    given = Input(
        tuple(cohort.time.tolist()),
        tuple(cohort.ending.tolist()),
        tuple(map(tuple, np.atleast_2d(cohort.score).tolist())),
        tuple(request.horizons.tolist()),
        landmark=None if landmark is None else float(landmark),
    )
    target = "se" if standard_error else "integrated" if several else "competing" if competing else "censored"
    takes = ("landmark",) if landmark is not None else ("matrix",) if len(given.scores) > 1 else ()
    definitions = ([controls] if controls else list(CONTROLS)) if competing else [None]
    return search([TARGETS[target](each, takes=takes) for each in definitions], given, printed)


def search(contracts: list[Contract], given: Input, printed: Decimal) -> Reproduction:
    def of_size(size: int) -> list[Candidate]:
        return [found for contract in contracts for found in candidates(contract, given, size)]

    def gap(found: Candidate) -> float:
        return abs(found.value - float(printed))

    half_digit = 10.0 ** int(printed.as_tuple().exponent) / 2 + ROUNDING
    reference = of_size(0)
    tried = reference + of_size(1)
    if not any(gap(found) <= half_digit for found in tried):
        tried += of_size(2)
    matches = [found for found in tried if gap(found) <= half_digit]
    matches.sort(key=lambda found: (found.kind == "fault", len(found.departures), gap(found)))
    return Reproduction(printed, reference, matches, [] if matches else sorted(tried, key=gap)[:NEAREST])
