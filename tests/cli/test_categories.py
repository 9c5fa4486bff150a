"""A category is a category in every file format, and a column of numbers never becomes one by accident."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

import tdauc

RNG = np.random.default_rng(0)
COHORT = pd.DataFrame(
    {
        "t": RNG.integers(1, 10, 60),
        "e": RNG.choice(["Alive", "Dead"], 60),
        "x": RNG.normal(size=60).round(2),
        "site": RNG.choice(["Leiden", "Mayo", "Oslo"], 60),
    }
)
CODES = COHORT["site"].map({"Leiden": 1, "Mayo": 2, "Oslo": 3})
FLAGS = "--time t --status e --censored alive --score x --horizons 5 --censoring cox:site"
EXPECTED = tdauc.auc("t", "e", "x", 5, data=COHORT, censored="Alive", censoring=tdauc.Cox("site")).estimate


def test_every_way_to_mark_a_category(cli):
    COHORT.astype({"site": "category", "e": "category"}).to_stata("c.dta", write_index=False)
    COHORT.assign(site=CODES.astype(str).astype("category")).to_parquet("c.parquet")
    COHORT.assign(site=CODES).to_csv("c.csv", index=False)
    for file, more in ("c.dta", ""), ("c.dta", "--exact"), ("c.parquet", ""), ("c.csv", "--categorical site"):
        assert cli.column("auc", file, f"{FLAGS} {more}") == pytest.approx([EXPECTED], abs=1e-9)
    assert cli.column("auc", "c.csv", FLAGS) != pytest.approx([EXPECTED], abs=1e-6)


def test_a_stray_word_among_codes_is_refused(cli):
    COHORT.assign(site=CODES.astype(object).mask(COHORT.index == 3, "?")).to_csv("c.csv", index=False)
    message = cli.error("auc", "c.csv", FLAGS)
    assert "line 5, column 'site': '?' is text" in message
    assert "--categorical site" in message


def test_stata_states_go_by_their_labels(cli):
    rows = [(1, 0, 1, "well", "ill", 9), (1, 1, 2, "ill", "dead", 9), (2, 0, 9, "well", None, 1)]
    frame = pd.DataFrame(rows, columns=["id", "start", "stop", "was", "to", "x"])
    frame.astype({"was": "category", "to": "category"}).to_stata("h.dta", write_index=False)
    flags = "--from was --source well --target dead --rule reach --score x --horizons 5"
    assert cli.column("transition", "h.dta", flags) == [1]


def test_a_zero_among_the_states_must_be_explained(cli):
    file = cli.save("id,start,stop,from,to,x\na,0,1,1,2,5\nb,0,2,1,0,9\nc,0,9,1,0,1\n")
    flags = "--source 1 --target 2 --rule next --score x --horizons 5 --controls non-case"
    assert "with --censored, or pass --censored none" in cli.error("transition", file, flags)
    assert cli.column("transition", file, f"{flags} --censored 0") == [1]
    assert cli.column("transition", file, f"{flags} --censored none") == [0.5]


def test_the_missing_column_of_a_layout_is_named(cli):
    file = cli.save("id,tstart,tstop,event,x\na,0,1,ill,5\n")
    flags = "--source well --target ill --rule next --score x --horizons 5"
    assert "no column 'istate'" in cli.error("transition", file, flags)


def test_a_stata_category_in_single_precision_with_a_gap(cli):
    gappy = pd.concat([COHORT.assign(site=CODES), COHORT[:1].assign(site=np.nan)]).astype({"site": "float32"})
    gappy.to_stata("c.dta", write_index=False, value_labels={"site": {1: "Leiden", 2: "Mayo", 3: "Oslo"}})
    assert cli.column("auc", "c.dta", f"{FLAGS} --drop-missing") == pytest.approx([EXPECTED], abs=1e-9)


def test_an_spss_category(cli):
    labels = {"site": {1: "Leiden", 2: "Mayo", 3: "Oslo"}}
    pyreadstat.write_sav(COHORT.assign(site=CODES), "c.sav", variable_value_labels=labels)
    assert cli.column("auc", "c.sav", FLAGS) == pytest.approx([EXPECTED], abs=1e-9)


@pytest.mark.parametrize("marked_by", ["arrow", "pandas"])
def test_an_integer_parquet_category(cli, marked_by):
    table = pa.Table.from_pandas(COHORT.assign(site=CODES.astype("category")))
    plain = pa.Table.from_pandas(COHORT.assign(site=CODES)).replace_schema_metadata(table.schema.metadata)
    pq.write_table(table.replace_schema_metadata() if marked_by == "arrow" else plain, "c.parquet")
    assert cli.column("auc", "c.parquet", FLAGS) == pytest.approx([EXPECTED], abs=1e-9)
