"""An error in a cohort's columns or options names the argument, the row and the values at fault."""

from decimal import Decimal
from math import inf, nan

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy

import tdauc
from tdauc import Cox, Imputed, KaplanMeier, Known, Unweighted
from tests.core.problems.fields import assert_refused, problem, table
from tests.core.twins import both_engines

GOOD = {"time": [1, 2, 3, 4], "status": [1, 0, 1, 0], "score": [0.4, 0.3, 0.2, 0.1], "horizons": 3}
TWO = {"horizons": [1, 3]}
CAUSES = {"status": [1, 0, 2, 0], "cause": 1}
CODES = "0 (2 rows), 1 (1 row), 2 (1 row)"
RAGGED = [[1, 2], [1], [1, 2], [1, 2]]
BY_POSITION = problem("pair-by-position")
X = sympy.Symbol("x")


def labelled(*labels):
    return pd.DataFrame(np.full((4, len(labels)), 0.5), columns=labels)


def known(before_event=(1, 1, 1, 1), at_horizon=1):
    return {"censoring": Known(before_event=before_event, at_horizon=at_horizon)}


# Each argument that holds a column, with a way to pass it and a good value.
COLUMNS = {
    "time": (lambda x: {"time": x}, GOOD["time"]),
    "status": (lambda x: {"status": x}, GOOD["status"]),
    "score": (lambda x: {"score": x}, GOOD["score"]),
    "sample_weight": (lambda x: {"sample_weight": x}, [1, 2, 1, 2]),
    "strata": (lambda x: {"censoring": KaplanMeier(strata=x)}, [1, 1, 1, 1]),
    "covariate z": (lambda x: {"censoring": Cox({"z": x})}, [1, 2, 3, 1]),
    "before_event": (known, [1, 1, 1, 1]),
    "at_horizon": (lambda x: known(at_horizon=x), [1, 1, 1, 1]),
    "case": (lambda x: {"censoring": Imputed(case=x)}, [0, 0, 0, 0]),
    "control": (lambda x: {"censoring": Imputed(case=[0] * 4, control=x)}, [0, 0, 0, 0]),
    "sample time": (lambda x: {"censoring": KaplanMeier(sample=(x, GOOD["status"]))}, GOOD["time"]),
    "sample status": (lambda x: {"censoring": KaplanMeier(sample=(GOOD["time"], x))}, GOOD["status"]),
}
LABELS = "status", "strata", "sample status"
AMOUNTS = "time", "sample_weight", "sample time"
MAY_HAVE_GAPS = "before_event", "at_horizon", "case", "control"


@both_engines
@pytest.mark.parametrize("argument", COLUMNS)
def test_any_column(engine, argument):
    passed, good = COLUMNS[argument]

    def refused(column, code, row=None, **values):
        assert_refused(problem(code, argument, row, **values), engine.auc, **GOOD | passed(column))

    def with_third(value):
        return [*good[:2], value, good[3]]

    refused("x", "name-without-data", name="x")
    refused(RAGGED, "ragged-rows")
    refused(np.ones((4, 1, 2)), "array-for-a-column", shape=(4, 1, 2))
    if argument not in ("time", "sample time"):
        first = "sample time" if argument == "sample status" else "time"
        refused(good[:3], "lengths-differ", size=3, first=first, expected=4)
    if argument != "at_horizon":
        refused(1.5, "scalar-for-a-column", kind="float")
    if argument not in MAY_HAVE_GAPS:
        for gap in None, nan, Decimal("NaN"), pd.NA, pd.NaT:
            refused(
                with_third(gap), "missing-score" if argument == "score" else "missing-value", 2, value=gap
            )
    if argument in LABELS:
        refused(pd.Series(with_third({})), "not-labels")
    else:
        refused(with_third(Decimal("1e9999")), "out-of-range", 2, value=Decimal("1e9999"))
        refused(with_third(b"1"), "not-a-number", 2, value=b"1")
        refused(np.arange(5, 9).astype("M8[D]"), "date-or-duration", 0, value="1970-01-06")
    if argument in AMOUNTS:
        refused(with_third(-0.5), "negative-value", 2, value=-0.5)
        refused(with_third(inf), "infinite-value", 2, value=inf)


