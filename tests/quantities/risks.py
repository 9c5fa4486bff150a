"""Calibration, net benefit, the scaled Brier score and the estimates at a cut-off, with their true values."""

from dataclasses import replace
from functools import cache
from operator import attrgetter, methodcaller

import numpy as np

import tdauc
from tests.quantities.calls import weight_options
from tests.quantities.leads import place, quick
from tests.quantities.regression import Calibrated
from tests.quantities.uncertainty import nudging
from tests.quantities.walk import Found, assert_close

GROUPS = 3
GRID_ROUNDING = 0.5001e-3  # A curve's risks have three digits.
UNBOUNDED = {"bounds": (-np.inf, np.inf), "scale": None}


def called(kind, estimator, truth, horizons, *arguments, **more):
    """The estimator takes the arguments of the Brier score whose truth this is."""
    rows = truth.rows

    def call(setting, nudge):
        setting = replace(setting, horizons=np.atleast_1d(horizons))
        risks = np.column_stack([setting.score(rows, tau) for tau in setting.taus]).squeeze()
        options = weight_options(setting, rows, nudge) | more | {"cause": 1, "landmark": setting.landmark}
        return estimator(rows.time, rows.status, risks, horizons, *arguments, **options)

    return Found(
        kind, call(truth.setting, None), truth, {}, nudging(truth, call), f" as {estimator.__name__}"
    )


def everything_from(truth):
    setting, target = truth.setting, truth.target
    truth = truth if setting.model.name == "strata" else quick(truth)
    fits = [
        Calibrated(setting.score(target.rows, tau), target.rows.weight, *target.weights(tau, "non-case"))
        for tau in setting.taus
    ]
    calibration = called("calibration", tdauc.calibration, truth, list(setting.horizons), groups=GROUPS)
    expected = {name: [fit.distances[name] for fit in fits] for name in fits[0].distances}
    expected |= {"fits": fits, "horizons": setting.horizons, "left_out": [0] * len(fits)}
    yield replace(calibration, expected=expected)
    scaled = called("measure", tdauc.scaled_brier, truth, list(setting.horizons))
    yield replace(scaled, expected=by_horizon(truth, "scaled_brier", truth.scaled))
    yield net_benefit(truth, fits[0])


def by_horizon(truth, key, estimate):
    horizons = truth.setting.horizons
    return UNBOUNDED | {
        "key": key,
        "estimate": estimate,
        "horizons": horizons,
        "place": {"horizon": horizons},
    }


def by_point(truth, key, estimate, name, points, k=0, **beside):
    horizon = truth.setting.horizons[k]
    expected = {"key": key, "estimate": estimate, "horizon": horizon, "points": points, "k": k}
    return expected | beside | {"place": {"horizon": horizon, name: points, **beside}}


def part(found, kind, get, expected, route=""):
    return Found(kind, get(found.value), found.truth, expected, lambda sign: get(found.nudged(sign)), route)


def net_benefit(truth, fit):
    thresholds = [0.2, np.unique(fit.risk)[2], 0.1]  # Unsorted, and one is some subjects' very risk.
    found = called("points", tdauc.net_benefit, truth, truth.setting.horizons[0], thresholds)
    beside = {"treat_all": fit.net_benefit(thresholds, treat_all=True), "treat_none": [0, 0, 0]}
    expected = by_point(truth, "net_benefit", fit.net_benefit(thresholds), "threshold", thresholds, **beside)
    return replace(found, expected=expected | UNBOUNDED | {"thresholds": thresholds})


def versus_treat_all(found, name):
    of = found.expected
    where = {key: of["place"][key] for key in ["horizon", "threshold"]}
    expected = UNBOUNDED | {
        "key": "net_benefit",
        "estimate": of["estimate"] - of["treat_all"],
        "place": where,
    }
    return [part(found, "comparison", methodcaller(name), expected)]


def calibration_measure(found, name):
    if name == "observed_expected":
        expected = by_horizon(found.truth, name, found.truth.observed_expected) | {"scale": "log"}
    else:
        expected = by_horizon(found.truth, name, [getattr(fit, name) for fit in found.expected["fits"]])
    return [part(found, "measure", attrgetter(name), expected)]


def integrate(found, name):
    """Only the scaled Brier score has it."""
    shares, order = found.truth.shares("late"), np.argsort(found.setting.horizons)
    assert_close(found.value.integrate("late").estimate, shares @ found.expected["estimate"][order])


def curves(found, name="curve"):
    """Each runs from the 1st to the 99th percentile, which here are the least and the greatest risk."""
    parts = []
    for k, (fit, curve) in enumerate(zip(found.expected["fits"], found.value.curve, strict=True)):
        assert_close(curve.points, np.linspace(fit.risk.min(), fit.risk.max(), 25), GRID_ROUNDING, "the grid")
        expected = by_point(found.truth, "observed", fit.curve(curve.points), "risk", curve.points, k)
        assert_close(curve.estimate, expected["estimate"])
        parts.append(part(found, "points", lambda value, k=k: value.curve[k], expected, f"[{k}]"))
    return parts


def curve_at(found, name):
    risks = [0.3, 0.01, 0.9]  # Between the knots, and beyond them on either side.
    expected = by_point(found.truth, "observed", found.expected["fits"][2].curve(risks), "risk", risks, 2)
    return [part(found, "points", methodcaller(name, risks, found.setting.horizons[2]), expected)]


def groups(found, name="groups"):
    parts = []
    for k, fit in enumerate(found.expected["fits"]):
        limits, observed, predicted = fit.groups(GROUPS)
        risk = found.setting.score(found.truth.observed.rows, found.setting.taus[k])
        beside = {"predicted": predicted, "subjects": np.bincount(np.searchsorted(limits, risk))}
        expected = by_point(found.truth, "observed", observed, "risk_up_to", limits, k, **beside)
        parts.append(part(found, "points", lambda value, k=k: value.groups[k], expected, f"[{k}]"))
    return parts


def one_of(parts):
    """Every horizon's figures are in `to_dict`, so one horizon's result is enough to walk."""
    return lambda found, name: parts(found)[1:2]


def cutoff_estimates(found, name):
    setting, cutoffs = found.setting, [0.45, 0.3]  # Between two scores, and at one.
    points = [found.truth.target.operating_point(place(found)[1], cutoff) for cutoff in cutoffs]
    estimates = cache(lambda sign: (found.nudged(sign) if sign else found.value).estimates(cutoffs))
    strata = setting.model.name == "strata"
    truth = found.truth if strata and setting.estimator == "auc" else quick(found.truth)
    for key, value in estimates(0)._asdict().items():
        expected = by_point(truth, key, [point[key] for point in points], "cutoff", cutoffs)
        assert_close(value.estimate, expected["estimate"], what=key)
        if setting.thorough and setting.estimator != "binary_auc":
            yield Found(
                "points",
                value,
                truth,
                expected,
                lambda sign, key=key: getattr(estimates(sign), key),
                f".{key}",
            )


def diagnostics(found, name):
    """They are for the right horizons. Their every figure is walked from the AUC and the Brier score."""
    for figure in ["cases", "censored", "smallest_g", "effective_cases"]:
        truth = found.truth.diagnostics[figure][found.expected.get("k", slice(None))]
        assert_close(getattr(found.value.diagnostics, figure), truth, what=figure)
