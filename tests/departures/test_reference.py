"""With no departure the catalogue's arithmetic is the exact engine's, and its labels follow one rule."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdauc import UndefinedError, exact
from tdauc.crosscheck.strategies import cohorts
from tdauc.departures import CATALOGUE, Cohort, Horizons, Integral, Variance, evaluate
from tdauc.departures.evaluation import in_floats

controls = st.sampled_from(["event-free", "non-case"])
boundaries = st.sampled_from(["strict", "inclusive"])


def engine(cohort, horizons, **options):
    censored = 0 if 0 in cohort.status else None
    return exact.auc(*cohort[:3], horizons, cause=1, censored=censored, **options)


@given(
    cohorts(causes=3, min_size=2).filter(lambda c: 1 in c.status),
    controls,
    boundaries,
    st.sampled_from([None, 0.1, 1]),
)
def test_the_auc_and_its_variance(cohort, controls, boundary, landmark):
    options = {"controls": controls, "boundary": boundary, "landmark": landmark}
    problem = Cohort(*cohort[:3], cohort.horizons[0], **options)
    try:
        result = engine(cohort, problem.horizon, **options)
    except UndefinedError:
        assert evaluate(problem) is None
    else:
        assert (evaluate(problem), evaluate(Variance(problem))) == (result.estimate, result.variance)
        assert in_floats(()).answer(problem) == pytest.approx(result.estimate, abs=1e-12)


@given(cohorts(defined=True).filter(lambda c: len(c.horizons) > 1), st.sampled_from(["uniform", "events"]))
def test_the_integral(cohort, weighting):
    problem = Integral(Horizons([Cohort(*cohort[:3], horizon) for horizon in cohort.horizons]), weighting)
    assert evaluate(problem) == engine(cohort, cohort.horizons).integrate(weighting=weighting).estimate


COMPLETE = Cohort(
    [1, 2, 2, 3, 4, 4, 5, 7, 8],
    [1, 2, 1, 1, 2, 1, 1, 2, 1],
    [9, 7, 2, 6, 1, 3, 5, 4, 8],
    4,
    controls="non-case",
)
LEAVING = (1, 2, 4, 9)
CROSSED = replace(
    COMPLETE,
    time=[min(t, c) for t in COMPLETE.time for c in LEAVING],
    status=[k * (t <= c) for t, k in zip(COMPLETE.time, COMPLETE.status, strict=True) for c in LEAVING],
    score=[score for score in COMPLETE.score for _ in LEAVING],
)


@pytest.mark.parametrize(
    "name", [e.name for e in CATALOGUE.values() if e.kind == "convention" and "competing" in e.targets]
)
def test_a_convention_recovers_its_complete_data_value(name):
    assert evaluate(CROSSED, name) == evaluate(COMPLETE, name)


@pytest.mark.parametrize(
    "name",
    ["g-at-event", "status-flipped-kaplan-meier", "unweighted", "mixed-boundary", "mixed-boundary-strict"],
)
def test_a_fault_in_the_weights_does_not(name):
    assert evaluate(CROSSED, name) != evaluate(COMPLETE, name) == evaluate(COMPLETE)


def test_the_nelson_aalen_form_is_what_riskregression_prints():
    variance = evaluate(Variance(Cohort([1, 1, 2, 3], [1, 0, 1, 0], [4, 1, 2, 3], 2)), "se-nelson-aalen")
    assert isinstance(variance, Fraction)
    assert variance**0.5 == pytest.approx(0.39648455203198013, abs=1e-15)
