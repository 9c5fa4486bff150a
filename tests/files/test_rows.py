"""Rows that are incomplete, or no subject at all."""

import math

import pytest

from tdauc import InputError
from tdauc.files import read_table

SIX = "id,time,x\n" + "".join(f"{k},{k},{k / 2}\n" for k in range(1, 7))


@pytest.mark.parametrize("exact", [False, True])
def test_a_row_of_totals_is_refused(saved, exact):
    with pytest.raises(InputError, match="line 8 holds the totals of columns 'time', 'x'"):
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
    with pytest.raises(InputError, match="line 2, column 'x': the value is missing"):
        read_table(file, ["time"], sparse=["x"], either=["x"], exact=exact)


def test_a_subject_s_rows_are_dropped_together(saved):
    file = saved("id,time\na,1\nb,2\na,\nc,3\n")
    table = read_table(file, ["time"], ids=["id"], together="id", drop_missing=True)
    assert (table.columns["id"].tolist(), table.dropped, table.subjects_dropped) == (["b", "c"], [2, 4], 1)
