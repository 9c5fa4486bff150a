"""Bad input, and estimates that do not exist, get a message that names the cause."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tdauc
from tdauc import Cox, Imputed, KaplanMeier, Known, exact
from tests.core.twins import both_engines

GOOD = {"time": [1, 2, 3, 4], "status": [1, 0, 1, 0], "score": [4, 3, 2, 1], "horizons": 3}
TWO_CAUSES = {"status": [1, 0, 2, 0]}

BAD = [
    ({"time": [1, None, 3, 4]}, "time, row 1 (counting from 0): None is a missing value"),
    ({"score": [4, 3, np.nan, np.nan]}, "score, row 2 (counting from 0): nan is a missing value"),
    ({"score": pd.array([4, 3, pd.NA, 1])}, "score, row 2"),
    ({"score": pl.Series([4, None, 2, 1])}, "score, row 1"),
    ({"score": np.ma.array([4, 3, 2, 1], mask=[0, 0, 0, 1])}, "score, row 3"),
    ({"score": [[1, 2], [1, 2], [1, np.nan], [np.nan, 2]], "horizons": [1, 2]}, "score, row 2"),
    ({"score": [4, 3, None, 1], "landmark": 1}, "score, row 2"),
    ({"status": [1, 0, np.nan, 0]}, "status, row 2"),
    ({"status": ["a", "b", np.nan, "a"], "censored": "a"}, "status, row 2"),
    ({"status": pd.array([True, pd.NA, False, True])}, "status, row 1"),
    ({"status": ["a", "b", " ", "a"], "censored": "a"}, "status, row 2"),
    ({"time": [1, 2, -3, 4]}, "time, row 2 (counting from 0): -3 is negative"),
    ({"time": [1, 2, 3, np.inf]}, "time, row 3 (counting from 0): inf is infinite"),
    ({"time": [1, 2, "soon", 4]}, "time, row 2 (counting from 0): 'soon' is not a number"),
    ({"time": [1, 2, "1e999999999", 4]}, "is out of range"),
    ({"time": [1, 2, 3j, 4]}, "is not a number"),
    ({"time": np.arange(4).astype("timedelta64[D]")}, "is a date or a duration"),
    ({"time": [], "status": [], "score": []}, "time: is empty"),
    ({"time": 3}, "time: must hold one value a row, but is a single int"),
    ({"sample_weight": [1, -1, 1, 1]}, "sample_weight, row 1 (counting from 0): -1 is negative"),
    ({"score": [4, 3, 2]}, "score: has 3 rows, but time has 4"),
    ({"score": [[1, 2], [1], [1, 2], [1, 2]]}, "score: its rows differ in length"),
    ({"score": np.ones((4, 2))}, "score: has 2 columns for 1 horizon"),
    ({"score": np.ones((2, 4)), "horizons": [1, 2]}, "It looks transposed: pass its .T"),
    ({"score": np.ones((4, 1, 1))}, "an array of shape (4, 1, 1)"),
    (
        {"time": pd.Series([1, 2, 3, 4]), "score": pd.Series([1, 2, 3, 4])[::-1]},
        "pandas index differs from that of time",
    ),
    ({"time": "t"}, "'t' is a column name, but no `data` was given"),
    ({"time": "tme", "data": GOOD}, "there is no column 'tme' in the data. The nearest name is 'time'"),
    ({"time": "t", "data": [1]}, "data: must be a data frame or a dict"),
    ({"horizons": []}, "horizons: must be a number, or a list"),
    ({"horizons": [1, -1]}, "horizons: -1 is negative"),
    ({"horizons": np.nan}, "horizons: nan is a missing value."),
    ({"landmark": [1, 2]}, "landmark: must be a single number"),
    (TWO_CAUSES, "name the target with `cause`. The codes are 0 (2 rows), 1 (1 row), 2 (1 row)"),
    (TWO_CAUSES | {"cause": 1}, "controls: there are competing events (2)"),
    (TWO_CAUSES | {"cause": 3}, "cause: 3 does not occur in the status"),
    (TWO_CAUSES | {"cause": 0}, "cause: 0 is the code for censoring"),
    (TWO_CAUSES | {"cause": [1, 2]}, "cause: must be a single code"),
    ({"status": [2, 1, 2, 2]}, "no row has the censored code, 0. The codes are 1 (1 row), 2 (3 rows)"),
    ({"status": [2, 1, 2, 2], "cause": 2, "controls": "non-case"}, "no row has the censored code"),
    ({"status": ["dead"] * 4}, "no row has the censored code"),
    ({"status": ["dead", "alive", "Dead", "alive"], "censored": "alive"}, "one label written in two ways"),
    ({"controls": "all"}, "controls: 'all' is not one of 'event-free', 'non-case'"),
    ({"boundary": True}, "boundary: True is not one of"),
    ({"undefined": "skip"}, "undefined: 'skip' is not one of"),
    ({"truncate_at": 0.05}, "truncate_at: 0.05 is below every inverse weight"),
    ({"truncate_at": 2, "censoring": tdauc.Unweighted()}, "Unweighted has no inverse weights to cap"),
    ({"censoring": "km"}, "censoring: 'km' is not a censoring model"),
    ({"censoring": KaplanMeier(strata=[1, None, 1, 1])}, "strata, row 1"),
    ({"censoring": KaplanMeier(strata=[1] * 4, sample=([1], [0]))}, "`strata` or `sample`, not both"),
    ({"censoring": KaplanMeier(sample=[1, 2, 3])}, "sample: must be a pair"),
    ({"censoring": KaplanMeier(sample=([1], [0])), "landmark": 1}, "sample: has nobody"),
    (
        {"censoring": Known(before_event=[1, 1, 0, 1], at_horizon=1)},
        "before_event, row 2 (counting from 0): 0 is used",
    ),
    ({"censoring": Known(before_event=[None] * 4, at_horizon=1)}, "before_event, row 0"),
    (
        {"censoring": Known(before_event=[1] * 4, at_horizon=1.1)},
        "1.1 is used, so it must be a probability in (0, 1]",
    ),
    (
        {"censoring": Known(before_event=[1] * 4, at_horizon=[1] * 4), "horizons": [1, 2]},
        "a column for each of 2",
    ),
    (
        {"censoring": Known(before_event=[1] * 4, at_horizon=[1] * 4), "horizons": [1, 2, 3, 3.5]},
        "could be one value a horizon or one a subject",
    ),
    ({"censoring": Imputed()}, "takes exactly one of"),
    ({"censoring": Imputed(score_groups=0)}, "score_groups: 0 is not a whole number"),
    ({"censoring": Imputed(case=[0, 2, 0, 0])}, "case, row 1 (counting from 0): 2 is used"),
    ({"censoring": Imputed(case=[0.6] * 4, control=[0.6] * 4)}, "add up to more than 1"),
    (
        TWO_CAUSES | {"cause": 1, "controls": "event-free", "censoring": Imputed(case=[0] * 4)},
        "control: is needed",
    ),
    ({"censoring": Cox({"x": [5, 1, 1, 1]})}, "x is constant among those at risk of censoring"),
    ({"censoring": Cox({"x": [1, 2, 3, 1], "y": [3, 5, 7, 3]})}, "y is collinear with x"),
    ({"censoring": Cox([0, 2, 1, 0])}, "does not converge"),
    ({"censoring": Cox([0, 1, np.inf, 0])}, "covariate x, row 2"),
    ({"censoring": Cox({"site": list("1252")})}, "'1' is text, in a column that looks numeric"),
    ({"censoring": Cox({"age": [61, 70, "?", 55]})}, "covariate age, row 2 (counting from 0): '?' is text"),
    ({"censoring": Cox({"age": [6, 7, 8, 5]}, categorical=["site"])}, "'site' is not one of the covariates"),
    ({"status": pa.chunked_array([pa.array(["a", "b", None, "b"]).dictionary_encode()])}, "status, row 2"),
    ({"time": "time", "data": pl.LazyFrame(GOOD)}, "data: is a lazy frame"),
    ({"censoring": Cox({})}, "covariates: must hold at least one column"),
]


@both_engines
@pytest.mark.parametrize(("change", "message"), BAD, ids=[message[:40] for _, message in BAD])
def test_bad_input(engine, change, message):
    with pytest.raises(tdauc.InputError, match=re.escape(message)):
        engine.auc(**GOOD | change)


UNDEFINED = [
    (
        {"horizons": 0.5},
        "there are no cases (cases 0, controls 4, competing events 0, censored 0). "
        "It is defined at horizons from 1 up to, but not including, 4.",
    ),
    (
        {"horizons": 4},
        "censored 2). It is defined at horizons from 1 up to, but not including, 4. To count those",
    ),
    ({"horizons": 5, "boundary": "inclusive"}, "It is defined at horizons from 1 to 4."),
    ({"horizons": 9, "landmark": 1.1}, "from 1.9 up to, but not including, 2.9."),
    ({"horizons": 4, "status": [1] * 4}, "there are no controls"),
    ({"status": [0] * 4}, "No horizon would work"),
    ({"landmark": 4}, "the population is empty, leaving out 4 ended by the landmark"),
    ({"sample_weight": [1, 1, 1, 0]}, "there are no controls"),
    ({"censoring": KaplanMeier(strata=list("aabb"))}, "the follow-up of stratum 'a' has ended in censoring"),
    ({"censoring": Imputed(score_groups=2)}, "the follow-up of quantile group 2 of the score has ended"),
    (
        {"status": [1, 0, 2, 1], "horizons": 5, "cause": 1, "controls": "non-case"},
        "past the last observed time",
    ),
    (
        {"status": [1, 2, 2, 1], "censored": None, "horizons": 0, "cause": 1, "controls": "non-case"},
        "from 1 on.",
    ),
]


@both_engines
@pytest.mark.parametrize(("change", "message"), UNDEFINED, ids=[message[:40] for _, message in UNDEFINED])
def test_undefined(engine, change, message):
    with pytest.raises(tdauc.UndefinedError, match=re.escape(message)):
        engine.auc(**GOOD | change)
    result = engine.auc(**GOOD | change, undefined="nan")
    assert np.isnan(result.estimate)
    assert message in result.reasons
    assert result.reasons in str(result)


@both_engines
def test_what_is_no_obstacle(engine):
    ended_stratum = KaplanMeier(strata=list("abab"))
    assert engine.auc(**GOOD, censoring=ended_stratum).estimate == 1
    complete = GOOD | {"status": [1, 2, 2, 2], "horizons": 9}
    assert (
        engine.auc(**complete, cause=1, censored=None, controls="non-case", censoring=Cox([0] * 4)).estimate
        == 1
    )


@both_engines
def test_the_other_estimators_refuse_too(engine):
    cohort = GOOD["time"], GOOD["status"], GOOD["score"]
    known = Known(before_event=[1] * 4, at_horizon=1)
    for call, error, message in [
        (lambda: engine.pairwise_auc([1], []), tdauc.UndefinedError, "there are no controls"),
        (lambda: engine.pairwise_auc([1], [2], [0]), tdauc.UndefinedError, "every case has a weight of 0"),
        (lambda: engine.pairwise_auc([1], [2], [1, 1]), tdauc.InputError, "case_weights: has 2 rows"),
        (lambda: engine.binary_auc([1, 1], [1, 2]), tdauc.UndefinedError, "has 2 and 0"),
        (
            lambda: engine.binary_auc([1, 2], [1, 2]),
            tdauc.InputError,
            "row 1 .* 2 is not 0, 1, False or True",
        ),
        (lambda: engine.auc_curve([1, 2], [0, 1], [1, 2]), tdauc.UndefinedError, "at every horizon"),
        (lambda: engine.auc_curve(*cohort, censoring=known), tdauc.InputError, "every observed time"),
        (lambda: engine.concordance(*cohort, 3, censoring=known), tdauc.InputError, "every observed time"),
        (
            lambda: engine.concordance(*cohort[:2], np.ones((4, 2))),
            tdauc.InputError,
            "one value a subject",
        ),
        (lambda: engine.brier(*cohort, 3), tdauc.InputError, "risk, row 0 .* 4 is not a probability"),
        (
            lambda: engine.brier(*cohort[:2], [0] * 4, 3, censoring=tdauc.Unweighted()),
            tdauc.InputError,
            "does not apply",
        ),
        (lambda: engine.incident_auc(*cohort, 2), tdauc.UndefinedError, "at the times of the target event"),
        (lambda: engine.auc(*cohort, [1, 3]).roc(2), tdauc.InputError, "one of this result's horizons"),
        (lambda: engine.auc(*cohort, [0, 3], undefined="nan").explain(0), tdauc.UndefinedError, "no cases"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize(
    ("method", "option", "value"),
    [
        ("bootstrap", "rng", -1),
        ("bootstrap", "rng", "seed"),
        ("bootstrap", "n_jobs", 0),
        ("bootstrap", "n_jobs", 1.5),
        ("band", "rng", 0.5),
    ],
)
def test_a_bad_seed_or_number_of_workers_is_named(method, option, value):
    result = tdauc.auc([1, 2, 3, 4, 5], [1, 1, 1, 1, 0], [3, 1, 4, 2, 0], [2, 3])
    with pytest.raises(tdauc.InputError, match=f"^{option}: .*{value!r}"):
        getattr(result, method)(**{option: value})


def test_a_misspelt_option_names_the_estimator():
    with pytest.raises(TypeError, match=r"auc_curve\(\) has no option 'horizons'"):
        tdauc.auc_curve(**GOOD)
    with pytest.raises(TypeError, match=r"Scorer\(\) has no option 'control'.* controls, "):
        tdauc.Scorer(5, control="non-case")


def test_size_limits_point_to_the_fast_engine():
    def cohort(size):
        return np.arange(size), np.ones(size), np.arange(size)

    for call in (
        lambda: exact.auc(*cohort(5_001), 1),
        lambda: exact.auc_curve(*cohort(1_000)),
        lambda: tdauc.auc(*cohort(51), 1).explain(),
    ):
        with pytest.raises(tdauc.InputError, match="fast engine"):
            call()


def test_text_is_not_taken_for_a_number_by_the_fast_engine():
    with pytest.raises(tdauc.InputError, match="'4' is text"):
        tdauc.auc(**GOOD | {"score": ["4", "3", "2", "1"]})
