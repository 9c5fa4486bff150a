"""A result hands its plot the right figures, names and options. `test_plots` looks at the pictures."""

from unittest.mock import patch

import numpy as np
import pytest

import tdauc
from tdauc.presentation.plots import curves, snapshots
from tests.core.twins import assert_close, both_engines

RNG = np.random.default_rng(4)
TIME, STATUS, SCORE = RNG.integers(1, 12, 40), RNG.integers(2, size=40), RNG.normal(size=40)
AXES = object()


def handed(module, name, shown, *arguments, **options):
    with patch.object(module, name) as draw:
        assert shown.plot(*arguments, **options) is draw.return_value
    return *draw.call_args.args, draw.call_args.kwargs


def drawn(result, **options):
    return handed(curves, "by_horizon", result, **options)


def auc(horizons=(6, 3), engine=tdauc, score=SCORE, **options):
    return engine.auc(TIME, STATUS, score, horizons, **options)


def assert_limits(limits, expected, name):
    assert_close([limits.low, limits.high], np.reshape(expected, (2, -1)))
    assert (list(limits.places), limits.name) == (list(range(len(limits.low))), name)


@both_engines
def test_a_curve(engine):
    result = auc(engine=engine, landmark=1)
    series, frame, ax, style = drawn(result, ax=AXES, label="new", unit="days", color="red")
    assert (series.x.dtype, series.y.dtype) == (float, float)
    assert_close([series.x, series.y], [[6, 3], result.estimate])
    assert_limits(series.limits, result.band(rng=0), "95% simultaneous band")
    assert (series.label, ax, style) == ("new", AXES, {"stepped": False, "color": "red"})
    assert frame._replace(at_risk=None) == ("Horizon after 1", "AUC", 0.5, None, "days", True)
    assert frame.at_risk(np.array([2.0, 5])) == [str(np.sum(time <= TIME)) for time in (3, 6)]


def test_the_choice_of_limits():
    result = auc()
    bootstrap = result.bootstrap(10, rng=0)
    for interval, expected, name in [
        ("band", result.band(0.8, rng=0), "80% simultaneous band"),
        ("pointwise", result.confidence_interval(0.8), "80% interval"),
        (bootstrap, bootstrap.confidence_interval(0.8), "80% bootstrap interval"),
    ]:
        assert_limits(drawn(result, interval=interval, level=0.8)[0].limits, expected, name)
    assert_limits(drawn(auc(3))[0].limits, auc(3).confidence_interval(), "95% interval")
    series, frame, *_ = drawn(result, interval=None, at_risk=False)
    assert (series.limits, frame.at_risk, frame.x) == (None, None, "Horizon")
    assert drawn(auc(censoring=tdauc.Imputed(score_groups=1)))[0].limits is None


def test_many_horizons_have_limits_at_an_even_selection():
    result = auc(RNG.permutation(np.linspace(3, 9, 1201)))
    limits = drawn(result, interval="pointwise")[0].limits
    chosen = result.horizons[limits.places]
    step = np.diff(chosen).mean()
    assert 20 <= len(chosen) < 1201
    assert np.diff(chosen) == pytest.approx(step, abs=0.0051)
    assert [chosen[0] - 3, 9 - chosen[-1]] == pytest.approx([step / 2] * 2, abs=0.0051)
    assert_close([limits.low[::50], limits.high[::50]], auc(chosen[::50]).confidence_interval())


def test_differences_and_steps():
    difference = tdauc.compare(auc(), auc(score=TIME))
    series, frame, ax, style = drawn(difference, ax=AXES, color="red")
    assert (frame.y, frame.null, ax, style["color"]) == ("AUC difference", 0, AXES, "red")
    assert_close(series.y, difference.estimate)
    series, frame, *_ = drawn(tdauc.compare(auc().integrate(), auc(score=TIME).integrate()))
    assert (list(series.x), frame.x, frame.timed) == ([0], "Integrated over 3 to 6", False)
    assert drawn(tdauc.compare(*(tdauc.binary_auc(STATUS, score) for score in (SCORE, TIME))))[1].x == ""
    assert drawn(tdauc.auc_curve(TIME, STATUS, SCORE))[3] == {"stepped": True}


def landmarks(**options):
    visits = tdauc.Measurements(range(40), [0] * 40, SCORE)
    return tdauc.landmark_auc(range(40), TIME, STATUS, visits, [2, 0, 1], [5, 3], **options)


def test_landmarks():
    result, rising = landmarks(), [1, 2, 0]
    options = {"ax": AXES, "label": "new", "level": 0.8, "unit": "days", "color": "red"}
    several, frame, ax, style = handed(curves, "with_bars", result, **options)
    assert [series.label for series in several] == ["new, horizon 5", "new, horizon 3"]
    for k, series in enumerate(several):
        assert_close([series.x, series.y], [[0, 1, 2], result.estimate[rising, k]])
        assert_limits(series.limits, np.array(result.confidence_interval(0.8))[:, rising, k], "80% interval")
    assert (frame._replace(at_risk=None), ax, style) == (
        ("Landmark", "AUC", 0.5, None, "days", True),
        AXES,
        {"color": "red"},
    )
    assert frame.at_risk([0, 0.5, 2]) == ["40", "", str(np.sum(TIME > 2))]
    (series, _), frame, *_ = handed(curves, "with_bars", result, at_risk=False)
    assert (series.label, series.limits.name, frame.at_risk) == ("Horizon 5", "95% interval", None)
    (series, _), frame, *_ = handed(curves, "with_bars", landmarks(censoring=tdauc.Imputed(score_groups=1)))
    assert (series.limits, frame.at_risk([0])) == (None, ["40"])


@both_engines
def test_an_roc_curve(engine):
    roc = auc(engine=engine).roc(3)
    *points, area, label, ax, style = handed(snapshots, "roc", roc, ax=AXES, color="red")
    assert_close(points, [roc.sensitivity, roc.specificity])
    assert (area, label, ax, style) == (roc.auc, "Horizon 3", AXES, {"color": "red"})
    assert handed(snapshots, "roc", roc, label="new")[3] == "new"
    assert handed(snapshots, "roc", engine.binary_auc(STATUS, SCORE), ax=AXES)[3:5] == (None, AXES)


def test_weights_and_pairs():
    result = auc(landmark=0.5)
    x, weights, *rest = handed(snapshots, "weights", result.diagnostics, 3, ax=AXES, color="red")
    assert_close([x, *weights], [TIME, *result.diagnostics.weights(3)])
    assert rest == [3.5, AXES, {"color": "red"}]
    x, _, end, *_ = handed(snapshots, "weights", tdauc.binary_auc(STATUS, SCORE).diagnostics)
    assert (list(x), end) == (list(SCORE), None)
    shown = result.explain(3)
    assert handed(snapshots, "pair_grid", shown, ax=AXES, color="red") == (
        shown.pairs,
        shown.estimate,
        AXES,
        {"color": "red"},
    )
