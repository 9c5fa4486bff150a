"""Whatever goes wrong is said in the user's terms, with no traceback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tdauc.cli import main

TABLE = "My cohort\n\ntime,status,x,w\n1,1,9,1\n2,0,3,1\n3,1,5,-1\n4,0,7,1\n"
USUAL = "--time time --status status --score x"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--horizons 3 --sample-weight w", "cohort.csv: line 6, column 'w': -1 is negative"),
        ("--horizons 3 --time w", "cohort.csv: line 6, column 'w': -1 is negative"),
        ("--horizons 1 --landmark 2 --sample-weight w", "line 6, column 'w'"),
        ("--horizons 3 --measure brier", "line 4, column 'x': 9 is not a probability"),
        ("--horizons 3 --censoring known:w,w", "line 6, column 'w': -1 is used"),
        ("--horizons 3 --censoring known:w", "--censoring: known needs"),
        ("--horizons 3 --censoring cox:x,agee", "there is no column 'agee'"),
        ("--horizons 3 --censoring cox", "'cox' is not one of"),
        ("--horizons 3 --censoring imputed-groups:x", "not a number of groups"),
        ("--horizons 3 --censoring km:absent.csv", "absent.csv: cannot be read"),
        ("--horizons 3 --censored 5", "with --censored, or pass --censored none if"),
        ("--horizons 3 --cause 7", "--cause: 7 does not occur"),
        ("--horizons 3 --status w --censored 1 --cause -1 --time x --truncate-at 0.5", "--truncate-at: 0.5"),
        ("--horizons 3 --status x --censored 3 --cause 9", "--controls event-free for those"),
        ("--horizons 4", "use --boundary inclusive"),
        ("--horizons -1", "--horizons: -1 is negative"),
        ("--horizons 1,5", "write decimals with a point"),
        ("--horizons nan", "is not a number"),
        ("--horizons 1e999", "is not a number"),
        ("", "--horizons: give at least one, or --curve"),
        ("--curve --measure brier", "not --measure brier"),
        ("--horizons 1 3 --range 1 2", "--range: goes with --curve"),
        ("--curve --integrate --range 3 2", "--range: 2 is not after the start"),
        ("--horizons 1 3 --sensitivity", "--integrate: is needed"),
        (
            "--horizons 1 3 --integrate 1",
            "--integrate: has 1 number(s) for 2 horizons. Give one a horizon, or",
        ),
        ("--horizons 1 3 --integrate early late", "add --sensitivity"),
        ("--measure concordance --integrate", "--integrate: does not apply"),
        ("--measure concordance --explain", "--explain: works through an AUC"),
        ("--horizons 3 --score x", "--score: 'x' is given twice"),
        ("--horizons 3 --score x,w", "has 2 columns for 1 horizon"),
        ("--horizons 3 --negate w", "--negate: 'w' is not one of the scores"),
        ("--horizons 3 --bootstrap 1", "--bootstrap: 1 is not"),
        ("--horizons 3 --bootstrap 5 --jobs 0", "--jobs: must be"),
        ("--horizons 3 --plot a.png --figure difference", "--figure: there is no 'difference' figure"),
        ("--horizons 3 --plot a.png --figure roc --figure-at 2", "--figure-at: must be one of"),
        # Outputs are checked first: this horizon would be refused too.
        ("--horizons 99 --report cohort.csv", "it is an input"),
        ("--horizons 99 --report absent/a.html", "its folder does not exist"),
        ("--horizons 99 --plot a.docx", "--plot: the name must end in"),
        ("--horizons 99 --plot a.svg --report ./a.svg", "the same file as --plot"),
    ],
)
def test_the_message_names_the_flag_or_the_cell(cli, flags, message):
    error = cli.error("auc", cli.save(TABLE), cli.merged(USUAL, flags))
    assert message in error
    assert "`" not in error
    assert "counting from 0" not in error
    assert os.listdir() == ["cohort.csv"]
    assert Path("cohort.csv").read_text() == TABLE


def test_a_fault_in_the_other_sample_is_placed_in_its_own_file(cli):
    cli.save("time,status\n1,0\n-2,1\n", "other.csv")
    flags = f"{USUAL} --horizons 3 --censoring km:other.csv"
    assert "other.csv: line 3, column 'time'" in cli.error("auc", cli.save(TABLE), flags)
    assert "it is an input" in cli.error("auc", "cohort.csv", f"{flags} --report other.csv")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--horizons 1 --censoring imputed-groups:1", "Use --bootstrap N."),
        ("--horizons 1 --negate x", "add --negate COL."),
    ],
)
def test_notes_speak_of_flags(cli, flags, advice):
    assert advice in " ".join(cli.json("auc", cli.save(TABLE), f"{USUAL} {flags}")["notes"])


def test_ctrl_c(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("tdauc.auc", interrupt)
    assert cli.run("auc", cli.save(TABLE), f"{USUAL} --horizons 3") == (130, "", "tdauc: interrupted.\n")


def test_the_version(capsys, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", {"tdauc": "1.2.3"}.get)
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == "tdauc 1.2.3\n"


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "tdauc", "demo"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_without_utf_8_or_matplotlib(cli):
    script = f"""
import sys
sys.modules["matplotlib"] = None
from tdauc.cli import main
assert main(["demo"]) == 0
sys.exit(main("auc {cli.save(TABLE)} {USUAL} --horizons 3 --report a.html".split()))
"""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, env=environment, encoding="cp1252"
    )
    assert "by tau" in done.stdout
    assert "age - mspike" in done.stdout
    assert done.returncode == 2
    assert done.stderr.startswith("tdauc: Pictures need matplotlib. Run pip install")


@pytest.mark.parametrize("text", ["`cause`", "`exact=True`", "{name}", "a}{", "negate it."])
def test_a_users_own_text_is_never_reworded(cli, text):
    file = cli.save(f"time,status,x,{text}\n1,{text},9,1\n2,0,3,1\n3,{text},5,-1\n4,0,7,1\n")
    usual = f"{USUAL} --horizons 3"
    assert f"column {text!r}: -1 is" in cli.error("auc", file, f"{usual} --sample-weight '{text}'")
    assert f"'x', {text!r}." in cli.error("auc", file, f"{usual} --sample-weight absent")
    assert repr(text) in cli.error("auc", file, f"{usual} --cause other")
    assert f"[{text}] Attention" in cli.text("auc", file, f"{usual} --score '{text}'")


def test_help_loads_no_message():
    code = (
        "import atexit; from tdauc import cli, messages; "
        "atexit.register(lambda: print('loaded', messages.catalogue.cache_info().currsize)); "
        "cli.main(['auc', '--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split()[-2:] == [b"loaded", b"0"]


def test_a_cross_check_spells_flags_in_our_words_but_not_in_the_functions_own(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    source = (
        "import tdauc\n"
        "def refuses(outcome, score): raise ValueError('give `seed`')\n"
        "def rounds(outcome, score): return round(tdauc.binary_auc(outcome, score).estimate, 7)\n"
    )
    file, flags = cli.save(source, "theirs.py"), "--target binary --examples 0 --largest 0"
    assert "give `seed`" in cli.run("crosscheck", f"{file}:refuses", flags)[1]
    assert "--float32" in cli.run("crosscheck", f"{file}:rounds", flags)[1]
