"""Rows that are incomplete, or no subject at all."""

import math

import pytest

from tdauc import InputError
from tests.files.shorthand import read_table

SIX = "id,time,x\n" + "".join(f"{k},{k},{k / 2}\n" for k in range(1, 7))


@pytest.mark.parametrize("exact", [False, True])
def test_a_row_of_totals_is_refused(saved, exact):
    with pytest.raises(InputError, match="line 8 holds the totals of the columns"):
        read_table(saved(SIX + "Summe,21,10.5\n"), ["time", "x"], exact=exact)


STATUSES = "time,status\n" + "".join(f"{k},{int(k < 3)}\n" for k in range(1, 7))


@pytest.mark.parametrize("mean", ["0.333333333", "0.33", "0.3"])
def test_a_row_of_means_is_refused(saved, mean):
    with pytest.raises(InputError, match="line 8 holds the mean of column 'status'"):
        read_table(saved(f"{STATUSES}3.5,{mean}\n"), ["time"], ["status"])


@pytest.mark.parametrize("code", [0, 1.5])
def test_a_last_subject_may_have_the_mean_time(saved, code):
    assert read_table(saved(f"{STATUSES}3.5,{code}\n"), ["time"], ["status"]).columns["status"][-1] == code


def test_one_column_may_add_up_by_chance(saved):
    assert read_table(saved(SIX + "7,21,3\n"), ["time", "x"]).columns["time"][-1] == 21


@pytest.mark.parametrize("exact", [False, True])
def test_a_sparse_column_keeps_its_gaps_and_its_digits(saved, exact):
    file = saved(f"time,x\n1,NA\n2,{2**53 + 1}\n")
    gap, large = read_table(file, ["time"], sparse=["x"], exact=exact, drop_missing=True).columns["x"]
    assert (math.isnan(gap), large) == (True, 2**53 + 1)


def test_a_subject_s_rows_are_dropped_together(saved):
    file = saved("id,time\na,1\nb,2\na,\nc,3\n")
    table = read_table(file, ["time"], ids=["id"], together="id", drop_missing=True)
    assert (table.columns["id"].tolist(), table.dropped) == (["b", "c"], 2)


TWELVE = "id,time,x\n" + "".join(f"p{k},{k},{(5 * k + 3) % 13}\n" for k in range(1, 13))


@pytest.mark.parametrize(
    ("footer", "message"),
    [
        ("Min,1,0\nMax,12,12\n", "line 15 is labelled 'Max'"),
        ("Median:,6.5,6.5\n", "line 14 is labelled 'Median:'"),
        ("Kleinste,1,0\nGrößte,12,12\n", "line 14 holds the least value"),
        (",12,12\n", "line 14 holds the greatest value"),
    ],
)
def test_other_summaries_are_refused(saved, footer, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(TWELVE + footer), ["time", "x"])


def test_a_subject_who_looks_like_a_summary_can_be_moved_to_the_top(saved):
    assert len(read_table(saved(TWELVE.replace("p1,", "Max,12,12\np1,")), ["time", "x"]).lines) == 13


def test_a_summary_s_word_may_be_an_ordinary_value(saved):
    assert len(read_table(saved("t,resection\n1,total\n2,partial\n3,total\n"), ["t"]).lines) == 3


@pytest.mark.parametrize("role", ["numbers", "labels"])
def test_a_study_s_own_codes_for_a_gap(saved, role):
    file = saved("t,x\n1,-99\n2,-99.0\n3,refused\n4,7.5\n")
    options = {role: ["x"], "missing": ["-99", "refused"], "drop_missing": True}
    assert read_table(file, **options).columns["x"].tolist() == [7.5]


@pytest.mark.parametrize("separator", ",\t")
def test_decimal_commas_in_another_column_make_4_500_ambiguous(saved, separator):
    with pytest.raises(InputError, match=r"'4\.500' is ambiguous"):
        read_table(saved('t,bmi\n4.500,"22,5"\n'.replace(",", separator, 2)), ["t"])
