"""Each flag of `tdauc auc` gives R's value, a value derived by hand, or that of the same call in Python."""

import csv
import io
import json
import shlex
from pathlib import Path

import pytest

import tdauc
from tdauc import datasets
from tdauc.cli import main

R_VALUES = json.loads((Path(__file__).parents[1] / "data/r-values.json").read_text())
PBC, COHORT = datasets.path("pbc"), datasets.pbc()
DEATH = "--time time --status status --cause 2 --controls non-case"
PLAIN = "--time time --status status"
# The censoring at 2 leaves G = 5/6, so at 4.5 the cases weigh 1, 6/5 and 6/5, and the controls are alike.
# They beat 3, 1½ and 2 of the 3 controls: (3 + 9/5 + 12/5) / (3 · 17/5) = 12/17.
SEVEN = "time,status,x\n1,1,9\n2,0,3\n3,1,5\n4,1,7\n5,0,5\n6,1,2\n7,0,8\n"


def in_python(estimator, score, *horizons, **options):
    options = {"data": COHORT, "cause": 2, "controls": "non-case"} | options
    return estimator("time", "status", score, *horizons, **options)


def test_estimates_and_contrasts_are_those_of_r(cli):
    first, second = R_VALUES[:2]
    horizons = " ".join(map(str, first["horizons"]))
    got = cli.json("auc", PBC, f"{DEATH} --score bili --score mayo --horizons {horizons}")
    assert [row["auc"] for row in got["rows"]] == pytest.approx(first["auc"] + second["auc"], abs=1e-10)
    assert [row["score"] for row in got["rows"]] == ["bili"] * 6 + ["mayo"] * 6
    assert {(row["score"], row["reference"]) for row in got["contrasts"]} == {("mayo", "bili")}
    assert [row["difference"] for row in got["contrasts"]] == pytest.approx(second["contrast"]["delta"])
    assert [row["standard_error"] for row in got["contrasts"]] == pytest.approx(
        second["contrast"]["se"], rel=0.01
    )


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--censoring strata:edema", {"censoring": tdauc.KaplanMeier(strata="edema")}),
        ("--censoring cox:age,bili", {"censoring": tdauc.Cox(["age", "bili"])}),
        ("--censoring unweighted", {"censoring": tdauc.Unweighted()}),
        ("--censoring imputed-strata:edema", {"censoring": tdauc.Imputed(strata="edema")}),
        ("--censoring imputed-groups:3", {"censoring": tdauc.Imputed(score_groups=3)}),
        ("--sample-weight albumin", {"sample_weight": "albumin"}),
        ("--truncate-at 1.05", {"truncate_at": 1.05}),
        ("--landmark 365", {"landmark": 365}),
        ("--boundary inclusive", {"boundary": "inclusive"}),
        ("--controls event-free", {"controls": "event-free"}),
    ],
)
def test_each_option_reaches_the_estimator(cli, flags, options):
    expected = in_python(tdauc.auc, "bili", [1434, 1831], **options).estimate.tolist()
    assert expected != in_python(tdauc.auc, "bili", [1434, 1831]).estimate.tolist()
    got = cli.column("auc", PBC, cli.merged(f"{DEATH} --score bili --horizons 1434 1831", flags))
    assert got == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("flags", "estimator", "horizons", "field"),
    [
        ("--measure brier --horizons 1000", tdauc.brier, [[1000]], "brier"),
        ("--measure incident", tdauc.incident_auc, [], "auc"),
        ("--measure concordance --horizons 3000", tdauc.concordance, [[3000]], "concordance"),
        ("--curve", tdauc.auc_curve, [], "auc"),
    ],
)
def test_the_other_measures(cli, flags, estimator, horizons, field):
    expected = in_python(estimator, "risk", *horizons).estimate
    assert cli.column("auc", PBC, f"{DEATH} --score risk {flags}", field) == pytest.approx(expected)


def test_exact_and_explained(cli):
    flags = f"{PLAIN} --score x --horizons 9/2 --exact --explain"
    assert cli.column("auc", cli.save(SEVEN), flags, "exact") == ["12/17"]
    assert "Σ a · Σ b = 17/5 × 18/5" in cli.text("auc", "cohort.csv", flags)


def test_a_negated_score_gives_the_complement(cli):
    flags = f"{PLAIN} --score x --negate x --horizons 4.5 --exact"
    (row,) = cli.json("auc", cli.save(SEVEN), flags)["rows"]
    assert (row["score"], row["exact"]) == ("negated x", "5/17")