@both_engines
@pytest.mark.parametrize("argument", ["horizons", "landmark", "truncate_at", "window"])
def test_any_number(engine, argument):
    for value, expected in [
        (-1, problem("negative-value", argument, value=-1)),
        (nan, problem("missing-option", argument, value=nan)),
        ("soon", problem("not-a-number", argument, value="soon")),
        ([[1]], problem("numbers-needed", argument)),
        (RAGGED, problem("ragged-rows", argument)),
        (X, problem("not-a-number", argument, value=X)),
        *([] if argument == "horizons" else [([1], problem("one-number-needed", argument))]),
    ]:
        assert_refused(expected, engine.incident_auc, **GOOD | {argument: value})


@both_engines
@table(
    [
        ({"time": [], "status": [], "score": []}, problem("no-subjects", "time")),
        ({"time": np.zeros(0, "m8[D]")}, problem("no-subjects", "time")),
        ({"time": "z", "data": GOOD}, problem("unknown-column", "time", name="z")),
        ({"score": "scor", "data": GOOD}, problem("unknown-column", "score", name="scor", nearest="score")),
        ({"score": ["time", "scor"], "data": GOOD}, problem("unknown-column", "score", name="scor")),
        ({"time": "t", "data": {}}, problem("data-without-columns", "time", name="t")),
        ({"time": "t", "data": np.ones(4)}, problem("not-a-frame", "data", kind="ndarray")),
        ({"time": "t", "data": pl.LazyFrame(GOOD)}, problem("lazy-frame", "data")),
        ({"time": np.ones((4, 2))}, problem("array-for-a-column", "time", shape=(4, 2))),
        ({"time": labelled("a", "b")}, problem("array-for-a-column", "time", shape=(4, 2))),
        ({"time": [1, X, 3, 4]}, problem("not-a-number", "time", 1, value=X)),
        ({"score": [1, X, 3, 4]}, problem("not-a-number", "score", 1, value=X)),
        ({"score": np.ones((2, 4))}, problem("transposed", "score", rows=2, columns=4)),
        ({"score": labelled("a", "b").T}, problem("transposed", "score", rows=2, columns=4)),
        ({"score": labelled("a", "b")[:3]}, problem("lengths-differ", "score", size=3)),
        ({"score": np.ones((4, 3))} | TWO, problem("score-columns-differ", "score", columns=3, horizons=2)),
        ({"score": [[1, 1], [1, 1], [1, 1], [1, "x"]]} | TWO, problem("not-a-number", "score", 3, value="x")),
        ({"score": [None, 3, 2, None], "landmark": 1}, problem("missing-score", "score", 3, value=None)),
        (
            {"score": [None, None, 2, None], "landmark": 1, "sample_weight": [1, 0, 1, 1]},
            problem("missing-score", "score", 3),
        ),
        (
            {"time": pd.Series(GOOD["time"]), "score": pd.Series(GOOD["score"])[::-1]},
            problem("indexes-differ", "score", first="time"),
        ),
        (
            {"time": pd.Series(GOOD["time"]), "score": pd.Series(GOOD["score"])[:3]},
            problem("lengths-differ", "score", size=3),
        ),
        (
            {"score": labelled(0, 1), "horizons": [1, 0]},
            problem("times-or-positions", "score", otherwise=BY_POSITION),
        ),
        (
            {"score": labelled(1, 2)} | TWO,
            problem(
                "unlabelled-horizon", "score", labels="1, 2", count="no", horizon=3, otherwise=BY_POSITION
            ),
        ),
        ({"score": labelled(1, 3, 3)} | TWO, problem("unlabelled-horizon", "score", count=2, horizon=3)),
        (
            {"score": labelled(*range(4, 12))},
            problem("unlabelled-horizon", "score", labels="4, 5, 6, 7, 8, 9, 10, 11"),
        ),
        (
            {"score": labelled(*range(4, 13)), "landmark": 0.5},
            problem("unlabelled-landmark-horizon", "score", labels="4, 5, 6, 7, 8, 9, 10, 11, …"),
        ),
        ({"score": labelled(3, 3.5), "landmark": 0.5}, problem("labels-on-two-clocks", "score")),
        ({"boundary": 1}, problem("not-a-choice", "boundary", value=1, choices="'strict', 'inclusive'")),
        ({"controls": "all"}, problem("not-a-choice", "controls", value="all")),
        ({"truncate_at": 0.5}, problem("cap-below-one", "truncate_at", cap=0.5)),
        (
            {"truncate_at": 1, "censoring": Unweighted()},
            problem("nothing-to-cap", "truncate_at", model="Unweighted"),
        ),
        ({"censoring": "km"}, problem("not-a-model", "censoring", model="km")),
    ]
)
def test_columns_and_options(engine, question, expected):
    assert_refused(expected, engine.auc, **GOOD | question)


