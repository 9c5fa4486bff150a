"""What a function can be checked as. Each target is a kind of `Contract`, in a file of its own."""

from typing import Any

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.targets.binary import Binary
from tdauc.crosscheck.targets.censored import Censored
from tdauc.crosscheck.targets.competing import Competing
from tdauc.crosscheck.targets.integrated import Integrated
from tdauc.crosscheck.targets.standard_error import StandardError
from tdauc.errors import InputError
from tdauc.inputs.reader import read_choice
from tdauc.messages import Message

TARGETS: dict[str, type[Contract]] = {
    kind.target: kind for kind in (Binary, Censored, Competing, Integrated, StandardError)
}


def find_target(name: str) -> type[Contract]:
    return TARGETS[read_choice(name, "target", tuple(TARGETS))]


def contract_for(target: str, *options: Any) -> Contract:
    """The target with these options, of which none may be one that it would ignore."""
    contract = find_target(target)(*options)
    for option in ("controls", "weighting"):
        if getattr(contract, option) != getattr(Contract, option) and option not in contract.defined_by:
            others = [Message("named-target", target=t) for t in TARGETS if option in TARGETS[t].defined_by]
            raise InputError(
                "only-with-targets", option, targets=[word for each in others for word in ("or", each)][1:]
            )
    return contract
