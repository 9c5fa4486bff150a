import csv
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tdauc import datasets
from tdauc.errors import InputError


@pytest.mark.parametrize(
    ("name", "rows"), [("mgus2", 1373), ("mgus2_histories", 1373 + 115), ("pbc", 312), ("pbcseq", 1945)]
)
def test_every_column_is_whole_and_documented(name, rows):
    load = getattr(datasets, name)
    columns = load()
    assert list(columns) == datasets.path(name).read_text().splitlines()[0].split(",")
    for column, values in columns.items():
        assert values.shape == (rows,)
        assert f"`{column}`" in load.__doc__
        assert column in ("from", "to") or np.isfinite(values).all()


def test_status_counts_are_those_of_r():
    assert np.bincount(datasets.mgus2()["status"]).tolist() == [404, 115, 854]
    assert np.bincount(datasets.pbc()["status"]).tolist() == [168, 19, 125]


def test_the_first_move_of_each_history_is_the_row_of_mgus2():
    histories, cohort = datasets.mgus2_histories(), datasets.mgus2()
    first = histories["from"] == "mgus"
    assert_array_equal(histories["stop"][first], cohort["time"])
    assert_array_equal(histories["to"][first], np.array(["", "pcm", "death"])[cohort["status"]])
    for column in ("age", "mspike", "male"):
        assert_array_equal(histories[column][first], cohort[column])


def test_each_progression_is_followed_by_a_stay_in_pcm():
    histories = datasets.mgus2_histories()
    (later,) = np.nonzero(histories["from"] == "pcm")
    assert_array_equal(later - 1, np.flatnonzero(histories["to"] == "pcm"))
    assert_array_equal(histories["id"][later], histories["id"][later - 1])
    assert_array_equal(histories["start"][later], histories["stop"][later - 1])
    assert histories["to"][histories["start"] == histories["stop"]].tolist() == ["death"] * 9


def test_risk_follows_its_documented_formula():
    cohort = datasets.pbc()
    assert_allclose(cohort["risk"], 1 - np.exp(-np.exp(cohort["mayo"] - 6.432)), atol=1e-4)


def test_the_visits_give_the_landmark_cohort():
    visits = datasets.pbcseq()
    last_visit = {visits["id"][row]: row for row in np.flatnonzero(visits["day"] <= 730)}
    with (Path(__file__).parent / "data" / "pbcseq_landmark.csv").open() as file:
        patients = list(csv.DictReader(file))
    for ours, theirs in [("bili", "bili_last"), ("time", "time"), ("status", "status")]:
        assert_array_equal(visits[ours][list(last_visit.values())], [float(p[theirs]) for p in patients])


def test_an_unknown_name_lists_the_cohorts():
    with pytest.raises(InputError, match="mgus2, mgus2_histories, pbc, pbcseq"):
        datasets.path("lung")