MANY = {"time": range(12), "score": range(12), "status": range(12)}
EIGHT = ", ".join(f"{code} (1 row)" for code in range(8))


@both_engines
@table(
    [
        (CAUSES | {"cause": None}, problem("cause-needed", "status", labels=CODES, censored="0")),
        (CAUSES | {"cause": None, "censored": None}, problem("cause-needed", "status", censored="none")),
        (MANY | {"censored": [1, 0]}, problem("cause-needed", "status", censored="0 or 1")),
        (MANY, problem("cause-needed", "status", labels=f"{EIGHT} and 4 more")),
        ({name: range(8) for name in MANY}, problem("cause-needed", "status", labels=EIGHT)),
        (MANY | {"cause": 11}, problem("controls-needed", "controls", labels="1, 10, 2, 3, 4, 5, 6, 7")),
        (CAUSES | {"cause": 3}, problem("absent-cause", "cause", label=3, labels=CODES)),
        ({"cause": 0}, problem("cause-is-censoring", "cause", label=0)),
        ({"cause": [1]}, problem("one-code-needed", "cause")),
        ({"censored": {0: "alive"}}, problem("not-codes", "censored")),
        ({"competing": [[2]]}, problem("not-codes", "competing")),
        (CAUSES | {"competing": [2, 1]}, problem("competing-is-target", "competing", label=1)),
        (CAUSES | {"competing": 0}, problem("competing-is-censoring", "competing", label=0)),
        (CAUSES | {"censored": [9, 8]}, problem("absent-censored-code", "status", label=8, labels=CODES)),
        (
            {"status": ["ill"] * 4},
            problem("absent-censored-code", "status", label=0, labels="'ill' (4 rows)"),
        ),
        ({"status": ["ill", 0, " ILL", 0]}, problem("two-spellings", "status", other="ill", label=" ILL")),
        (
            {"status": ["Well", "well"] * 2, "censored": "well"},
            problem("two-spellings", "status", other="well", label="Well"),
        ),
        (
            CAUSES | {"competing": []},
            problem("doubtful-label", "status", label=2, doubt=problem("unlisted-label")),
        ),
        *(
            (
                {"status": ["relapse", 0, label, 0], "cause": "relapse"},
                problem("doubtful-label", "status", label=label, doubt=doubt),
            )
            for label, doubt in [
                ("relaspe", problem("near-another-label", other="relapse")),
                ("0.0", problem("near-another-label", other=0)),
                ("?", problem("like-a-placeholder")),
                ("lost", problem("like-censoring")),
            ]
        ),
    ]
)
def test_the_status(engine, question, expected):
    assert_refused(expected, engine.auc, **GOOD | question)


def unusable(argument, row, value, interval):
    return problem("used-but-no-probability", argument, row, value=value, interval=interval)


def under(model, **change):
    return {"censoring": model, **change}


LEVELS = {"time": range(101), "status": [1] * 101, "score": range(101)}


