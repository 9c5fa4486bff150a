import csv
import json
from pathlib import Path

import pandas as pd
import pytest

import tdauc
from tdauc import cli, datasets

DATA = Path(__file__).parents[1] / "data"
HISTORIES = """id,start,stop,from,to,score
a,0,1,well,ill,8
a,1,3,ill,dead,
b,0,2,well,dead,6
c,0,2,well,ill,3
c,2,9,ill,,
d,0,3,well,,5
e,0,4,well,ill,7
e,4,7,ill,dead,
f,0,8,well,,2
g,0,6,well,dead,4
h,0,1,well,ill,1
h,1,2,ill,,
"""
# d is censored at 3 with e, f and g at risk, so e, f and g weigh 4/3. Of the controls' 11/3, the cases
# a, c, h and e beat 11/3, 4/3, 0 and 11/3: (5 + 44/9) / (13/3 · 11/3).
NEXT, BY_HAND = "--rule next --controls non-case --score score --horizons 5 --exact", ["89/143"]
WELL_TO_ILL = f"--source well --target ill {NEXT}"


def test_every_layout_gives_the_same_answer(cli):
    renamed = HISTORIES.replace("id,start,stop,from,to", "who,a,b,was,is").replace(",,", ",lost,")
    for file, flags in [
        (cli.save(HISTORIES), WELL_TO_ILL),
        (
            cli.save(renamed, "renamed.csv"),
            f"{WELL_TO_ILL} --id who --start a --stop b --from was --to is --censored LOST",
        ),
        (DATA / "survival_long.csv", f"--source WELL --target Ill {NEXT}"),
        (DATA / "msdata.csv", f"--source 1 --target 2 {NEXT}"),
    ]:
        assert cli.column("transition", file, flags, "exact") == BY_HAND


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--rule occupy", {"rule": "occupy"}),
        ("--origin 12 --censoring cox:age", {"origin": 12, "censoring": tdauc.Cox(["age"])}),
        (
            "--source pcm --target death --origin entry",
            {"source": "pcm", "target": "death", "origin": "entry"},
        ),
        ("--target death --absorbing pcm death", {"target": "death", "absorbing": ["pcm", "death"]}),
    ],
)
def test_the_options_reach_the_estimator(cli, flags, options):
    histories = tdauc.Histories("id", "start", "stop", "from", "to", data=datasets.mgus2_histories())
    question = {"source": "mgus", "target": "pcm", "rule": "reach", "controls": "non-case"}
    usual = " ".join(f"--{name} {value}" for name, value in question.items())
    got = cli.column(
        "transition",
        datasets.path("mgus2_histories"),
        cli.merged(f"{usual} --score age --horizons 36", flags),
    )
    assert got == pytest.approx([tdauc.transition_auc(histories, "age", 36, **question | options).estimate])


def test_a_missing_value_drops_the_whole_subject_but_an_unused_score_does_not(cli):
    file = cli.save(HISTORIES + "y,0,1,well,ill,0\n y,1,,ill,dead,0\nz,0,1,well,ill,\nz,1,2,ill,dead,0\n")
    assert cli.column("transition", file, f"{WELL_TO_ILL} --drop-missing", "exact") == BY_HAND
    text = cli.text("transition", file, f"{WELL_TO_ILL} --drop-missing")
    assert "4 of 16 rows, for missing values: the whole histories of 2 subjects" in text


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        ("z,0,1,well,ill,1\nz,2,3,ill,,\n", "", "line 15, column 'id': subject 'z' has a gap"),
        ("z,2,1,well,ill,1\n", "", "line 14, column 'stop': 1 is before"),
        (
            "z,0,1,well,ill,\n",
            "",
            "line 14, column 'score': the value is missing. Fill it in, or use --drop-missing",
        ),
        (",0,1,well,ill,1\n", "--drop-missing", "line 14, column 'id': the id is missing"),
        ("z,0,1,well,censored,1\n", "", "add it to --censored"),
        ("", "--censored lost", "--censored: 'lost' does not occur"),
        ("", "--target sick", "--target: 'sick' is not a state"),
        ("", "--target well", "use --rule reach"),
        ("", "--censoring km:cohort.csv", "--censoring: km:FILE needs"),
    ],
)
def test_faults_in_histories(cli, rows, flags, message):
    assert message in cli.error("transition", cli.save(HISTORIES + rows), cli.merged(WELL_TO_ILL, flags))


