"""Each value meets its own subject and its own horizon, or is refused."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tdauc
from tdauc import InputError
from tests.core.twins import DATA, assert_close, both_engines

pytestmark = pytest.mark.filterwarnings("ignore:The inplace keyword")

PBC = pd.read_csv(tdauc.datasets.path("pbc"))
STAYS = pd.read_csv(tdauc.datasets.path("mgus2_histories"))
OUTCOME = PBC.time, PBC.death
RISKS = pd.DataFrame({365: PBC.risk / 5, 1000: PBC.risk**2 / 4 + PBC.risk / 2, 1826: PBC.risk})


def histories(rows):
    return tdauc.Histories("id", "start", "stop", "from", "to", data=rows)


def progression(paths, score="mspike", **options):
    question = {"source": "mgus", "target": "pcm", "rule": "next", "controls": "non-case"}
    return tdauc.transition_auc(paths, score, 120, **question, **options).estimate


@pytest.mark.parametrize("by_name", [True, False])
def test_a_frame_that_is_sorted_after_the_histories_were_built(by_name):
    rows = STAYS.assign(band=pd.Categorical(STAYS.age // 30))
    paths = histories(rows) if by_name else tdauc.Histories(*(rows[c] for c in rows.columns[:5]), data=rows)
    options = {"censoring": tdauc.Cox(["age", "band"]), "sample_weight": "age"}
    expected = progression(paths, **options)
    rows.sort_values("mspike", inplace=True, ignore_index=True)
    assert progression(paths, **options) == expected


def test_a_column_of_a_frame_that_was_sorted_since_is_refused_and_each_remedy_works():
    paths = histories(rows := STAYS.copy())
    expected = progression(paths)
    rows.sort_values("mspike", inplace=True, ignore_index=True)
    with pytest.raises(InputError, match="could follow the rows of the histories or those of the data"):
        progression(paths, rows.mspike)
    assert progression(paths, dict(zip(rows.id, rows.mspike, strict=True))) == expected
    assert_close(progression(histories(rows), rows.mspike), expected)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.from_pandas, pa.table, lambda f: f.to_dict("list")])
def test_another_frame_is_matched_by_id(frame):
    paths, shuffled = histories(STAYS), STAYS.sample(frac=1, random_state=0)
    for other in shuffled, shuffled.drop_duplicates("id")[["id", "mspike"]]:
        assert progression(paths, data=frame(other)) == progression(paths)


def test_rows_of_one_subject_are_told_apart_by_their_times():
    rows = STAYS.assign(x=np.random.default_rng(0).normal(size=len(STAYS)))
    assert progression(histories(rows), "x", data=rows[::-1]) == progression(histories(rows), "x")
    with pytest.raises(InputError, match="cannot be matched"):
        progression(histories(rows), "x", data=rows[["id", "x"]][::-1])
    with pytest.raises(InputError, match="has no row for subject 1"):
        progression(histories(rows), "x", data=rows[rows.id != 1])


def test_msdata_in_another_order():
    rows = pd.read_csv(DATA / "msdata.csv")
    paths, question = tdauc.Histories.from_msdata(rows), {"source": 1, "target": 2, "rule": "next"}
    result = tdauc.transition_auc(paths, "score", 5, data=rows[::-1], controls="non-case", **question)
    assert_close(result.estimate, 89 / 143)


def test_measurements_keep_their_values_when_the_frame_is_sorted():
    visits = pd.DataFrame({"id": [1, 2], "when": 0})
    measured = tdauc.Measurements("id", "when", [9, 1], data=visits)
    visits.sort_values("id", ascending=False, inplace=True, ignore_index=True)
    assert tdauc.landmark_auc([1, 2], [1, 5], [1, 0], measured, 0, 2).results[0].estimate == 1


@pytest.mark.parametrize("estimator", [tdauc.auc, tdauc.brier])
def test_columns_meet_the_horizons_that_they_are_labelled_with(estimator):
    apart = [estimator(*OUTCOME, RISKS[h].to_numpy(), h).estimate for h in (1826, 365)]
    worded = RISKS.rename(columns=lambda h: f"{h}.0")
    for frame in RISKS, RISKS[[365, 1826]], worded, pl.from_pandas(worded), pa.table(worded):
        assert_close(estimator(*OUTCOME, frame, [1826, 365]).estimate, apart)
    assert_close(estimator(*OUTCOME, list(worded), [1826, 365], data=worded).estimate, apart)
    in_years = RISKS.rename(columns=lambda h: h * (1 / 365.25))
    assert_close(
        estimator(PBC.time / 365.25, PBC.death, in_years, np.array([1826, 365]) / 365.25).estimate, apart
    )


@both_engines
def test_known_and_imputed_values_meet_their_horizons(engine):
    cohort = [1, 2, 3, 4, 9, 9], [1, 0, 2, 1, 0, 1], [3, 9, 4, 1, 2, 0], [5, 3]
    options = {"cause": 1, "controls": "non-case"}
    frame = pd.DataFrame({3: [0.8] * 6, 5: [0.4] * 6})
    for model, labelled in (
        (lambda g: tdauc.Known(before_event=[1] * 6, at_horizon=g), frame),
        (lambda g: tdauc.Known(before_event=[1] * 6, at_horizon=g), frame.iloc[0]),
        (lambda chance: tdauc.Imputed(case=chance), frame),
    ):
        expected = engine.auc(*cohort, censoring=model([[0.4, 0.8]] * 6), **options).estimate
        assert_close(engine.auc(*cohort, censoring=model(labelled), **options).estimate, expected)


@pytest.mark.parametrize(
    ("risk", "horizons", "message"),
    [
        (RISKS, [365, 1000, 2000], "has no columns for horizon 2000"),
        (RISKS[[365]], 1826, "has no columns for horizon 1826"),
        (RISKS[[365, 365]], [365, 1826], "has 2 columns for horizon 365"),
        (RISKS.set_axis(range(3), axis=1), [2, 0, 1], "could be times or positions"),
        (RISKS.set_axis(range(3), axis=1), [1, 2], "could be times or positions"),
        (PBC.risk, [365, 3650], "a risk belongs to one horizon"),
        (PBC[["risk"]], [365, 3650], "a risk belongs to one horizon"),
        (1 - RISKS, [1826, 365], "If these are survival probabilities, pass 1 − p"),
        (RISKS.to_numpy(), [1826, 1000, 365], "check the order of the columns"),
        (RISKS.T, list(RISKS), "transposed"),
        (RISKS.to_numpy().T, list(RISKS), "transposed"),
    ],
)
def test_risks_that_do_not_fit_the_horizons(risk, horizons, message):
    with pytest.raises(InputError, match=message):
        tdauc.brier(*OUTCOME, risk, horizons)


def test_the_remedies_for_risks():
    horizons, years = list(RISKS), (PBC.time // 365, PBC.death)
    expected = [tdauc.brier(*OUTCOME, RISKS[h], h).estimate for h in horizons]
    assert_close(tdauc.brier(*OUTCOME, pd.DataFrame(RISKS.to_numpy()), horizons).estimate, expected)
    floats = RISKS.set_axis([0.0, 1.0, 2.0], axis=1)
    assert tdauc.brier(*years, floats, [2, 1]).estimate[0] == tdauc.brier(*years, PBC.risk, 2).estimate
    assert_close(tdauc.brier(*OUTCOME, np.full((len(PBC), 3), 0.5), horizons).estimate, [0.25] * 3)
    assert_close(tdauc.brier(*OUTCOME, ["risk"] * 3, horizons, data=PBC).estimate[2], expected[2])


def test_labels_that_could_count_from_the_landmark_or_from_zero():
    with pytest.raises(InputError, match="from the landmark or from time 0"):
        tdauc.auc(*OUTCOME, RISKS, 1000, landmark=826)
    expected = tdauc.auc(*OUTCOME, RISKS[1000], 1000, landmark=826).estimate
    assert tdauc.auc(*OUTCOME, RISKS[[1000]], 1000, landmark=826).estimate == expected


def test_a_curve_does_not_pick_the_column_for_time_zero():
    with pytest.raises(InputError, match="one value a subject"):
        tdauc.auc_curve(*OUTCOME, RISKS.rename(columns={365: 0}))


def test_one_column_may_come_as_a_matrix_or_a_frame():
    expected = tdauc.auc(*OUTCOME, PBC.mayo, [365, 1826], sample_weight=PBC.age).estimate
    for shaped in (lambda c: PBC[[c]]), (lambda c: PBC[[c]].to_numpy()), (lambda c: pl.from_pandas(PBC[[c]])):
        time, death, mayo, age = map(shaped, ("time", "death", "mayo", "age"))
        assert_close(tdauc.auc(time, death, mayo, [365, 1826], sample_weight=age).estimate, expected)


@pytest.mark.parametrize("name", ["collect", "column_names", "num_chunks", "filled"])
def test_a_column_may_have_the_name_of_a_method(name):
    renamed = PBC.rename(columns={"mayo": name})
    expected = tdauc.auc(*OUTCOME, PBC.mayo, 1826).estimate
    assert tdauc.auc("time", "death", name, 1826, data=renamed).estimate == expected


class StepFunction:
    def __repr__(self):
        return f"StepFunction(x={list(range(2_000))})"


@pytest.mark.parametrize(
    "change",
    [
        {"score": np.array([StepFunction(), StepFunction()])},
        {"score": ["x" * 9_000, "y"]},
        {"score": "x" * 9_000},
        {"time": [10**5_000, 1]},
        {"status": ["x" * 9_000, "y" * 9_000]},
        {"censoring": StepFunction()},
        {"boundary": list(range(9_000))},
    ],
)
def test_no_error_is_longer_than_a_screen(change):
    with pytest.raises(InputError) as refusal:
        tdauc.auc(**{"time": [1, 2], "status": [1, 0], "score": [2, 1], "horizons": 1} | change)
    assert len(str(refusal.value)) <= 1_000