@both_engines
@table(
    [
        (under(KaplanMeier([1] * 4, ([1], [0]))), problem("strata-and-sample", "KaplanMeier")),
        (under(KaplanMeier(sample="ab")), problem("sample-is-no-pair", "sample")),
        (under(KaplanMeier(sample=([1], [0])), landmark=1), problem("empty-sample", "sample")),
        (under(KaplanMeier(sample=([1, 9], [1, 2]))), problem("absent-censored-code", "sample status")),
        (
            under(KaplanMeier(sample=([1, 9], [0, "?"]))),
            problem("doubtful-label", "sample status", label="?"),
        ),
        (under(KaplanMeier(["time", "z"]), data=GOOD), problem("unknown-column", "strata", name="z")),
        (
            under(KaplanMeier(["a", "b"]), data={"a": [1] * 4, "b": [1, None, 1, 1]}),
            problem("missing-value", "strata", 1),
        ),
        (known([1, 1, 0, 1]), unusable("before_event", 2, 0, "(0, 1]")),
        (
            known([1, 1, 1.5, 1]) | CAUSES | {"controls": "non-case"},
            unusable("before_event", 2, 1.5, "(0, 1]"),
        ),
        (known([1, 1, nan, 1]) | TWO, unusable("before_event", 2, nan, "(0, 1]")),
        (known(at_horizon=0), unusable("at_horizon", 3, 0, "(0, 1]")),
        (known(at_horizon=[1, nan]) | TWO, unusable("at_horizon", 3, nan, "(0, 1]")),
        (known(at_horizon=b"x"), problem("not-a-number", "at_horizon", 0)),
        (known(at_horizon=pd.Series([1, 1], [1, 2])) | TWO, problem("unlabelled-horizon", "at_horizon")),
        (known(at_horizon=labelled(3, 4)) | {"landmark": 1}, problem("labels-on-two-clocks", "at_horizon")),
        (
            known(at_horizon=[1] * 4) | {"horizons": [1, 2, 3, 3]},
            problem("by-horizon-or-by-subject", "at_horizon"),
        ),
        (
            known(at_horizon=[1] * 4) | TWO,
            problem("column-for-each-horizon", "at_horizon", horizons=2, columns=1),
        ),
        (under(Imputed()), problem("one-source-of-chances", "Imputed")),
        (under(Imputed(strata=[1] * 4, control=[0] * 4)), problem("one-source-of-chances", "Imputed")),
        (under(Imputed(score_groups=1.5)), problem("not-a-count", "score_groups", value=1.5, least=1)),
        (
            under(Imputed(score_groups=1), score=np.ones((4, 2))) | TWO,
            problem("groups-need-one-score", "score_groups"),
        ),
        (under(Imputed(case=0.5)), problem("scalar-for-a-column", "case")),
        (under(Imputed(case=[9, -1, 0, 0])), unusable("case", 1, -1, "[0, 1]")),
        (under(Imputed(case=[0, X, 0, 0])), problem("not-a-number", "case", 1)),
        (
            under(Imputed(case=[0.6] * 4, control=[0.5] * 4)),
            problem("chances-over-one", "control", 1, value=0.5),
        ),
        (
            under(Imputed(case=[0] * 4), controls="event-free") | CAUSES,
            problem("control-chances-needed", "control"),
        ),
        (under(Cox({})), problem("no-covariates", "covariates")),
        (under(Cox("z")), problem("name-without-data", "covariates", name="z")),
        (under(Cox(["y", "z"])), problem("name-without-data", "covariates", name="y")),
        (under(Cox(["z"]), data=GOOD), problem("unknown-column", "covariates", name="z")),
        (under(Cox(RAGGED)), problem("ragged-rows", "covariates")),
        (under(Cox([])), problem("lengths-differ", "covariate x", size=0)),
        (under(Cox([1])), problem("lengths-differ", "covariate x", size=1)),
        (under(Cox(labelled("a", "a"))), problem("covariate-twice", "covariates")),
        (
            under(Cox(labelled("a", "b"), categorical=["a", "c", "d"])),
            problem("not-a-covariate", "categorical", name="c", names="a, b"),
        ),
        (under(Cox([0, -inf, 1, 0])), problem("infinite-covariate", "covariate x", 1, value=-inf)),
        (under(Cox([1, 2, "?", 1])), problem("numeric-text", "covariate x", 2, value="?", name="x")),
        (under(Cox(list("1212"))), problem("numeric-text", "covariate x", 0, value="1", name="x")),
        (under(Cox(["a", None, "b", "a"])), problem("missing-value", "covariate x", 1)),
        (
            under(Cox([f"site {k}" for k in range(101)])) | LEVELS,
            problem("too-many-levels", "covariate x", count=101, example="site 0", most=100),
        ),
        (under(Cox([5, 1, 1, 1])), problem("constant-covariate", "covariates", name="x")),
        (under(Cox(list("abbb"))), problem("constant-covariate", "covariates", name="x = b")),
        (
            under(Cox({"a": [0, 1, 0, 3], "b": [0, 5, 7, 2], "c": [9, 6e6 + 1e9, 7e6 + 1e9, 5e6 + 1e9]})),
            problem("collinear-covariate", "covariates", name="c", others="a, b"),
        ),
        (under(Cox([0, 2, 1, 0])), problem("cox-not-converged", "covariates")),
    ]
)
def test_censoring_models(engine, question, expected):
    assert_refused(expected, engine.auc, **GOOD | question)


COHORT = GOOD["time"], GOOD["status"], GOOD["score"]
FOLLOW_UP, MATRIX = COHORT[:2], np.full((4, 2), 0.5)
FALLING = [[0.5, 0.4, 0.3]] * 3 + [[0.5] * 3]


