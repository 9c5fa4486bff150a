import csv
import io
from pathlib import Path

import numpy as np
import pytest

import tdauc
from tests.test_validate import HORIZONS, MODELS, STATUS, TIME

USUAL = "--time t --status d --cause 1 --horizons 3 1"
BOTH = f"{USUAL} --survival old=s3,s1 --risk new=n3,n1"


@pytest.fixture
def file(cli):
    columns = np.column_stack([TIME, STATUS, 1 - MODELS["old"], MODELS["new"]]).round(4)
    return cli.save("t,d,s3,s1,n3,n1\n" + "\n".join(",".join(f"{v:g}" for v in row) for row in columns))


def test_the_command_gives_the_functions_numbers_with_the_first_model_as_reference(cli, file):
    given = cli.json(
        "validate", file, f"{BOTH} --thresholds 0.25 --knots 4 --controls event-free --landmark 0.2"
    )
    options = {"thresholds": 0.25, "knots": 4, "controls": "event-free", "landmark": 0.2}
    expected = tdauc.validate(TIME, STATUS, MODELS, HORIZONS, cause=1, **options).to_dict()
    for section in "rows", "contrasts":
        assert given[section] == [pytest.approx(row, abs=1e-8) for row in expected[section]]
    assert {row["reference"] for row in given["contrasts"]} == {"old"}


def test_one_csv_table_and_a_report(cli, file):
    flags = f"{BOTH} --csv --report out.html --figure-at 1 --unit years"
    rows = list(csv.DictReader(io.StringIO(cli.text("validate", file, flags))))
    (row,) = (r for r in rows if (r["kind"], r["measure"], float(r["horizon"])) == ("contrast", "brier", 1))
    old, new = (tdauc.brier(TIME, STATUS, risks[:, 1], 1, cause=1).estimate for risks in MODELS.values())
    assert float(row["estimate"]) == pytest.approx(new - old)
    page = Path("out.html").read_text()
    assert ("ROC curves at 1 year." in page, "ROC curves at 3 years." in page) == (True, False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "--risk: is needed, or --survival"),
        ("--risk n3", "as in --risk COL1,COL2"),
        ("--risk s3,s1", "--survival in place of --risk"),
        ("--risk n3,n1 --risk bad=t,t", "cohort.csv: line "),
        ("--survival t,t", "Divide percentages by 100.\n"),
        ("--risk n3,n1 --thresholds 10", "--thresholds: 10 is not a risk"),
        ("--risk n3,n1 --figure-at 1", "--report: is needed"),
        ("--risk n3,n1 --report a.html --figure-at 2", "--figure-at: must be one of"),
    ],
)
def test_errors_speak_of_this_commands_flags(cli, file, flags, message):
    assert message in cli.error("validate", file, f"{USUAL} {flags}")
