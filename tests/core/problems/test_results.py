"""What a result cannot give is refused with the code, the argument and the values that say why."""

import numpy as np
import pytest
import sympy

import tdauc
from tdauc import Cox, Imputed, KaplanMeier, Unweighted, compare, exact
from tests.core.problems.fields import assert_refused, problem, table
from tests.core.twins import both_engines

TIME, STATUS, SCORE = [1, 2, 3, 4, 5, 6, 7], [1, 1, 0, 1, 0, 1, 0], [9, 3, 5, 7, 5, 2, 8]
H = sympy.Symbol("h")
NAMES = "'uniform', 'early', 'late', 'events'"


def auc(engine, horizons=(2, 4), **options):
    return engine.auc(**{"time": TIME, "status": STATUS, "score": SCORE, "horizons": horizons} | options)


def curve(engine, **options):
    return engine.auc_curve(TIME, STATUS, SCORE, **options)


def landmarks(engine):
    return engine.landmark_auc(TIME, TIME, STATUS, tdauc.Measurements(TIME, [0] * 7, SCORE), 0, 4)


def occupancy(engine):
    stays = [1, 1, 2], [0, 1, 0], [1, 9, 9], ["well", "ill", "well"], ["ill", None, None]
    question = {"source": "well", "target": "ill", "rule": "occupy"}
    return engine.transition_auc(tdauc.Histories(*stays), [2, 2, 1], [2, 3], **question)


def unlike(code, **values):
    return problem("not-comparable", mismatch=problem(code, **values))


