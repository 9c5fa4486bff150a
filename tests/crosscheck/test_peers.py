"""The real packages. One that is not installed is skipped, unless TDAUC_REQUIRED_PEERS names it."""

import json
import os
import shlex
from pathlib import Path

import pytest

from tdauc.cli import main
from tdauc.crosscheck import PEERS, check_peer
from tdauc.crosscheck.peers import BRIDGE, installed_version
from tests.crosscheck.made import names

STORED = Path(__file__).parents[2] / "benchmarks" / "results" / "packages.json"
# Found by comparing each package with a brute-force calculation, before the cross-checker existed.
KNOWN = [
    (
        "scikit-survival",
        "censored",
        "differs",
        "g-at-event tie-tolerance horizons-sorted refuses-zero-g-later",
    ),
    ("scikit-survival", "integrated", "differs", "g-at-event tie-tolerance weighted-by-events"),
    ("torchsurv", "censored", "differs", "g-at-event tie-tolerance float32-times"),
    ("torchsurv:default", "censored", "differs", "unweighted"),
    ("comprisk", "competing", "convention", "no-positivity-check"),
    ("SurvivalEVAL", "competing", "convention", "inclusive-boundary"),
    ("SurvivalEVAL:default", "competing", "differs", "unweighted"),
    ("greenwood", "censored", "differs", "squared-case-weights"),
    ("greenwood", "integrated", "differs", "squared-case-weights unsorted-grid"),
    ("survival", "censored", "differs", "g-at-event status-flipped-kaplan-meier undefined-as-half"),
    ("scikit-learn", "binary", "agrees", ""),
    ("riskRegression", "competing", "convention", "no-positivity-check"),
    ("riskRegression", "se", "convention", "asymptotically-equal"),
    ("riskRegression:any-cause", "se", "differs", "cause-labels"),
    ("timeROC", "competing", "convention", "cases-before-horizon"),
    ("timeROC", "se", "differs", "row-order"),
    ("pROC", "binary", "differs", "direction-from-medians"),
    ("survivalROC", "censored", "differs", "unknown"),
]
each_call = pytest.mark.parametrize(("name", "target", "verdict", "found"), KNOWN)


def require(name):
    peer = PEERS[name.partition(":")[0]]
    if installed_version(peer) is None:
        required = peer.name in os.environ.get("TDAUC_REQUIRED_PEERS", "").split()
        (pytest.fail if required else pytest.skip)(f"{peer.name} is not installed: {peer.install}")


@pytest.mark.peers
@each_call
def test_a_package(name, target, verdict, found):
    require(name)
    report = check_peer(name, target, examples=20, largest=500)
    assert report.verdict == verdict, str(report)
    assert set(found.split()) <= set(names(report))
    assert all(finding.counterexample.rows <= 6 for finding in report.findings)


@pytest.mark.peers
def test_an_r_package_through_the_command_option(capsys):
    require("pROC")
    command = shlex.join(["Rscript", str(BRIDGE), "pROC", "directed"])
    assert main(["crosscheck", "--command", command, "--target", "binary", "--largest", "500", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "agrees"


@each_call
def test_the_stored_comparison(name, target, verdict, found):
    calls = (call for package in json.loads(STORED.read_bytes())["packages"] for call in package["calls"])
    call = next(call for call in calls if call["command"].endswith(f" {name} --target {target}"))
    assert call["verdict"] == verdict
    assert set(found.split()) <= {finding["name"] for finding in call["findings"]}
    assert all(len(finding["counterexample"]["score"]) <= 6 for finding in call["findings"])