def test_landmarks_on_pbcseq_match_the_table_of_last_values(cli):
    death = "--time time --status status --cause 2 --controls non-case --horizons 1000 1826"
    expected = cli.column("auc", DATA / "pbcseq_landmark.csv", f"{death} --score bili_last --landmark 730")
    flags = f"{death} --measured-at day --score bili albumin --landmarks 365 730 --integrate"
    got = cli.json("landmarks", datasets.path("pbcseq"), flags)
    ours = [row["auc"] for row in got["rows"] if (row["score"], row["landmark"]) == ("bili", 730)]
    assert ours == pytest.approx(expected)
    assert [row["landmark"] for row in got["contrasts"]] == [365, 365, 730, 730]
    assert got["integrals"][1]["auc"] == pytest.approx(sum(expected) / 2)


VISITS = "id,day,x\n1,0,5\n1,2,0\n2,0,3\n3,2,9\n"
APART = (
    "--time time --status status --measurements visits.csv --measured-at day --score x "
    "--landmarks 1 2 --horizons 3"
)


def test_measurements_in_a_file_of_their_own(cli):
    cli.save(VISITS, "visits.csv")
    file = cli.save("id,time,status\n1,3,1\n2,9,0\n3,9,0\nx4,9,0\n")
    rows = csv.DictReader(cli.text("landmarks", file, f"{APART} --csv").splitlines())
    assert [(float(row["auc"]), int(row["unmeasured"])) for row in rows] == [(1, 2), (0, 1)]


@pytest.mark.parametrize(
    ("visit", "subject", "message"),
    [
        ("7,0,1\n", "", "visits.csv: line 6, column 'id': 7 is not in the cohort"),
        ("2,0,4\n", "", "visits.csv: line 6, column 'x': 4 differs"),
        ("", "2,8,0\n", "cohort.csv: line 5, column 'time': 8 differs"),
    ],
)
def test_faults_in_measurements(cli, visit, subject, message):
    cli.save(VISITS + visit, "visits.csv")
    assert message in cli.error(
        "landmarks", cli.save("id,time,status\n1,3,1\n2,9,0\n3,9,0\n" + subject), APART
    )


def test_one_marker_s_gaps_leave_the_other_s_measurements(cli):
    # At 2 the case's latest a is 9 and b is 5, against the control's 3 and 4. Subject 3 has no b.
    rows = "1,3,1,0,1,5\n1,3,1,1,9,\n2,9,0,0,3,\n2,9,0,0,,4\n3,9,0,0,10,\n"
    file = cli.save("id,time,status,day,a,b\n" + rows)
    flags = "--time time --status status --measured-at day --landmarks 2 --horizons 3 --score a b"
    assert "--drop-missing" in cli.error("landmarks", file, flags)
    got = cli.json("landmarks", file, f"{flags} --drop-missing")
    assert [(row["auc"], row["unmeasured"]) for row in got["rows"]] == [(1, 1), (1, 1)]
    assert got["estimand"]["in_words"]["Not measured"].startswith("1 of 'a', 3 of 'b'")


@pytest.mark.parametrize("apart", [False, True])
def test_a_cox_covariate_has_its_value_at_the_landmark(cli, apart):
    death = "--time time --status status --cause 2 --controls non-case --horizons 1826"
    last = f"{death} --score bili_last --landmark 730 --censoring cox:bili_last"
    expected = cli.column("auc", DATA / "pbcseq_landmark.csv", last)
    file, visits = datasets.path("pbcseq"), pd.read_csv(datasets.path("pbcseq"))
    flags = f"{death} --measured-at day --score bili --landmarks 365 730 --censoring cox:bili"
    if apart:
        visits[["id", "time", "status"]].drop_duplicates().to_csv(file := "cohort.csv")
        visits[["id", "day", "bili"]].sample(frac=1, random_state=0).to_csv("visits.csv")
        flags += " --measurements visits.csv"
    assert cli.column("landmarks", file, flags)[1:] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("measure", ["brier", "concordance"])
def test_another_measure_for_a_set_of_target_states(capsys, tmp_path, measure):
    rows = "a,0,1,well,ill,0.8\nb,0,2,well,dead,0.3\nc,0,3,well,,0.5\nd,0,6,well,,0.1\n"
    (path := tmp_path / "stays.csv").write_text("id,start,stop,from,to,p\n" + rows)
    flags = f"--source well --target ill dead --rule next --score p --horizons 2.5 --measure {measure} --json"
    assert cli.main(["transition", str(path), *flags.split()]) == 0
    # The squared errors are .04, .49, .25 and .01. Of the five ordered pairs, b loses only to c.
    expected = {"brier": 0.79 / 4, "concordance": 4 / 5}[measure]
    assert json.loads(capsys.readouterr().out)["rows"][0][measure] == pytest.approx(expected)
