"""`tdauc crosscheck` and `tdauc vectors`."""

import json
import shlex
import sys
from fractions import Fraction

import numpy as np
import pytest

from tdauc.cli import main
from tdauc.crosscheck import PEERS, peers
from tests.crosscheck.subjects import correct
from tests.crosscheck.test_command import TIES_WIN

QUICK = ["--examples", "0", "--largest", "0"]
SOURCE = """
import tdauc

def inclusive(time, status, score, horizon):
    print("a stray print")
    return tdauc.auc(time, status, score, horizon, boundary="inclusive").estimate
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(SOURCE)
    (tmp_path / "negative.csv").write_text("t,d\n1,1\n-2,0\n")
    (tmp_path / "broken.py").write_text("1 / 0")
    (tmp_path / "cohort.csv").write_text("t,d,risk\n1,dead,.9\n2,alive,.1\n3,dead,.2\n4,alive,.5\n")


def test_a_convention_exits_0_with_clean_json(capsys):
    assert main(["crosscheck", "mine.py:inclusive", "--json", *QUICK]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["departures"]) == ("convention", ["inclusive-boundary"])
    assert list(report["counterexample"]) == ["time", "status", "score", "horizon", "expected", "got"]


def test_a_fault_exits_1(capsys):
    command = shlex.join([sys.executable, "-c", TIES_WIN])
    assert main(["crosscheck", "--command", command, "--target", "binary", *QUICK]) == 1
    assert "ties-win" in capsys.readouterr().out


def test_ones_own_data(capsys):
    words = "--data cohort.csv --time t --status d --score risk --censored alive --horizons 3 --value 0.3077"
    assert main(["crosscheck", *words.split()]) == 1
    assert "squared-case-weights" in capsys.readouterr().out


def test_zero_means_censored_among_words_too(tmp_path):
    (path := tmp_path / "mixed.csv").write_text("t,d,risk\n1,death,9\n2,death,1\n3,0,5\n")
    words = ["--time", "t", "--status", "d", "--score", "risk", "--horizons", "2", "--value", "0.50"]
    assert main(["crosscheck", "--data", str(path), *words]) == 0


def test_ones_own_data_takes_the_options_that_its_messages_name(tmp_path, capsys):
    # Two cases of equal weight, one above the only control and one below.
    (path := tmp_path / "gaps.csv").write_text("t;d;risk\n1,000;1;9\n2,000;1;1\n2,500;0;NA\n3,000;none;5\n")
    words = ["crosscheck", "--data", str(path), "--time", "t", "--status", "d", "--score", "risk"]
    words += ["--censored", "none", "--horizons", "2", "--value", "0.50"]
    for needed in ["--drop-missing"], ["--decimal", ","]:
        assert main(words) == 2
        assert needed[0] in capsys.readouterr().err
        words += needed
    assert main(words) == 0
    assert "Dropped: 1 of 4 rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mine.py", "FILE.py:FUNCTION"),
        ("absent.py:f", "no file absent.py"),
        ("mine.py:f", "It has: inclusive"),
        ("broken:f", "ZeroDivisionError"),
        ("mine.py:inclusive --value 1", "--value: only with --data"),
        ("mine.py:inclusive --drop-missing", "--drop-missing: only with --data"),
        ("mine.py:inclusive --examples -1", "--examples: must be a whole number"),
        ("--data cohort.csv --time t", "--status, --score, --horizons, --value: needed"),
        ("mine.py:inclusive --controls non-case", "only with --target competing"),
        ("--data cohort.csv --time risk --status d --score t --horizons 1 --value 0.5", "--censored"),
        ("--data negative.csv --time t --status d --score t --horizons 1 --value 0.5", "line 3, column 't'"),
        ("--peer nothing", "scikit-survival"),
        ("--peer pROC --target se", "pROC:directed"),
    ],
)
def test_what_cannot_be_checked_exits_2(words, message, capsys):
    assert main(["crosscheck", *words.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("name", ["torchsurv", "timeROC"])
def test_a_missing_peer_gets_its_install_command(name, monkeypatch, capsys):
    monkeypatch.setattr(peers, "installed_version", lambda peer: None)
    assert main(["crosscheck", "--peer", name]) == 2
    assert PEERS[name].install in capsys.readouterr().err


def test_the_vectors_agree_with_an_independent_implementation(capsys):
    assert main(["vectors"]) == 0
    suites = json.loads(capsys.readouterr().out)["suites"]
    assert {suite["target"] for suite in suites} == {"binary", "censored", "competing", "integrated", "se"}
    cases = next(suite["cases"] for suite in suites if suite["options"] == {"boundary": "strict"})
    defined = [case for case in cases if case["expected"] is not None]
    assert 40 < len(defined) < len(cases)
    for case in defined:
        columns = (np.array(case[name]) for name in ("time", "status", "score"))
        assert correct.double_loop(*columns, case["horizon"]) == pytest.approx(Fraction(case["expected"]))
