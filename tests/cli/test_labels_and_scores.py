"""What each label means, and which columns make each score. Every remedy that a message names is followed."""

import csv
from fractions import Fraction

import pytest

from tdauc.cli import main

# The cohort of test_auc.py, whose AUC at 4.5 is 12/17, in words. Its x is ten times the risk.
WORDED = (
    "t,state,x,alive\n1,Dead,9,.1\n2,Lost,3,.7\n3,Dead,5,.5\n4,Dead,7,.3\n"
    "5,Alive,5,.5\n6,Dead,2,.8\n7,Alive,8,.2\n"
)
OUTCOME = "--time t --status state"
BOTH = f"{OUTCOME} --censored Alive --censored lost"


def test_several_labels_mean_censored_and_every_output_says_so(cli):
    file, flags = cli.save(WORDED), f"{BOTH} --score x --horizons 4.5"
    got = cli.json("auc", file, flags)
    assert got["rows"][0]["auc"] == pytest.approx(12 / 17)
    assert (got["estimand"]["censored"], got["estimand"]["cause"]) == (["Alive", "Lost"], "Dead")
    assert "'Alive', 'Lost' as censored; 'Dead' as the event" in cli.text("auc", file, flags)
    (row,) = csv.DictReader(cli.text("auc", file, f"{flags} --csv").splitlines())
    assert [row[f"read_as_{role}"] for role in ("event", "censored", "competing")] == [
        "Dead",
        "Alive; Lost",
        "",
    ]


def test_crosscheck_reads_labels_alike(cli, capsys):
    flags = f"{BOTH} --score x --horizons 4.5 --value {12 / 17:.6f}"
    assert main(["crosscheck", "--data", cli.save(WORDED), *flags.split()]) == 0
    assert "'Alive', 'Lost' as censored" in capsys.readouterr().out


def test_a_placeholder_competes_only_once_it_is_listed(cli):
    file = cli.save(WORDED.replace("Lost", "unknown"))
    flags = f"{OUTCOME} --censored alive --cause dead --controls non-case --score x --horizons 4.5"
    assert "--competing" in cli.error("auc", file, flags)
    # Nobody is censored by 4.5. The cases 9, 5 and 7 beat 4, 2½ and 3 of the controls 3, 5, 2 and 8.
    assert cli.column("auc", file, f"{flags} --competing UNKNOWN") == pytest.approx([9.5 / 12])
    assert cli.column("auc", file, f"{flags} --censored unknown") == pytest.approx([12 / 17])


def test_histories_take_several_labels_for_no_move(cli):
    rows = "a,0,1,well,ill,5\nb,0,2,well,?,9\nc,0,9,well,lost,1\nd,0,9,well,stable,2\n"
    file = cli.save("id,start,stop,from,to,x\n" + rows)
    flags = "--source well --target ill --rule next --score x --horizons 5 --controls non-case"
    flags += " --censored lost --censored stable"
    assert "--competing" in cli.error("transition", file, flags)
    out = cli.text("transition", file, f"{flags} --competing ? --csv")
    (row,) = csv.DictReader(out.splitlines())
    assert float(row["auc"]) == pytest.approx(2 / 3)
    assert [row[f"read_as_{role}"] for role in ("event", "censored", "competing")] == [
        "ill",
        "lost; stable",
        "?",
    ]


def test_survival_probabilities(cli):
    file, flags = cli.save(WORDED), f"{BOTH} --survival alive --horizons 4.5 --exact"
    (row,) = cli.json("auc", file, flags)["rows"]
    assert (row["score"], row["exact"]) == ("1 − alive", "12/17")
    squares = Fraction(1, 100) + Fraction(6, 5) * Fraction(25 + 9 + 25 + 4 + 64, 100)
    assert cli.column("auc", file, f"{flags} --measure brier", "exact") == [str(squares / 7)]
    assert "line 2, column 'x': a survival" in cli.error("auc", file, f"{BOTH} --survival x --horizons 4.5")
    assert "--survival has reversed it" in cli.error("auc", file, f"{flags} --negate alive")


def test_models_have_names(cli):
    flags = f"{BOTH} --score old=x,x --score new=alive,alive --negate new --horizons 4.5 4.6"
    rows = cli.json("auc", cli.save(WORDED), flags)["rows"]
    assert [row["score"] for row in rows] == ["old", "old", "negated new", "negated new"]
    assert [row["auc"] for row in rows] == pytest.approx([12 / 17] * 4)


def test_a_window_averages_the_incident_auc(cli):
    # The cases at 1, 2 and 3 beat all, half and all of those who outlast them.
    file = cli.save("t,state,x\n1,1,9\n2,1,3\n3,1,7\n4,0,2\n")
    flags = f"{OUTCOME} --score x --horizons 2 --window 2 --exact"
    assert cli.column("auc", file, f"{flags} --measure incident", "exact") == ["5/6"]
    assert "--window: goes with --measure incident" in cli.error("auc", file, flags)


def test_risks_that_run_the_wrong_way_point_to_survival(cli):
    rows = "".join(f"{t},{t % 5 > 0},{t / 50},{t / 100},{1 - t / 50}\n" for t in range(1, 41))
    file, flags = cli.save("t,state,s10,s20,risk\n" + rows), f"{OUTCOME} --measure brier --horizons 10"
    assert "with --survival" in " ".join(cli.json("auc", file, f"{flags} --score s10")["notes"])
    assert "with --survival" in cli.error("auc", file, f"{flags} 20 --score s10,s20")
    assert "--score COL1,COL2" in cli.error("auc", file, f"{flags} 20 --score risk")
    first, _ = cli.column("auc", file, f"{flags} 20 --survival s10,s20", "brier")
    assert [first] == pytest.approx(cli.column("auc", file, f"{flags} --score risk", "brier"))


@pytest.mark.parametrize("scores", ["--score 4.5,1", "--score m=4.5,1 --negate m", "--survival 4.5,1"])
def test_columns_named_for_times_meet_their_own_horizons(cli, scores):
    file = cli.save("t,state,4.5,1\n1,1,.1,.9\n5,0,.5,.5\n")
    expected = [1, 0] if scores == "--score 4.5,1" else [0, 1]
    assert cli.column("auc", file, f"{OUTCOME} {scores} --horizons 1 4.5") == expected
    assert "no columns for horizon 2" in cli.error("auc", file, f"{OUTCOME} {scores} --horizons 1 2")


def test_a_negated_column_keeps_its_other_uses(cli):
    assert cli.column("auc", cli.save(WORDED), f"{BOTH} --score t --negate t --horizons 4.5") == [1]
