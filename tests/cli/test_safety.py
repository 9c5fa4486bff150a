"""The command harms no file, and no file can steer the terminal through it."""

import gzip
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

TABLE, FLAGS = "t,d,x\n1,1,2\n2,1,0\n3,0,1\n", "--time t --status d --score x --horizons 2"


@pytest.mark.parametrize(
    ("flag", "name", "message"),
    [
        ("--report", "other.csv", "must end in one of .html"),
        ("--report", "other.html", "nothing in it shows that tdauc wrote it"),
        ("--plot", "other.png", "nothing in it shows that tdauc wrote it"),
    ],
)
def test_another_s_file_is_never_replaced(cli, flag, name, message):
    cli.save("precious", name)
    assert message in cli.error("auc", cli.save(TABLE), f"{FLAGS} {flag} {name}")
    assert Path(name).read_text() == "precious"


@pytest.mark.parametrize("name", ["a.html", "a.png", "a.svgz"])
def test_our_own_file_is_replaced_and_stays_valid(cli, name):
    flags = f"{FLAGS} {'--report' if name == 'a.html' else '--plot'} {name}"
    cli.text("auc", cli.save(TABLE), flags)
    before = Path(name).read_bytes()
    cli.text("auc", "cohort.csv", f"{flags} --unit years")
    assert Path(name).read_bytes() != before
    if name == "a.png":
        assert Image.open(name).convert("L").getextrema() == (0, 255)
    if name == "a.svgz":
        assert ElementTree.fromstring(gzip.decompress(Path(name).read_bytes())).tag.endswith("svg")


@pytest.mark.parametrize(
    "more", ["--censored no", "--censored no --csv", "--censored absent", "--status absent"]
)
def test_control_characters_are_escaped(cli, more):
    file = cli.save("t,d,x,\x1b[2J\n1,\x1b]0;dead\x9b\u202e,2,0\n3,no,1,0\n" + "4,no,1,a long note\n" * 20)
    _, out, err = cli.run("auc", file, cli.merged(FLAGS, more))
    assert "\\x1b" in out + err
    assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize("output", ["--plot a.png", "--plot a.svg", "--report a.html"])
def test_japanese_names_give_no_font_warnings(cli, output):
    file = cli.save(TABLE.replace("x", "年齢"))
    with warnings.catch_warnings(record=True, action="always") as caught:
        cli.text("auc", file, f"--time t --status d --score 年齢 t --horizons 2 {output}")
    assert [warning.message for warning in caught] == []


def test_exact_refuses_a_large_file_before_it_reads_a_number(cli):
    file = cli.save("t,d,x\n" + "1,1,bad1\n" * 5001)
    assert "5,001 rows. Leave out --exact" in cli.error("auc", file, f"{FLAGS} --exact")