@both_engines
@table(
    [
        (lambda e: e.brier(*FOLLOW_UP, [0, 1, 1.5, 0], 3), problem("not-a-risk", "risk", 2, value=1.5)),
        (lambda e: e.brier(*FOLLOW_UP, [0, -0.5, 1, 0], 3), problem("not-a-risk", "risk", 1, value=-0.5)),
        (lambda e: e.brier(*FOLLOW_UP, [0, nan, 1, 0], 3), problem("missing-score", "risk", 1)),
        (lambda e: e.brier(*COHORT, [1, 3]), problem("one-risk-for-several", "risk", horizons=2)),
        (
            lambda e: e.brier(*FOLLOW_UP, FALLING, [1, 2, 3]),
            problem("risks-fall", "risk", falls=3, size=4, earlier=1, later=2),
        ),
        (
            lambda e: e.brier(*FOLLOW_UP, [[0.5, 0.4, 0.4]] * 2 + [[0.5, 0.5, 0.4]] * 2, [1, 2, 3]),
            problem("risks-fall", "risk", falls=4, size=4, earlier=1, later=3),
        ),
        (
            lambda e: e.brier(**CAUSES, time=COHORT[0], risk=COHORT[2], horizons=3, controls="event-free"),
            problem("over-everyone", "controls"),
        ),
        (
            lambda e: e.brier(*COHORT, 3, censoring=Unweighted()),
            problem("needs-weights", "censoring"),
        ),
        (
            lambda e: e.incident_auc(*COHORT, 3, censoring=Imputed(score_groups=1)),
            problem("imputed-at-an-instant", "censoring"),
        ),
        (lambda e: e.incident_auc(*COHORT, boundary="strict"), problem("always-inclusive", "boundary")),
        (
            lambda e: e.incident_auc(*COHORT, 3, window=1, **known()),
            problem("model-holds-horizons", "censoring"),
        ),
        (
            lambda e: e.incident_auc(*FOLLOW_UP, MATRIX, [1, 3], window=1),
            problem("window-needs-one-score", "score"),
        ),
        (lambda e: e.auc_curve(*FOLLOW_UP, MATRIX), problem("every-time-needs-one-score", "score")),
        (lambda e: e.auc_curve(*COHORT, censoring=Cox([1] * 4)), problem("constant-covariate", "covariates")),
        (
            lambda e: e.auc_curve([1, 2, 3], [0, 0, 1], [1, 2, 3]),
            problem("undefined-everywhere", events=1, competing=0, censored=2),
        ),
        (
            lambda e: e.binary_auc([1, 0, 2, 0], [1] * 4),
            problem("not-binary", "outcome", 2, value=2, labels=CODES),
        ),
        (lambda e: e.binary_auc([1, None], [1, 2]), problem("missing-value", "outcome", 1)),
        (lambda e: e.binary_auc("y", [1, 2]), problem("name-without-data", "outcome")),
        (lambda e: e.binary_auc([1, 0], [1, nan]), problem("missing-score", "score", 1)),
        (lambda e: e.binary_auc([1, 1], [1, 2]), problem("undefined-binary", cases=2, controls=0)),
        (lambda e: e.pairwise_auc([], [1]), problem("empty-group", group="case")),
        (lambda e: e.pairwise_auc([1], [1], None, [0]), problem("weightless-group", group="control")),
        (lambda e: e.pairwise_auc([1], [1, nan]), problem("missing-value", "controls", 1)),
        (lambda e: e.pairwise_auc([1], [1], [-1]), problem("negative-value", "case_weights", 0)),
    ]
)
def test_the_other_estimators(engine, question, expected):
    assert_refused(expected, question, engine)


def test_what_only_one_engine_refuses():
    fast, exact, negative = tdauc.auc, tdauc.exact.auc, sympy.Symbol("w", negative=True)
    assert_refused(problem("text-for-a-number", "time", 1, value="2"), fast, [1, "2", 3, 4], *COHORT[1:], 3)
    assert_refused(problem("out-of-range", "time", 1), fast, [1, 10**400, 3, 4], *COHORT[1:], 3)
    assert_refused(problem("not-a-number", "sample_weight", 0), fast, **GOOD, sample_weight=[X] * 4)
    assert_refused(problem("negative-value", "sample_weight", 0), exact, **GOOD, sample_weight=[negative] * 4)
    too_many = problem("too-many-exact-rows", "time", size=5_001, most=5_000)
    assert_refused(too_many, exact, np.ones(5_001), [], [], 1)
    assert_refused(problem("name-without-data", "status"), exact, np.ones(5_000, int), "status", [], 1)
