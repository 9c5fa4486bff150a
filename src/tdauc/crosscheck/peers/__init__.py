"""Checks known packages, in Python and in R. R is the `Rscript` on the PATH."""

import shutil
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from tdauc.crosscheck.checking import check
from tdauc.crosscheck.command import Command
from tdauc.crosscheck.peers.known import PEERS, Call, Peer
from tdauc.crosscheck.report import Report
from tdauc.errors import InputError
from tdauc.messages import Message

__all__ = ["PEERS", "Call", "Peer", "check_call", "check_peer", "installed_version"]

BRIDGE = Path(__file__).with_name("bridge.R")
R_TIMEOUT = 120.0  # some packages take many seconds to load


def installed_version(peer: Peer) -> str | None:
    """The package's version, or None if it cannot be used here."""
    if peer.language == "Python":
        return next((found.version for found in metadata.distributions(name=peer.name)), None)
    if not shutil.which("Rscript"):
        return None
    code = f'invisible(packageVersion("jsonlite")); cat(format(packageVersion("{peer.name}")))'
    asked = subprocess.run(["Rscript", "-e", code], capture_output=True, text=True, check=False)
    return asked.stdout.strip() if asked.returncode == 0 else None


def find_call(name: str, target: str | None) -> tuple[Peer, Call]:
    package, _, variant = name.partition(":")
    peer = next((peer for peer in PEERS.values() if peer.name.casefold() == package.casefold()), None)
    if peer is None:
        raise InputError("no-such-peer", "peer", package=package, names=", ".join(PEERS))
    for call in peer.calls:
        if call.variant == variant and target in (None, call.target):
            return peer, call
    offered = [
        Message(
            "peer-call",
            name=f"{peer.name}:{call.variant}".removesuffix(":"),
            target=call.target,
            end="." if call is peer.calls[-1] else ";",
        )
        for call in peer.calls
    ]
    raise InputError("no-such-call", "peer", calls=offered)


def check_call(peer: Peer, call: Call, **options: Any) -> Report:
    options = {**call.options, **options}
    if callable(call.adapter):
        return check(call.adapter, call.target, **options)
    with Command(["Rscript", str(BRIDGE), peer.name, call.adapter], R_TIMEOUT) as function:
        return check(function, call.target, **options)


def check_peer(name: str, target: str | None = None, **options: Any) -> Report:
    """Find out what a known package computes.

    Args:
        name: A key of `PEERS`, such as "scikit-survival", or one of its variants, such as "pROC:directed".
        target: Which of the package's calls to check; by default its main one.
        **options: Those of `check`.

    Raises:
        InputError: If the package is not installed, with the command that installs it.
    """
    peer, call = find_call(name, target)
    if installed_version(peer) is None:
        no_r = peer.language == "R" and not shutil.which("Rscript")
        code = "r-not-installed" if no_r else "peer-not-installed"
        raise InputError(code, "peer", name=peer.name, install=peer.install)
    return check_call(peer, call, **options)
