"""Both engines give the same calibration, net benefit and operating points."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tests.core.twins import MODELS, assert_close, assert_engines_agree, requests, times

WEIGHTED = tuple(model for model in MODELS if model != "unweighted")


def figures(result, options):
    analytic = not isinstance(options["censoring"], tdauc.Imputed)
    return [result.estimate, *([result.influence, result.variance] if analytic else [])]


@times(1.5)
@given(requests(WEIGHTED, probabilities=True, max_size=9))
def test_the_measures_in_closed_form(drawn):
    arguments, options = drawn
    options = options | {"controls": "non-case", "undefined": "nan"}

    def question(engine):
        calibration = engine.calibration(*arguments, groups=3, **options)
        groups = calibration.groups[-1]
        results = engine.scaled_brier(*arguments, **options), calibration.observed_expected, groups
        return [groups.points, *(figure for result in results for figure in figures(result, options))]

    assert_engines_agree(question, options=options)


@given(
    requests(
        ("marginal", "strata", "sample", "cox", "imputed"), probabilities=True, matrices=False, max_size=9
    )
)
def test_net_benefit(drawn):
    (*cohort, horizons), options = drawn
    options = options | {"controls": "non-case", "undefined": "nan"}

    def question(engine):
        result = engine.net_benefit(*cohort, horizons[0], [0.5, 0, 0.1, 0.9], **options)
        return [*figures(result, options), result.treat_all]

    assert_engines_agree(question, options=options)


@given(requests(max_size=9), st.integers(0, 1))
def test_operating_points(drawn, place):
    arguments, options = drawn

    def question(engine):
        roc = engine.auc(*arguments, undefined="nan", **options).roc(arguments[3][-1])
        results = roc.estimates(roc.cutoffs[place : place + 2])
        assert_close([result.estimate for result in results], roc.at(roc.cutoffs[place : place + 2]), 1e-9)
        return [figure for result in results for figure in figures(result, options)]

    assert_engines_agree(question, options=options)


def cohort(seed, size=36):
    rng = np.random.default_rng(seed)
    risk = rng.integers(0, 21, size) / 20
    return rng.integers(1, 9, size), rng.choice([0, 1, 1, 2], size), risk, rng


@pytest.mark.parametrize(
    ("seed", "model"),
    list(
        enumerate(
            [
                lambda rng: {},
                lambda rng: {"sample_weight": rng.integers(1, 4, 36), "landmark": 1, "truncate_at": 1.1},
                lambda rng: {"censoring": tdauc.KaplanMeier(strata=np.arange(36) % 2), "knots": 4},
                lambda rng: {"censoring": tdauc.KaplanMeier(sample=cohort(9)[:2]), "boundary": "inclusive"},
                lambda rng: {"censoring": tdauc.Cox(rng.normal(size=36).round(1))},
                lambda rng: {"censoring": tdauc.Imputed(score_groups=2)},
            ]
        )
    ),
)
def test_the_logistic_regressions(seed, model):
    *columns, rng = cohort(seed)
    options = {"cause": 1, "censoring": tdauc.KaplanMeier()} | model(rng)

    def question(engine):
        c = engine.calibration(*columns, 5, **options)
        results = c.intercept, c.slope, c.curve_at([0.3])
        return [c.ici, c.e50, c.e90, *(figure for result in results for figure in figures(result, options))]

    for fast, slow in zip(question(tdauc), question(exact), strict=True):
        assert np.isfinite(fast).all()
        assert_close(fast, slow, 1e-9)


@given(requests(("marginal",), probabilities=True, max_size=7))
def test_both_find_the_same_regressions_without_a_solution(drawn):
    arguments, options = drawn
    options = options | {"controls": "non-case", "undefined": "nan"}
    try:
        fast, slow = (engine.calibration(*arguments, **options) for engine in (tdauc, exact))
    except tdauc.InputError:
        return
    for name in "intercept", "slope":
        assert_close(getattr(fast, name).estimate, getattr(slow, name).estimate, 1e-9)