@both_engines
@table(
    [
        (lambda e: auc(e).roc(), problem("unknown-horizon", "horizon", known="2, 4")),
        (lambda e: auc(e).roc(-1), problem("negative-value", "horizon", value=-1)),
        (lambda e: auc(e).roc(2).at([[1]]), problem("not-numbers", "cutoff")),
        (lambda e: auc(e).roc(2).at([[1], []]), problem("ragged-rows", "cutoff")),
        (lambda e: auc(e).roc(2).at([1, None]), problem("missing-value", "cutoff", 1)),
        *(
            (lambda e, x=x: auc(e).band(x), problem("not-a-level", "level", value=x))
            for x in (0, 1, "0.9", None)
        ),
        (lambda e: auc(e).band(rng="x"), problem("not-a-seed", "rng", rng="'x'")),
        (lambda e: auc(e).band(method="exact"), problem("not-a-choice", "method", value="exact")),
        (
            lambda e: compare(auc(e), auc(e)).band(method="logit"),
            problem("not-a-choice", "method", choices="'wilson', 'wald'"),
        ),
        (lambda e: auc(e).bootstrap(1), problem("not-a-count", "replicates", value=1, least=2)),
        (lambda e: auc(e).bootstrap(n_jobs=0), problem("not-workers", "n_jobs", value=0)),
        (lambda e: auc(e).plot(interval="wide"), problem("not-a-choice", "interval", value="wide")),
        (lambda e: auc(e).plot(interval=auc(e).bootstrap(2)), problem("not-this-bootstrap", "interval")),
        (lambda e: auc(e).plot(interval=True), problem("not-this-bootstrap", "interval")),
        (lambda e: auc(e, censoring=Imputed(score_groups=1)).variance, problem("bootstrap-only")),
        (lambda e: auc(e, censoring=Imputed(score_groups=1)).band(), problem("bootstrap-only")),
        (lambda e: e.incident_auc(TIME, STATUS, SCORE).bootstrap(), problem("lone-incident-case")),
        (lambda e: e.incident_auc(TIME, STATUS, SCORE).integrate().variance, problem("lone-incident-case")),
        (lambda e: e.brier([1], [1], [0.5], 1).variance, problem("one-subject")),
        (lambda e: e.binary_auc([1, 0, 0], [1, 2, 3]).variance, problem("too-few-for-delong")),
        (lambda e: e.binary_auc([1, 1, 0], [1, 2, 3]).variance, problem("too-few-for-delong")),
        (lambda e: compare(0.5, auc(e)), problem("not-a-result", "first", kind="float")),
        (
            lambda e: compare(auc(e), landmarks(e)),
            problem("landmarks-one-by-one", "second", kind="LandmarkResult"),
        ),
        (lambda e: compare(auc(tdauc), auc(exact)), unlike("engines-differ")),
        (
            lambda e: compare(auc(e), auc(e, boundary="inclusive")),
            unlike("estimands-differ", name="boundary", one="strict", other="inclusive"),
        ),
        (lambda e: compare(auc(e), auc(e, (4, 2))), unlike("horizons-differ")),
        (lambda e: compare(auc(e), auc(e, sample_weight=TIME)), unlike("subjects-differ")),
        (lambda e: compare(auc(e), auc(e, censoring=KaplanMeier([1] * 7))), unlike("censoring-differs")),
        (
            lambda e: compare(*(auc(e, censoring=KaplanMeier(sample=([t, 9], [0, 0]))) for t in (1, 2))),
            unlike("censoring-differs"),
        ),
        (lambda e: compare(auc(e).integrate(), auc(e).integrate("late")), unlike("weightings-differ")),
        (lambda e: compare(auc(e).integrate(), auc(e)), unlike("one-is-integrated")),
        (lambda e: compare(auc(e), auc(e).integrate()), unlike("one-is-integrated")),
        (
            lambda e: auc(e).integrate("flat"),
            problem("not-a-choice", "weighting", value="flat", choices=NAMES),
        ),
        (lambda e: auc(e, 2).integrate(), problem("trapezoid-needs-two", "horizons")),
        (lambda e: auc(e, (4, 2, 1, 4)).integrate(), problem("horizon-twice", "horizons", horizon=4)),
        (
            lambda e: auc(e).integrate([1]),
            problem("weight-for-each-horizon", "weighting", count=1, horizons=2, names=NAMES),
        ),
        (lambda e: auc(e, 2).integrate(1), problem("weight-for-each-horizon", "weighting")),
        (lambda e: auc(e).integrate([1, -1]), problem("negative-value", "weighting", value=-1)),
        (lambda e: auc(e).integrate(lambda h: 3 - h), problem("negative-value", "weighting", value=-1)),
        (lambda e: auc(e).integrate([0, 0]), problem("weighting-adds-to-zero", "weighting")),
        (lambda e: occupancy(e).integrate("events"), problem("state-can-be-left", "weighting")),
        (
            lambda e: auc(e, (3, 3.5), censoring=Imputed(case=[[0.5, 0]] * 7)).integrate("events"),
            problem("chances-fall", "weighting"),
        ),
        (
            lambda e: e.integrated_auc([1, 2], [1, 1], "events"),
            problem("events-need-the-cohort", "weighting"),
        ),
        (lambda e: curve(e).integrate([1, 2]), problem("weighting-is-no-function", "weighting", names=NAMES)),
        (lambda e: curve(e).integrate(start=3, stop=2), problem("no-range", "stop", start=3, stop=2)),
        (lambda e: curve(e).integrate(start=3, stop=3), problem("no-range", "stop")),
        (lambda e: curve(e).integrate(start=-1), problem("negative-value", "start")),
        (lambda e: curve(e).integrate(stop=-1), problem("negative-value", "stop")),
        (
            lambda e: curve(e).integrate("events", start=2.2, stop=2.4),
            problem("weighting-adds-to-zero", "weighting"),
        ),
        (lambda e: curve(e).integrate(start=0.5, stop=9), problem("undefined-horizon", horizon=0.5)),
        (lambda e: curve(e, landmark=1).integrate(stop=6.5), problem("undefined-horizon", horizon=6.5)),
        (
            lambda e: curve(e).integrate(start=0, stop=3),
            problem("undefined-horizon", reason=problem("no-cases")),
        ),
    ]
)
def test_what_is_asked_of_a_result(engine, question, expected):
    assert_refused(expected, question, engine)


@table(
    [
        (lambda: auc(tdauc).integrate(H), problem("symbolic-weighting", "weighting")),
        (
            lambda: auc(exact).integrate(H * sympy.Symbol("k")),
            problem("weighting-needs-one-symbol", "weighting"),
        ),
        (
            lambda: curve(exact).integrate((4 * H - 5) * (4 * H - 7), stop=2),
            problem(
                "negative-weighting", "weighting", where=sympy.Interval.open(sympy.S("5/4"), sympy.S("7/4"))
            ),
        ),
        (
            lambda: auc(tdauc, np.linspace(2, 4, 2001)).band(),
            problem("too-many-for-a-band", count=2001, most=2000),
        ),
        (
            lambda: tdauc.binary_auc(np.arange(51) % 2, range(51)).explain(),
            problem("too-many-to-explain", most=50, size=51),
        ),
    ]
)
def test_limits_and_symbols(question, expected):
    assert_refused(expected, question)


def undefined(horizon, reason, *remedies, **counts):
    return problem("undefined-horizon", horizon=horizon, reason=reason, remedies=list(remedies), **counts)


def span(kind, lead="defined-at", **limits):
    return problem(f"{kind}-range", lead=problem(lead), **limits)


