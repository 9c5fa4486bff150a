"""Identities that the estimator must satisfy, in each engine on its own."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tdauc.crosscheck import strategies
from tdauc.numeric import fraction
from tests.core.twins import assert_close, assert_exactly, both_engines, column, times

cohorts = strategies.cohorts(causes=3, defined=True, max_horizons=2)
choices = st.fixed_dictionaries({
    "cause": st.just(1),
    "controls": st.sampled_from(("non-case", "event-free")),
    "boundary": st.sampled_from(("strict", "inclusive")),
})  # fmt: skip
few = times(0.5)


def estimate(engine, *arguments, **options):
    return engine.auc(*arguments, **options).estimate


def complete_data_auc(time, status, score, tau, controls):
    cases = [r for t, s, r in zip(time, status, score, strict=True) if t <= tau and s == 1]
    others = [
        r
        for t, s, r in zip(time, status, score, strict=True)
        if t > tau or (s > 1 and controls == "non-case")
    ]
    return Fraction(sum(2 * (r > q) + (r == q) for r in cases for q in others), 2 * len(cases) * len(others))


def aalen_johansen(time, status, tau):
    """The incidence of cause 1, and the survival."""
    incidence, survival = Fraction(0), Fraction(1)
    for u in sorted({t for t in time if t <= tau}):
        at_risk, now = sum(t >= u for t in time), [s for t, s in zip(time, status, strict=True) if t == u]
        incidence += survival * Fraction(now.count(1), at_risk)
        survival *= 1 - Fraction(len(now) - now.count(0), at_risk)
    return incidence, survival


@both_engines
@few
@given(cohorts, choices, st.randoms(use_true_random=False))
def test_what_leaves_the_auc_unchanged(engine, cohort, options, random):
    time, status, score, horizons = cohort
    expected = estimate(engine, *cohort, **options)

    def unchanged(*arguments, **more):
        assert_exactly(estimate(engine, *arguments, **options | more), expected, engine)

    unchanged(time, status, [sorted(score).index(value) ** 3 for value in score], horizons)
    unchanged([t * t + 3 for t in time], status, score, [h * h + 3 for h in horizons])
    order = random.sample(range(len(time)), len(time))
    unchanged(*([values[i] for i in order] for values in (time, status, score)), horizons)
    assert_exactly(estimate(engine, time, status, score, horizons[::-1], **options)[::-1], expected, engine)
    unchanged(time, ["dcba"[code] for code in status], score, horizons, cause="c", censored="d")
    unchanged(time * 3, status * 3, score * 3, horizons)
    later = [
        (t, s) if t <= max(horizons) else (random.randint(20, 23), random.randint(0, 3))
        for t, s in zip(time, status, strict=True)
    ]
    unchanged(
        *zip(*later, strict=True), score, horizons, censored=0 if any(s == 0 for _, s in later) else None
    )


@both_engines
@few
@given(cohorts, choices, st.data())
def test_negation_constants_and_copies(engine, cohort, options, data):
    time, status, score, horizons = cohort
    negated = estimate(engine, time, status, [-value for value in score], horizons, **options)
    assert_exactly(negated, 1 - estimate(engine, *cohort, **options), engine)
    constant = estimate(engine, time, status, [7] * len(time), horizons, **options)
    assert_exactly(constant, [Fraction(1, 2)] * len(horizons), engine)
    copies = data.draw(column((1, 2, 3, 0), len(time)))
    repeated = [
        [v for v, k in zip([*values, extra], [*copies, 1], strict=True) for _ in range(k)] + [other]
        for values, extra, other in ((time, 0, 30), (status, 1, 0), (score, 0, 0))
    ]
    weighted = estimate(
        engine,
        [*time, 0, 30],
        [*status, 1, 0],
        [*score, 0, 0],
        horizons,
        sample_weight=[*copies, 1, 1],
        **options,
    )
    assert_exactly(weighted, estimate(engine, *repeated, horizons, **options), engine)


@both_engines
@few
@given(cohorts, choices, st.data())
def test_without_censoring_by_tau_every_model_gives_the_plain_pair_average(engine, cohort, options, data):
    time, status, score, (tau, *_) = cohort
    status = [2 if code == 0 and t <= tau else code for t, code in zip(time, status, strict=True)]
    labels = data.draw(column((0, 1), len(time)))
    expected = complete_data_auc(time, status, score, tau, options["controls"])
    for model in (
        tdauc.KaplanMeier(),
        tdauc.KaplanMeier(strata=labels),
        tdauc.Cox(labels),
        tdauc.Unweighted(),
        tdauc.Imputed(strata=labels),
    ):
        assert_exactly(
            estimate(engine, time, status, score, tau, censoring=model, **options), expected, engine
        )


@both_engines
@few
@given(cohorts, choices)
def test_the_weights_add_up_to_aalen_johansen_and_kaplan_meier(engine, cohort, options):
    time, status, score, (tau, *_) = cohort
    a, b = engine.auc(time, status, score, tau, **options).diagnostics.weights()
    incidence, survival = aalen_johansen(time, status, tau)
    assert_exactly(a.sum() / len(time), incidence, engine)
    assert_exactly(
        b.sum() / len(time), survival if options["controls"] == "event-free" else 1 - incidence, engine
    )


@both_engines
@few
@given(cohorts, choices, st.lists(st.sampled_from((0, 0.3, 1, 2, 3, 4)), max_size=3))
def test_the_crossed_design_recovers_the_complete_data(engine, cohort, options, censorings):
    time, status, score, (tau, *_) = cohort
    status = [code or 2 for code in status]
    crossed = [
        (min(t, c), s * (t <= c), r)
        for t, s, r in zip(time, status, score, strict=True)
        for c in [*censorings, tau + 0.05]
    ]
    expected = complete_data_auc(time, status, score, tau, options["controls"])
    assert_exactly(estimate(engine, *zip(*crossed, strict=True), tau, **options), expected, engine)


@both_engines
@few
@given(cohorts, choices)
def test_the_non_case_auc_is_a_mixture(engine, cohort, options):
    time, status, score, (tau, *_) = cohort
    arguments = [*time, 0], [*status, 2], [*score, score[0]], tau
    free, everyone = (engine.auc(*arguments, **options | {"controls": c}) for c in ("event-free", "non-case"))
    (a, b_free), (_, b_all) = free.diagnostics.weights(), everyone.diagnostics.weights()
    against_competing = engine.pairwise_auc(arguments[2], arguments[2], a, b_all - b_free)
    share = b_free.sum() / b_all.sum()
    assert_exactly(everyone.estimate, share * free.estimate + (1 - share) * against_competing, engine)


@both_engines
@few
@given(cohorts, choices)
def test_stratifying_by_score_equals_imputing_by_score(engine, cohort, options):
    time, status, score, horizons = cohort
    levels = sorted(set(score))
    time, status, score = time + [30] * len(levels), status + [0] * len(levels), score + levels
    stratified = estimate(
        engine, time, status, score, horizons, censoring=tdauc.KaplanMeier(strata=score), **options
    )
    for model in tdauc.Imputed(strata=score), tdauc.Imputed(score_groups=10**6):
        assert_exactly(
            estimate(engine, time, status, score, horizons, censoring=model, **options), stratified, engine
        )


@both_engines
@few
@given(cohorts, choices)
def test_the_influence_values_add_up_to_zero(engine, cohort, options):
    influence = engine.auc(*cohort, **options).influence
    assert_exactly(influence.sum(axis=0), [0] * len(cohort.horizons), engine)


@both_engines
@few
@given(cohorts, choices)
def test_the_roc_curve_has_the_auc_as_its_area(engine, cohort, options):
    result = engine.auc(*cohort[:3], cohort.horizons[0], **options)
    roc = result.roc()
    area = sum(np.diff(roc.specificity) * (roc.sensitivity[1:] + roc.sensitivity[:-1]) / 2)
    assert_exactly(area, result.estimate, engine)
    assert roc.auc == result.estimate


@both_engines
@few
@given(cohorts, choices, st.sampled_from((None, 0, 0.1, 1)))
def test_the_curve_is_the_auc_at_every_observed_time_where_that_exists(engine, cohort, options, landmark):
    time, status, score, _ = cohort
    time, status, score = [*time, 1.5, 30], [*status, 1, 0], [*score, score[0], score[0]]
    horizons = sorted(
        {fraction(t) - fraction(landmark or 0) for t in time if landmark is None or t > landmark}
    )
    everywhere = estimate(
        engine, time, status, score, horizons, landmark=landmark, undefined="nan", **options
    )
    curve = engine.auc_curve(time, status, score, landmark=landmark, **options)
    defined = everywhere == everywhere
    assert_exactly(curve.horizons, np.array(horizons)[defined], engine)
    assert_exactly(curve.estimate, everywhere[defined], engine)


def test_a_curves_horizons_reproduce_it_when_the_times_have_every_digit():
    rng = np.random.default_rng(0)
    cohort = rng.exponential(size=50), rng.integers(0, 2, 50), rng.normal(size=50)
    curve = tdauc.auc_curve(*cohort, landmark=0.1)
    assert_close(tdauc.auc(*cohort, curve.horizons, landmark=0.1).estimate, curve.estimate)


@both_engines
@given(cohorts, choices, st.booleans())
def test_the_explanation_adds_up_to_the_estimate(engine, cohort, options, imputed):
    options = options | {"censoring": tdauc.Imputed(score_groups=1) if imputed else tdauc.KaplanMeier()}
    horizon = cohort.horizons[-1]
    explanation = engine.auc(*cohort, **options).explain(horizon)
    assert explanation.estimate == exact.auc(*cohort[:3], horizon, **options).estimate
    assert explanation.denominator == sum(s.case_weight for s in explanation.subjects) * sum(
        s.control_weight for s in explanation.subjects
    )


@pytest.mark.parametrize("controls", ["event-free", "non-case"])
@given(strategies.cohorts(causes=2), st.sampled_from(("strict", "inclusive")))
def test_the_estimate_exists_exactly_where_the_definition_says(controls, cohort, boundary):
    time, status, score, (tau, *_) = cohort
    rows = list(zip(time, status, strict=True))
    followed = [t > tau or (boundary == "inclusive" and t == tau and s == 0) for t, s in rows]
    g_is_zero = any(
        s == 0 and t == max(time) and not known for (t, s), known in zip(rows, followed, strict=True)
    )
    positive = not g_is_zero and not (tau > max(time) and 0 in status)
    has_control = any(followed) or (controls == "non-case" and 2 in status)
    expected = positive and has_control and any(t <= tau and s == 1 for t, s in rows)
    options = {"censored": 0 if 0 in status else None, "controls": controls, "boundary": boundary}
    if 1 in status:
        result = tdauc.auc(time, status, score, tau, cause=1, undefined="nan", **options)
        assert (result.reasons is None) == expected == (not np.isnan(result.estimate))