@pytest.mark.parametrize("engine", ["", "--exact"])
def test_known_weights_may_be_empty_where_they_are_unused(cli, engine):
    file = cli.save("time,status,x,g,g12\n4,1,.8,.8,\n9,1,.6,.5,\n7,0,.9,NA,\n13,0,.3,,.4\n16,1,.7,,.4\n")
    flags = f"{PLAIN} --score x --horizons 12 --censoring known:g,g12 {engine}"
    assert cli.column("auc", file, flags) == pytest.approx([9 / 13])


def test_strata_of_several_columns_are_their_combinations(cli):
    # Only the case that scores 1 shares both labels with the early censoring, so it weighs 3/2.
    file = cli.save("time,status,x,a,b\n1,0,5,m,1\n2,1,1,m,1\n4,1,5,m,1\n2,1,9,m,2\n2,1,9,f,1\n")
    flags = f"{PLAIN} --score x --horizons 3 --censoring strata:a,b --exact"
    assert cli.column("auc", file, flags, "exact") == ["4/7"]


def test_imputing_from_given_chances(cli):
    # Cases 9 and ½ of 5; controls 7 and ½ of 5: (1 + ½ + ¼ · ½) / (3/2)² = 13/18.
    file = cli.save("time,status,x,p\n1,1,9,\n2,0,5,0.5\n4,0,7,\n")
    assert cli.column(
        "auc", file, f"{PLAIN} --score x --horizons 3 --censoring imputed:p --exact", "exact"
    ) == ["13/18"]


def test_censoring_fitted_on_another_file_whose_labels_differ_in_case(cli):
    # There G = ½ from time 2, so the cases weigh 1, 2 and 2: (3 + 3 + 4) / (3 · 5).
    file = cli.save(SEVEN.replace(",0,", ",alive,").replace(",1,", ",dead,"))
    cli.save("time,status\n2,Alive\n9,Dead\n", "other.csv")
    flags = f"{PLAIN} --censored alive --score x --horizons 4.5 --censoring km:other.csv --exact"
    assert cli.column("auc", file, flags, "exact") == ["2/3"]


def test_a_score_with_a_column_a_horizon(cli):
    got = cli.column("auc", PBC, f"{DEATH} --score bili,mayo --horizons 1000.5 1434")
    assert got == pytest.approx([R_VALUES[0]["auc"][0], R_VALUES[1]["auc"][1]])


def test_a_comma_may_be_part_of_a_name(cli):
    file = cli.save(SEVEN.replace("x", '"risk, new"'))
    assert cli.column("auc", file, f"{PLAIN} --score 'risk, new' --horizons 4.5") == pytest.approx([12 / 17])


def test_both_control_definitions(cli):
    file = cli.save("time,status,x\n1,1,.45\n1,1,.3\n1,2,.4\n1,2,.1\n3,0,.2\n3,0,.15\n")
    got = cli.json("auc", file, f"{PLAIN} --cause 1 --controls both --score x --horizons 2")
    assert {row["control_definition"]: row["auc"] for row in got["rows"]} == {
        "event-free": 1,
        "non-case": 7 / 8,
    }
    assert got["estimand"]["controls"] == "both"
    assert len(cli.column("auc", cli.save(SEVEN), f"{PLAIN} --controls both --score x --horizons 2")) == 1


@pytest.mark.parametrize("status", ["none", "other"])
def test_none_is_no_code_unless_the_file_uses_it(cli, status):
    file = cli.save(f"time,status,x\n1,dead,2\n1,{status},0\n3,dead,1\n")
    got = cli.json(
        "auc", file, f"{PLAIN} --censored none --cause dead --controls non-case --score x --horizons 2"
    )
    assert got["estimand"]["competing"] == ([] if status == "none" else ["other"])


@pytest.mark.parametrize(("words", "shares"), [("", [1, 3, 2]), ("early", [3, 6, 0]), ("1 0 3", [1, 0, 3])])
def test_integrals_on_a_grid(cli, words, shares):
    got = cli.json("auc", PBC, f"{DEATH} --score bili --horizons 1000 2000 4000 --integrate {words}")
    expected = sum(share * row["auc"] for share, row in zip(shares, got["rows"], strict=True)) / sum(shares)
    assert [row["auc"] for row in got["integrals"]] == pytest.approx([expected])


def test_the_integral_of_the_curve_over_a_range(cli):
    # The curve is 1 from time 1, and ½ from time 2.
    file = cli.save("time,status,x\n1,1,9\n2,1,1\n4,1,7\n5,0,5\n")
    got = cli.json("auc", file, f"{PLAIN} --score x --curve --integrate --range 1.5 3 --sensitivity --exact")
    assert [row["weighting"] for row in got["integrals"]] == ["uniform", "early", "late", "events"]
    assert got["integrals"][0]["exact"] == "2/3"


