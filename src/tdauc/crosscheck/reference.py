"""The right answer to an input, from tdauc's own engines."""

from types import ModuleType
from typing import Any

import numpy as np

from tdauc import exact
from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input
from tdauc.estimand.errors import UndefinedError
from tdauc.estimators import fast

EXACT_UP_TO = 300
WORKING_UP_TO = 12


def result(engine: ModuleType, contract: Contract, given: Input) -> Any:
    if contract.target == "binary":
        return engine.binary_auc(given.status, given.scores[0], sample_weight=given.weight)
    if given.cause not in given.status:
        raise UndefinedError("The AUC is undefined: nobody has the event, so there are no cases.")
    return engine.auc(
        given.time,
        given.status,
        np.transpose(given.scores) if len(given.scores) > 1 else given.scores[0],
        list(given.horizons),
        cause=given.cause,
        censored=0 if 0 in given.status else None,
        controls=contract.controls,
        boundary=contract.boundary,
        landmark=given.landmark,
    )


def right_answers(contract: Contract, given: Input) -> tuple[Any, ...]:
    """Fractions for a small input and floats for a large one, with None where the answer is undefined."""
    engine = exact if len(given) <= EXACT_UP_TO else fast
    try:
        found = result(engine, contract, given)
        if contract.target == "integrated":
            found = found.integrate(weighting=contract.weighting)
        return tuple(np.atleast_1d(found.standard_error if contract.target == "se" else found.estimate))
    except UndefinedError:
        if contract.target == "integrated" or len(given.horizons) == 1:
            return (None,)
    return tuple(right_answers(contract, given.take_horizons([k]))[0] for k in range(len(given.horizons)))


def working(contract: Contract, given: Input) -> str:
    """The calculation as it would be done on paper, or why there is none. Empty for a large input."""
    if len(given) > WORKING_UP_TO:
        return ""
    parts = []
    for k, horizon in enumerate(given.horizons):
        try:
            found = result(exact, contract, given.take_horizons([k]))
            parts.append(str(found.explain() if contract.target == "binary" else found.explain(horizon)))
        except UndefinedError as error:
            parts.append(str(error))
    return "\n\n".join(parts)
