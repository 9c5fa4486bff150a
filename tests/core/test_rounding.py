"""Floats that differ only by rounding are one time. The witness is the same question in whole months."""

from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

import tdauc
from tdauc import exact
from tdauc.inputs.clocks import read_horizon
from tests.core.twins import assert_close, both_engines

RNG = np.random.default_rng(12)
MONTHS, STATUS, SCORE = RNG.integers(1, 30, 90), RNG.integers(0, 2, 90), RNG.normal(size=90)
HORIZONS = np.array([5, 7, 10, 11, 14, 17])


def years(months, seed, kind=np.float64):
    """Each value by one of several sums that round differently."""
    months = np.asarray(months, dtype=kind)
    ways = [months / 12, months * kind(1 / 12), months * kind(0.1) / kind(1.2)]
    if kind is np.float64:
        ways.append((2001.3 + months / 12) - 2001.3)
    return np.choose(np.random.default_rng(seed).integers(0, len(ways), months.shape), ways)


def whole(months, seed):
    return months


def cohort(engine, unit, **options):
    return engine.auc(unit(MONTHS, 0), STATUS, SCORE, unit(HORIZONS, 1), **options)


def by_landmark(engine, unit):
    ids = np.arange(90)
    visits = tdauc.Measurements(np.tile(ids, 2), unit(np.repeat([0, 7], 90), 2), np.append(SCORE, -SCORE))
    return engine.landmark_auc(ids, unit(MONTHS, 0), STATUS, visits, unit(7, 3), unit(HORIZONS, 1)).results[0]


def transition(engine, unit, origin, rule):
    onset = 1 + np.arange(90) % 11
    start, stop = np.append(0 * onset, onset), np.append(onset, onset + MONTHS)
    to = ["ill"] * 90 + ["dead" if dies else "" for dies in STATUS]
    paths = tdauc.Histories([*range(90)] * 2, unit(start, 4), unit(stop, 5), ["well"] * 90 + ["ill"] * 90, to)
    question = {"source": "ill", "target": "dead", "rule": rule, "origin": origin}
    return engine.transition_auc(paths, np.tile(SCORE, 2), unit(HORIZONS, 1), **question)


QUESTIONS = {
    "horizons": cohort,
    "inclusive": lambda e, unit: cohort(e, unit, boundary="inclusive"),
    "landmark": lambda e, unit: cohort(e, unit, landmark=unit(7, 3)),
    "sample": lambda e, unit: cohort(
        e, unit, landmark=unit(5, 3), censoring=tdauc.KaplanMeier(sample=(unit(MONTHS + 2, 6), STATUS))
    ),
    "curve": lambda e, unit: e.auc_curve(unit(MONTHS, 0), STATUS, SCORE, landmark=unit(7, 3)),
    "concordance": lambda e, unit: e.concordance(unit(MONTHS, 0), STATUS, SCORE),
    "measurements": by_landmark,
    "origin": lambda e, unit: transition(e, unit, unit(7, 3), "occupy"),
    "entry": lambda e, unit: transition(e, unit, "entry", "next"),
}


@both_engines
@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_years_give_the_answer_of_months(engine, kind, question):
    rounded = question(engine, lambda months, seed: years(months, seed, kind))
    assert_close(rounded.estimate, question(tdauc, whole).estimate)


@both_engines
def test_times_that_were_multiplied(engine):
    visits, status, score = np.array([1, 3, 4]), [1, 1, 0], [0.9, 0.1, 0.5]
    assert engine.auc(visits * 0.1, status, score, 0.3).estimate == 0.5
    assert engine.auc(visits, status, score, 0.3 / 0.1).estimate == 0.5
    assert engine.auc([F(1, 9), F(1, 3), 1], status, score, 1 / 3).estimate == 0.5


@both_engines
@pytest.mark.parametrize(
    ("horizon", "just_after"),
    [
        (10**12, 10**12 + 1),
        (1e12, 1e12 + 1),
        (F(1, 3), F(1, 3) + F(1, 10**13)),
        (Decimal("0.3"), Decimal("0.3000000000001")),
        (0.3, 0.3 * (1 + 2e-10)),
    ],
)
def test_what_is_not_rounding_stays_apart(engine, horizon, just_after):
    result = engine.auc([horizon, just_after, 2 * horizon], [1, 1, 0], [3, 1, 2], horizon)
    assert result.diagnostics.cases == 1


@both_engines
def test_fractions_add_up_exactly(engine):
    result = engine.auc([F(2, 7), F(5, 7), 1], [1, 1, 0], [3, 1, 2], F(4, 7), landmark=F(1, 7))
    assert result.diagnostics.cases == 2


@both_engines
def test_scores_have_no_tolerance(engine):
    assert engine.auc([0.1, 0.9], [1, 0], [0.1 * 3, 0.3], 0.5).estimate == 1


def test_a_horizon_does_not_move_with_the_others():
    # Each is within the tolerance of the one before, but only the last is within it of the event.
    horizons = [0.3 * (1 - step * 0.8e-10) for step in (3, 2, 1)]
    assert tdauc.auc([0.1, 0.3, 0.9], [1, 1, 0], [3, 1, 2], horizons).diagnostics.cases.tolist() == [1, 1, 2]


def test_crowded_times_do_not_melt_into_one():
    ticks = np.arange(90)
    crowded = tdauc.concordance(1.7e9 + ticks / 100, STATUS, SCORE)
    assert_close(crowded.estimate, tdauc.concordance(ticks, STATUS, SCORE).estimate)


def test_a_large_cohort_in_years():
    months, status = RNG.integers(1, 3_000, 30_000), RNG.integers(0, 2, 30_000)
    score = RNG.normal(size=30_000)
    curve = tdauc.auc_curve(years(months, 0), status, score)
    assert_close(curve.estimate, tdauc.auc_curve(months, status, score).estimate)


@both_engines
def test_a_time_that_is_put_to_a_result(engine):
    horizons = engine.auc(MONTHS / 5, STATUS, SCORE, [0.1 * 7, 0.1 * 3 * 10]).horizons
    assert [read_horizon(h, "horizon", horizons) for h in (0.7, 3, 0.75)] == [*horizons, 0.75]
    if engine is exact:
        assert read_horizon("7/10", "horizon", horizons) == F(7, 10)
