"""The fast engine gives the exact engine's value, or its refusal, for every estimator and option."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tdauc.crosscheck import strategies
from tdauc.engines import WeightSummary
from tdauc.estimand.support import Counts
from tests.core.twins import (
    MODELS,
    OWN_MODELS,
    assert_close,
    assert_engines_agree,
    column,
    requests,
    routes,
    sometimes,
    times,
)

ANALYTIC = (*OWN_MODELS, "known")
DIAGNOSTICS = (*Counts._fields, "excluded", "total_weight", *WeightSummary._fields)


@pytest.mark.parametrize("model", MODELS)
@given(data=st.data(), route=routes, undefined=st.sampled_from(("nan", "raise")))
def test_auc(model, data, route, undefined):
    arguments, options = data.draw(requests([model]))
    assert_engines_agree(
        lambda e: [e.auc(*arguments, undefined=undefined, **options).estimate], route, options
    )


@pytest.mark.parametrize("model", ANALYTIC)
@given(data=st.data(), route=routes)
def test_influence_and_variance(model, data, route):
    arguments, options = data.draw(requests([model]))

    def question(engine):
        result = engine.auc(*arguments, undefined="nan", **options)
        return result.influence, result.variance

    assert_engines_agree(question, route, options)


@times(2)
@given(requests(), routes)
def test_weights_diagnostics_and_roc(drawn, route):
    arguments, options = drawn

    def question(engine):
        result = engine.auc(*arguments, undefined="nan", **options)
        horizon, diagnostics = arguments[3][-1], result.diagnostics
        roc = result.roc(horizon)
        return [
            *(getattr(diagnostics, name) for name in DIAGNOSTICS),
            np.asarray(diagnostics.censoring_pvalue) / 1000,  # a square root magnifies rounding near zero
            *diagnostics.weights(horizon),
            roc.cutoffs,
            *roc.at(roc.cutoffs),
        ]

    assert_engines_agree(question, route, options)


@times(2)
@given(requests(("marginal", *OWN_MODELS, "imputed"), matrices=False, max_size=20), routes)
def test_curve(drawn, route):
    arguments, options = drawn

    def question(engine):
        curve = engine.auc_curve(*arguments[:3], **options)
        return curve.horizons, curve.estimate

    assert_engines_agree(question, route, options)


@times(1.5)
@given(requests(("marginal", *OWN_MODELS), matrices=False), routes, st.booleans())
def test_incident_auc_and_concordance(drawn, route, at_horizons):
    (*cohort, horizons), options = drawn
    options = options | {"boundary": "inclusive", "undefined": "nan"}
    horizons = horizons if at_horizons else None

    def question(engine):
        incident = engine.incident_auc(*cohort, horizons, **options)
        pooled = engine.concordance(*cohort, horizons, **options)
        return incident.horizons, incident.estimate, pooled.horizons, pooled.estimate

    assert_engines_agree(question, route, options)


@times(2)
@given(requests(("marginal", *OWN_MODELS)), routes)
def test_influence_on_concordance(drawn, route):
    arguments, options = drawn
    options = options | {"boundary": "inclusive", "undefined": "nan"}

    def question(engine):
        result = engine.concordance(*arguments, **options)
        return result.estimate, result.influence

    assert_engines_agree(question, route, options)


@times(3)
@given(requests(("marginal", *OWN_MODELS), matrices=False), routes, st.sampled_from((0, 1, 2.5, 40)))
def test_incident_auc_over_a_window(drawn, route, window):
    arguments, options = drawn
    options = options | {"boundary": "inclusive", "undefined": "nan"}

    def question(engine):
        result = engine.incident_auc(*arguments, window=window, **options)
        return result.estimate, result.range, result.influence

    assert_engines_agree(question, route, options)


@times(1.5)
@given(requests(probabilities=True), routes)
def test_brier(drawn, route):
    arguments, options = drawn
    options = options | {"controls": "non-case"}

    def question(engine):
        result = engine.brier(*arguments, undefined="nan", **options)
        analytic = not isinstance(options["censoring"], tdauc.Imputed)
        return result.estimate, result.scaled, result.observed_expected, result.variance if analytic else 0

    assert_engines_agree(question, route, options)


WEIGHTINGS = st.sampled_from(("uniform", "events", "early", "late", lambda h: 1 + h * h))


@times(1.5)
@given(requests(ANALYTIC, least_horizons=2), WEIGHTINGS | st.just((0, 2.5, 1)))
def test_integral_on_a_grid(drawn, weighting):
    arguments, options = drawn
    weighting = weighting[: len(arguments[3])] if isinstance(weighting, tuple) else weighting

    def question(engine):
        integral = engine.auc(*arguments, **options).integrate(weighting)
        return integral.estimate, integral.weights, integral.range, integral.influence

    assert_engines_agree(question, options=options)


@given(requests(("marginal", "strata"), matrices=False, least_horizons=2), WEIGHTINGS, st.booleans())
def test_integral_over_a_range(drawn, weighting, whole):
    (*cohort, horizons), options = drawn
    limits = {} if whole else {"start": min(horizons), "stop": max(horizons)}

    def question(engine):
        integral = engine.auc_curve(*cohort, **options).integrate(weighting, **limits)
        return integral.estimate, integral.influence

    assert_engines_agree(question)


@times(1.5)
@given(st.data(), st.integers(1, 12), routes)
def test_binary_and_pairwise(data, size, route):
    outcome, score = data.draw(column((0, 1), size)), data.draw(strategies.scores(size))
    weight = data.draw(sometimes(strategies.sample_weights(size)))

    def binary(engine):
        result = engine.binary_auc(outcome, score, weight)
        return result.estimate, result.influence, result.variance

    def of(values, group):
        return values and [value for value, is_case in zip(values, outcome, strict=True) if is_case == group]

    assert_engines_agree(binary, route)
    assert_engines_agree(
        lambda e: [e.pairwise_auc(of(score, 1), of(score, 0), of(weight, 1), of(weight, 0))], route
    )


@given(requests(ANALYTIC, matrices=False))
def test_comparison(drawn):
    (time, status, score, horizons), options = drawn

    def question(engine):
        first, second = (
            engine.auc(time, status, s, horizons, undefined="nan", **options) for s in (score, score[::-1])
        )
        difference = engine.compare(first, second)
        return difference.estimate, difference.variance

    assert_engines_agree(question, options=options)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_cox_fit_on_a_realistic_cohort(tied, weighted):
    rng = np.random.default_rng(3)
    x = rng.normal(size=(60, 2)).round(2)
    event, lost = rng.exponential(size=60), rng.exponential(np.exp(-x[:, 0]))
    time = np.minimum(event, lost).round(1 if tied else 6)
    options = {"censoring": tdauc.Cox(x), "sample_weight": rng.integers(1, 4, 60) if weighted else None}
    fast, slow = (e.auc(time, event < lost, x.sum(axis=1), [0.5, 0.3], **options) for e in (tdauc, exact))
    assert_close(fast.estimate, slow.estimate, 1e-9)
    assert_close(fast.influence, slow.influence, 1e-9)


@pytest.mark.parametrize("spread", [1e-12, 1e12, 1e150])
def test_weights_of_very_different_sizes_lose_no_precision(spread):
    rng = np.random.default_rng(4)
    time, status, score = np.arange(1, 61), rng.integers(0, 3, 60), rng.normal(size=60)
    weight = spread ** np.linspace(0, 1, 60).round(1)
    options = {"cause": 1, "controls": "event-free", "sample_weight": weight}
    assert_close(
        tdauc.auc_curve(time, status, score, **options).estimate,
        exact.auc_curve(time, status, score, **options).estimate,
    )


@pytest.mark.parametrize("decimals", [1, 3, 12])
@pytest.mark.parametrize("controls", ["event-free", "non-case"])
def test_the_sweep_on_a_large_cohort_equals_one_horizon_at_a_time(decimals, controls):
    rng = np.random.default_rng(decimals)
    size = 70_000
    time, status = rng.exponential(size=size).round(decimals), rng.integers(0, 3, size)
    score = (rng.normal(size=size) - time).round(decimals)
    curve = tdauc.auc_curve(time, status, score, cause=2, controls=controls)
    picked = np.linspace(0, len(curve.horizons) - 1, 5).astype(int)
    columns = np.tile(score[:, None], 5)
    one_by_one = tdauc.auc(time, status, columns, curve.horizons[picked], cause=2, controls=controls)
    assert_close(curve.estimate[picked], one_by_one.estimate)