def test_the_bootstrap_is_seeded(cli):
    flags = f"{DEATH} --score bili --horizons 1000 --bootstrap 20 --seed 7 --jobs 1"
    expected = in_python(tdauc.auc, "bili", 1000).bootstrap(20, rng=7).standard_error
    assert cli.column("auc", PBC, flags, "bootstrap_standard_error") == [expected]
    assert f"{expected:.4f}" in cli.text("auc", PBC, flags)


def test_going_on_past_an_undefined_horizon(cli):
    flags = f"{PLAIN} --score x --horizons 7 4.5 --undefined nan --diagnostics --explain"
    undefined, defined = cli.json("auc", cli.save(SEVEN), flags)["rows"]
    assert undefined["auc"] is None
    assert "use --boundary inclusive" in undefined["undefined"]
    assert (defined["auc"], defined["smallest_g"]) == pytest.approx((12 / 17, 5 / 6))


def test_dropped_rows_are_counted_in_every_form_of_output(cli):
    file, flags = cli.save(SEVEN + "3,1,NA\n,0,1\n"), f"{PLAIN} --score x --horizons 4.5 --drop-missing"
    got = cli.json("auc", file, flags)
    assert (got["dropped"], got["rows"][0]["auc"]) == (2, pytest.approx(12 / 17))
    assert "2 of 9 rows" in cli.text("auc", file, flags)
    assert "2 of 9 rows" in cli.run("auc", file, f"{flags} --csv")[2]


def test_those_who_end_by_the_landmark_need_no_score(cli):
    # Past 2 nobody is censored by 4.5: the cases beat 1½ and 2 of the 3 controls.
    file = cli.save(SEVEN.replace("1,1,9", "1,1,"))
    assert cli.column("auc", file, f"{PLAIN} --score x --landmark 2 --horizons 2.5") == pytest.approx(
        [7 / 12]
    )


def test_standard_input_with_a_stated_decimal_mark(cli, monkeypatch):
    text = b"time;status;x\n1,500;1;2\n2,500;0;1\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
    assert cli.column("auc", "-", f"{PLAIN} --score x --horizons 2 --decimal ,") == [1]


def test_a_sheet_of_a_workbook(cli):
    book = pytest.importorskip("openpyxl").Workbook()
    for name, score in ("up", 2), ("down", 0):
        sheet = book.create_sheet(name)
        for row in ("time", "status", "x"), (1, 1, score), (3, 0, 1):
            sheet.append(row)
    book.save("book.xlsx")
    assert "--sheet NAME" in cli.error("auc", "book.xlsx", f"{PLAIN} --score x --horizons 2")
    assert cli.column("auc", "book.xlsx", f"{PLAIN} --score x --horizons 2 --sheet down") == [0]


def test_csv_holds_every_row_and_no_formula(cli):
    file = cli.save("time,status,=1+1,y\n1,1,2,0\n1,1,3,2\n3,0,1,1\n3,0,0,1\n")
    out = cli.text("auc", file, f"{PLAIN} --score =1+1 y --horizons 2 --csv")
    rows = [
        (r["kind"], r["score"], r["reference"], r["auc"], r["difference"])
        for r in csv.DictReader(io.StringIO(out))
    ]
    assert rows == [
        ("estimate", "'=1+1", "", "1.0", ""),
        ("estimate", "y", "", "0.5", ""),
        ("contrast", "y", "'=1+1", "", "-0.5"),
    ]


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_files_are_saved_and_json_stays_pure(cli, name, start):
    flags = f"{PLAIN} --score x --horizons 3 4.5 --plot {name} --figure pairs --figure-at 3"
    assert len(cli.column("auc", cli.save(SEVEN), flags)) == 2
    assert Path(name).read_bytes().startswith(start)


def test_curves_under_both_definitions_may_cover_different_ranges(cli):
    file = cli.save("time,status,x\n1,1,2\n2,2,1\n3,1,3\n")
    flags = f"{PLAIN} --censored none --cause 1 --controls both --score x --curve --plot a.svg --figure roc"
    assert cli.column("auc", file, flags, "horizon") == [1, 2, 1, 2, 3]


def test_the_demo_ends_with_the_command_that_prints_its_tables(capsys):
    assert main(["demo"]) == 0
    demo = capsys.readouterr().out
    _, *words = shlex.split(demo.splitlines()[-1].replace("\\", "/"))
    assert main(words) == 0
    tables = capsys.readouterr().out
    assert tables in demo
    assert tables.count("Censoring:") == 1
    assert "age − mspike" in tables
