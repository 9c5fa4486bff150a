"""Made-up files in the forms that public ones take. Each message leads to the right value."""

from pathlib import Path

import pandas as pd
import pytest

import tdauc

CASES = Path(__file__).parent / "cases"
# Of the six subjects, the cases at 10 months are aged 71 and 66, and all the controls are younger.
SIX = "--score age --horizons 10"


def in_python(frame, time, event, horizon):
    return pytest.approx([tdauc.auc(time, event, frame["age"], horizon).estimate])


def test_two_time_columns(cli):
    file = CASES / "two_time_columns.csv"
    flags = "--time days_to_death --status state --censored alive --score age --horizons 400"
    for more in "", "--drop-missing":
        message = cli.error("auc", file, f"{flags} {more}")
        assert "--censored-time COL" in message
        assert "--drop-missing" not in message
    frame = pd.read_csv(file)
    got = cli.column("auc", file, f"{flags} --censored-time days_to_last_visit")
    assert got == in_python(
        frame, frame.days_to_death.fillna(frame.days_to_last_visit), frame.state == "dead", 400
    )
    assert round(got[0], 4) == 0.7899


@pytest.mark.parametrize("engine", ["", "--exact"])
def test_each_row_needs_only_its_own_time(cli, engine):
    file = cli.save("death,last,state,x\n1,9,dead,2\nalive,3,alive,1\n'--,'--,alive,5\n")
    flags = f"--time death --censored-time last --status state --score x --horizons 2 {engine}"
    assert "line 4, column 'last': the value is missing" in cli.error(
        "auc", file, f"{flags} --censored alive"
    )
    assert cli.column("auc", file, f"{flags} --censored alive --drop-missing") == [1]
    assert "Check --censored" in cli.error("auc", file, flags)


def test_dropping_rows_says_whose_they_were_and_never_removes_an_outcome(cli):
    def cohort(gaps):
        rows = (f"{t},{t % 2},{'' if t % 2 and t < 2 * gaps else t % 7}\n" for t in range(1, 41))
        return cli.save("t,d,x\n" + "".join(rows))

    flags = "--time t --status d --score x --horizons 35 --drop-missing"
    assert "(4 of 20 with status 1)" in " ".join(cli.text("auc", cohort(4), flags).split())
    assert "9 of the 20 rows with status 1" in cli.error("auc", cohort(9), flags)


def test_two_labels_for_the_living(cli):
    flags = "--time days --status state --censored Alive --censored Lost --score age --horizons 400"
    assert round(cli.column("auc", CASES / "two_alive_labels.csv", flags)[0], 4) == 0.7899


def test_a_status_named_for_censoring(cli):
    file, flags = CASES / "censored_flag.csv", "--time months --status censorship --score age --horizons 13"
    assert "--censored 1 or --censored 0" in cli.error("auc", file, flags)
    frame = pd.read_csv(file)
    for code in 0, 1:
        expected = in_python(frame, frame.months, frame.censorship != code, 13)
        assert cli.column("auc", file, f"{flags} --censored {code}") == expected


def test_a_code_labelled_for_censoring(cli):
    file, flags = cli.save("t,d,x\n1,0:Dead,2\n3,1:Alive,1\n"), "--time t --status d --score x --horizons 2"
    assert "say --censored 1" in cli.error("auc", file, flags)
    assert cli.column("auc", file, f"{flags} --censored 1") == [1]


def test_survival_probabilities_as_risks(cli):
    file, flags = (
        CASES / "survival_probability.csv",
        "--time days --status died --measure brier --horizons 400",
    )
    (note,) = cli.json("auc", file, f"{flags} --score p_alive")["notes"]
    assert "the wrong way" in note
    assert "--survival" in note
    frame = pd.read_csv(file)
    expected = tdauc.brier(frame.days, frame.died, 1 - frame.p_alive, 400).estimate
    assert cli.column("auc", file, f"{flags} --survival p_alive", "brier") == pytest.approx([expected])


def test_dashes_are_missing(cli):
    got = cli.json("auc", CASES / "dash_missing.tsv", f"--time months --status died {SIX} --drop-missing")
    assert (got["dropped"], got["rows"][0]["auc"]) == (1, 1)


@pytest.mark.parametrize("more", ["", "--censored living", "--censored 0:LIVING --cause 1:DECEASED"])
def test_coded_labels(cli, more):
    got = cli.json("auc", CASES / "coded_labels.tsv", f"--time months --status state {SIX} {more}")
    assert (got["estimand"]["censored"], got["rows"][0]["auc"]) == ([0], 1)
    assert "0 is 'LIVING'" in got["estimand"]["in_words"]["Codes"]


def test_names_from_a_comment(cli):
    file = CASES / "hash_headers.tsv"
    flags = '--time "#Follow-up (months)" --status Outcome --score "Age at entry" --horizons 10'
    assert "on line 5: 'FU', 'DIED', 'AGE'" in cli.error("auc", file, flags)
    assert cli.column("auc", file, f"--time FU --status DIED {SIX}") == [1]


def test_a_score_in_words(cli):
    flags = "--time months --status died --score group --horizons 10"
    assert "whole column. A score needs an order" in cli.error("auc", CASES / "worded_score.csv", flags)


def test_cases_that_were_not_yet_measured(cli):
    file = CASES / "unmeasured.csv"
    flags = "--id id --time time --status status --measured-at at --score marker --horizons 4"
    assert "all 2 of its cases were left out as unmeasured" in cli.error(
        "landmarks", file, f"{flags} --landmarks 2"
    )
    assert cli.column("landmarks", file, f"{flags} --landmarks 3") == [1]


@pytest.mark.parametrize(("cell", "flag"), [("NA", "NA"), ("", "NA"), ("", "''")])
def test_a_missing_status_may_mean_censored(cli, cell, flag):
    file, flags = cli.save(f"t,d,x\n1,1,2\n3,{cell},1\n"), "--time t --status d --score x --horizons 2"
    assert cli.column("auc", file, f"{flags} --censored {flag}") == [1]


@pytest.mark.parametrize("word", ["refused", "-x", "<5", "it's"])
def test_the_advice_on_an_unknown_word_can_be_pasted(cli, word):
    file = cli.save(f"t,d,x\n1,1,2\n3,0,1\n4,0,{word}\n")
    flags = "--time t --status d --score x --horizons 2 --drop-missing"
    advice = cli.error("auc", file, flags).partition("say ")[2].partition(" if it")[0]
    assert cli.column("auc", file, f"{flags} {advice}") == [1]


def test_r_s_row_names_are_stated(cli):
    file = cli.save("t,d,x\n1,1,1,2\n2,3,0,1\n3,4,0,1\n")
    assert "Row names:" in cli.text("auc", file, "--time t --status d --score x --horizons 2")


@pytest.mark.parametrize("flag", ["--cause 1", "--time t", "--landmark 0", "--controls both", "--decimal ."])
def test_a_flag_with_one_value_is_taken_once(cli, flag):
    flags = f"--status d --score x --horizons 2 {flag} {flag}"
    assert f"{flag.split()[0]}: is given twice" in cli.error("auc", "absent.csv", flags)


def test_a_long_curve_says_where_its_standard_errors_are(cli):
    file = cli.save("t,d,x\n" + "".join(f"{t},{t % 2},{t % 7}\n" for t in range(1, 15_001)))
    flags = "--time t --status d --score x --curve"
    got = cli.json("auc", file, flags)
    assert got["rows"][99]["standard_error"] is None
    assert "--standard-errors" in " ".join(got["notes"])
    assert "--standard-errors" in cli.run("auc", file, f"{flags} --csv")[2]
