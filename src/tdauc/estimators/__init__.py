"""The public functions, written once for both engines: validate, call the engine, wrap the result."""

from tdauc.estimand.request import Request
from tdauc.fitting.horizons import AtHorizons
from tdauc.inputs.reader import read_choice


class OnEngine:
    """Estimators are methods so that each can be bound to either engine."""

    def __init__(self, *, exact: bool) -> None:
        self.exact = exact


def estimate(request: Request, undefined: str = "raise") -> AtHorizons:
    return AtHorizons(request, strict=read_choice(undefined, "undefined", ("raise", "nan")) == "raise")