NO_CASES, INCLUSIVE, USUAL = problem("no-cases"), problem("try-inclusive"), span("open", start=1, stop=7)
HALVES, UNCENSORED = {"a": list("xxxyyyy"), "b": list("uuuuvvv")}, {"status": [1] * 7, "censored": None}


@both_engines
@table(
    [
        (
            {"horizons": [2, 0.5, 0]},
            undefined(0.5, NO_CASES, USUAL, cases=0, controls=7, competing=0, censored=0),
        ),
        (
            {"horizons": 7},
            undefined(7, problem("zero-g", who="the cohort"), USUAL, INCLUSIVE, cases=4, censored=3),
        ),
        ({"horizons": 0, "boundary": "inclusive"}, undefined(0, NO_CASES, span("closed", start=1, stop=7))),
        ({"horizons": 0, "landmark": 2.5}, undefined(0, NO_CASES, span("open", start=1.5, stop=4.5))),
        ({"horizons": 0, "censoring": Imputed(case=[0] * 7)}, undefined(0, NO_CASES, USUAL)),
        (UNCENSORED | {"horizons": 7}, undefined(7, problem("no-controls"), USUAL)),
        (
            UNCENSORED | {"status": [2, 1, 1, 1, 1, 1, 1], "cause": 1, "controls": "non-case", "horizons": 1},
            undefined(1, NO_CASES, span("endless", start=2), competing=1, controls=7),
        ),
        (
            {"status": [2, 1, 0, 1, 1, 1, 1], "cause": 1, "controls": "non-case", "horizons": 7.5},
            undefined(7.5, problem("past-follow-up"), span("closed", start=2, stop=7)),
        ),
        (
            {"censoring": KaplanMeier(sample=([1, 3], [0, 1]))},
            undefined(4, problem("past-sample"), span("closed", start=1, stop=3)),
        ),
        (
            {"censoring": KaplanMeier(["a", "b"]), "data": HALVES},
            undefined(4, problem("zero-g", who="stratum 'x × u'"), span("open", start=1, stop=3)),
        ),
        (
            {
                "censoring": KaplanMeier(["a", "b"]),
                "data": {"a": list("xxxxyxx"), "b": list("uvuvvuv")},
                "horizons": 5.5,
            },
            undefined(5.5, problem("zero-g", who="stratum 'y × v'"), span("open", start=1, stop=5)),
        ),
        (
            {"censoring": Cox([0, 0, 1, 0, 0, 0, 1]), "horizons": 7.5},
            undefined(7.5, problem("zero-g", who="the cohort"), USUAL),
        ),
        (
            {"landmark": 6, "sample_weight": [1] * 6 + [0], "censoring": Unweighted()},
            undefined(
                2,
                problem(
                    "empty-population", left_out="6 ended by the landmark and 1 with a sampling weight of 0"
                ),
                problem("no-horizon"),
            ),
        ),
    ]
)
def test_an_undefined_horizon(engine, question, expected):
    assert_refused(expected, auc, engine, **question)


def stay(engine, rule="next", horizons=1, **options):
    stays = [1, 1, 2], [0, 2, 0], [2, 8, 9], ["well", "ill", "well"], ["ill", None, None]
    question = {"source": "well", "target": "ill", "rule": rule} | options
    return engine.transition_auc(tdauc.Histories(*stays), [2, 2, 1], horizons, **question)


def nobody(when):
    return problem("empty-population", left_out=f"2 not under observation in {when}")


@both_engines
@table(
    [
        (
            lambda e: e.incident_auc(TIME, STATUS, SCORE, 3),
            undefined(3, NO_CASES, problem("defined-at-events", start=1, stop=6)),
        ),
        (lambda e: e.incident_auc(TIME, STATUS, SCORE, [2, 3], window=1), problem("empty-window", horizon=3)),
        (
            lambda e: e.brier(TIME, STATUS, [0] * 7, 8),
            undefined(8, problem("zero-g"), span("open", start=0, stop=7)),
        ),
        (
            lambda e: stay(e, "occupy"),
            undefined(1, NO_CASES, span("open", "follow-up-supports", start=0, stop=9)),
        ),
        (
            lambda e: stay(e, origin=9),
            undefined(1, nobody("'well' at the origin"), problem("no-horizon-from-origin")),
        ),
        (lambda e: stay(e, origin=3), undefined(1, NO_CASES, problem("no-horizon"))),
    ]
)
def test_an_undefined_horizon_of_another_estimator(engine, question, expected):
    assert_refused(expected, question, engine)


def test_an_error_in_a_weighting_function_reaches_its_owner():
    for engine in tdauc, exact:
        with pytest.raises(TypeError, match="len"):
            auc(engine).integrate(len)
