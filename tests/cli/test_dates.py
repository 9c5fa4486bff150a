"""Dates and durations give the times that they stand for."""

from datetime import date, timedelta

import pandas as pd
import pytest

# The cohort of test_auc.py, whose AUC at 4.5 days is 12/17.
SEVEN = list(zip(range(1, 8), [1, 0, 1, 1, 0, 1, 0], [9, 3, 5, 7, 5, 2, 8], strict=True))
FLAGS = "--time end --status d --score x --horizons 4.5"
DATED = f"{FLAGS} --start-date start"


def dated(form, first=date(2020, 2, 25)):
    rows = (f'"{first:{form}}","{first + timedelta(t):{form}}",{d},{x}\n' for t, d, x in SEVEN)
    return "start,end,d,x\n" + "".join(rows)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT08:00:00Z",
        "%Y%m%d",
        "%d/%m/%Y",
        "%m/%d/%Y 00:00",
        "%d.%m.%Y",
        "%d%b%Y",
        "%B %d, %Y",
    ],
)
def test_dates(cli, form):
    got = cli.json("auc", cli.save(dated(form)), f"{DATED} --exact")
    assert (got["rows"][0]["exact"], got["estimand"]["in_words"]["Time unit"]) == ("12/17", "days")


def test_the_remedies_for_dates(cli):
    file = cli.save(dated("%d/%m/%Y", date(2020, 2, 1)))
    assert "--start-date COL" in cli.error("auc", file, FLAGS)
    assert "--date-format %d/%m/%Y or --date-format %m/%d/%Y" in cli.error("auc", file, DATED)
    assert cli.column("auc", file, f"{DATED} --date-format %d/%m/%Y") == pytest.approx([12 / 17])
    file = cli.save(dated("%d/%m/%y"))
    assert "--date-format" in cli.error("auc", file, DATED)
    assert cli.column("auc", file, f"{DATED} --date-format %d/%m/%y") == pytest.approx([12 / 17])


def test_dates_that_contradict_each_other(cli):
    file = cli.save("start,end,d,x\n13/01/2020,14/01/2020,1,1\n13/01/2020,01/20/2020,0,0\n")
    assert "line 3, column 'end': '01/20/2020' is not a date like the others" in cli.error("auc", file, DATED)


@pytest.mark.parametrize(("unit", "horizon"), [("weeks", "3/7"), ("years", "12/1461"), ("hours", "72")])
def test_an_event_at_the_horizon_is_a_case_in_any_unit(cli, unit, horizon):
    flags = cli.merged(DATED, f"--unit {unit} --horizons {horizon}")
    assert cli.column("auc", cli.save(dated("%F")), flags, "cases") == [2]


def test_stored_dates_and_durations(cli):
    frame = pd.DataFrame(SEVEN, columns=["t", "d", "x"]).assign(start=pd.Timestamp("2020-02-25"))
    frame = frame.assign(lasted=pd.to_timedelta(frame.t, unit="D"), end=lambda f: f.start + f.lasted)
    frame.to_parquet("c.parquet")
    frame.to_excel("c.xlsx")
    frame.to_csv("c.csv")
    frame.drop(columns="lasted").rename(columns={"end": "END"}).to_stata("c.dta")
    for file in "c.parquet", "c.xlsx", "c.csv", "c.dta":
        assert cli.column("auc", file, DATED) == pytest.approx([12 / 17])
    for file in "c.parquet", "c.csv":
        assert cli.column("auc", file, FLAGS.replace("end", "lasted")) == pytest.approx([12 / 17])


def test_durations_in_another_unit_need_the_horizons_unit(cli):
    file = cli.save("end,d,x\n" + "".join(f"{t} months,{d},{x}\n" for t, d, x in SEVEN))
    assert "--unit months" in cli.error("auc", file, FLAGS)
    assert cli.column("auc", file, f"{FLAGS} --unit months --exact", "exact") == ["12/17"]
    assert "--unit must be" in cli.error("auc", file, f"{FLAGS} --unit cycles")


def test_visits_by_date_count_from_each_subject_s_start(cli):
    cli.save("id,on,x\nb,2021-01-01,5\nb,2021-01-04,9\na,2020-01-03,7\n", "visits.csv")
    file = cli.save("id,start,end,d\nb,2021-01-01,2021-02-01,0\na,2020-01-01,2020-01-05,1\n")
    flags = f"{DATED} --measurements visits.csv --measured-at on --landmarks 2 3"
    assert cli.column("landmarks", file, flags) == [1, 0]


def test_histories_by_date(cli):
    rows = "a,2020-01-01,2020-01-01,2020-01-03,well,ill,2\nb,2021-01-01,2021-01-01,2021-01-09,well,,1\n"
    flags = "--start-date entry --source well --target ill --rule next --score x --horizons 5"
    assert cli.column("transition", cli.save("id,entry,start,stop,from,to,x\n" + rows), flags) == [1]
