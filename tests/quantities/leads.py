"""What a result leads to, each with its true values."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

import tdauc
from tests.quantities.calls import call, call_landmark_auc, input_rows
from tests.quantities.truths import Truth, credit
from tests.quantities.uncertainty import REPLICATES, bootstrap, nudging
from tests.quantities.walk import Found, assert_close

NAMED_WEIGHTINGS = ["uniform", "early", "late", "events"]


def result(setting):
    truth = Truth(setting)
    nudged = nudging(truth, lambda changed, nudge: call(changed, truth.rows, nudge))
    expected = {"estimate": truth.estimate, "horizons": setting.horizons}
    if setting.window:
        expected["range"] = np.add.outer([-setting.window / 2, setting.window / 2], setting.horizons)
    if setting.estimator == "brier":
        expected |= {"scaled": truth.scaled, "observed_expected": truth.observed_expected}
    if setting.estimator == "concordance":
        expected["pairs"], expected["tied_pairs"] = truth.by_horizon(truth.observed.pair_counts).T
    return Found("result", call(setting, truth.rows), truth, expected, nudged)


def rival_of(found):
    return result(replace(found.setting, rival=not found.setting.rival))


def by_landmark(settings):
    results = [result(setting) for setting in settings]
    truth = results[0].truth
    unmeasured = [(truth.rows.kind == setting.unmeasured_kind).sum() for setting in settings]
    labels = [
        {"landmark": each.setting.landmark, "unmeasured": count, "subjects": each.truth.included.sum()}
        for each, count in zip(results, unmeasured, strict=True)
    ]
    expected = {
        "parts": list(zip(results, labels, strict=True)),
        "landmarks": [setting.landmark for setting in settings],
        "estimate": [each.truth.estimate for each in results],
        "unmeasured": unmeasured,
    }
    return Found("landmarks", call_landmark_auc(settings[0], truth.rows), truth, expected)


def landmark_results(found, name):
    parts = [part for part, _ in found.expected["parts"]]
    return [replace(part, value=value) for part, value in zip(parts, found.value.results, strict=True)]


def stacked(found, name):
    """A figure of `landmark_auc` is that of its results, which have their own rows."""
    if not found.setting.has_standard_error:
        return
    if name == "standard_error":
        assert_close(found.value.standard_error, [each.standard_error for each in found.value.results])
    else:
        limits = [each.confidence_interval(0.8) for each in found.value.results]
        assert_close(found.value.confidence_interval(0.8), np.swapaxes(limits, 0, 1))


def comparison(first, second):
    expected = {
        "estimate": first.value.estimate - second.value.estimate,
        "parts": lambda count: np.subtract(
            *(x.value.bootstrap(count, rng=0).replicates for x in (first, second))
        ),
    } | {name: first.expected[name] for name in ["range", "rule"] if name in first.expected}

    def nudged(sign):
        return tdauc.compare(first.nudged(sign), second.nudged(sign))

    return Found(
        "comparison", tdauc.compare(first.value, second.value), first.truth, expected, nudged, " − rival"
    )


def integral(found, weighting):
    truth, horizons = found.truth, sorted(found.setting.horizons)
    curve, events = found.setting.estimator == "auc_curve", weighting == "events"
    numbers = isinstance(weighting, tuple)
    taking_part = slice(-1 if curve and not events else None)
    expected = {
        "estimate": truth.integral(weighting),
        "horizons": horizons[taking_part],
        "weights": truth.shares(weighting)[taking_part],
        "range": (0 if events and not curve else horizons[0], horizons[-1]),
        "rule": "mean" if events or numbers else "steps" if curve else "trapezoid",
        "weighting": "numbers" if numbers else "function" if callable(weighting) else weighting,
        "of": found,
    }
    value = found.value.integrate(weighting)
    route = f"({expected['weighting']})"
    return Found(
        "integral", value, truth, expected, lambda sign: found.nudged(sign).integrate(weighting), route
    )


def named_weightings(setting):
    return NAMED_WEIGHTINGS[:-1] if setting.rule == "occupy" else NAMED_WEIGHTINGS


def integrate(found, name):
    weightings = named_weightings(found.setting)
    if found.setting.rule == "occupy":  # Its chance can fall, so it has no increments to weight by.
        with pytest.raises(tdauc.InputError):
            found.value.integrate("events")
    if found.setting.estimator == "auc_curve":
        assert_part_of_curve(found)
    if found.setting.thorough:
        weightings = [
            *weightings,
            np.square,
            *([] if found.setting.estimator == "auc_curve" else [(3, 1, 2)]),
        ]
    else:
        weightings = [weightings[0 if found.setting.inclusive else -1]]
    for weighting in weightings:
        each = integral(found, weighting)
        # The slow rows are tried on the one weighting that depends on the cohort.
        if weighting != "events":
            each.truth = quick(each.truth)
        yield each


def assert_part_of_curve(found):
    """A range that takes ¾ of the step before τ = 3 and ¼ of the next, and so has one event time."""
    horizon, auc = 3 - found.setting.origin, found.truth.target.auc
    part = {"start": horizon - 0.75, "stop": horizon + 0.25}
    assert_close(found.value.integrate(**part).estimate, 0.75 * auc(2.5) + 0.25 * auc(3.1))
    assert_close(found.value.integrate("events", **part).estimate, auc(3))


def quick(truth):
    other = copy(truth)
    other.setting = replace(truth.setting, thorough=False)
    return other


def sensitivity(found, name):
    chosen = found.expected["weighting"]
    order = [chosen, *(other for other in named_weightings(found.setting) if other != chosen)]
    integrals = found.value.sensitivity()
    assert list(integrals) == order
    parts = [(integral(found.expected["of"], weighting), {}) for weighting in order]
    assert_close([each.estimate for each in integrals.values()], [part.value.estimate for part, _ in parts])
    return [Found("sensitivity", integrals, found.truth, {"parts": parts})]


def place(found):
    """The arguments that choose one horizon, and its τ."""
    setting = found.setting
    return ([] if setting.estimator == "binary_auc" else [setting.horizons[0]]), setting.taus[0]


def roc(found, name):
    (horizon, tau), target = place(found), found.truth.target
    cutoffs = [-np.inf, *np.unique(found.setting.score(target.rows, tau))]
    points = [target.operating_point(tau, cutoff) for cutoff in cutoffs]
    curves = {"cutoffs": cutoffs} | {name: [point[name] for point in points] for name in points[0]}
    expected = curves | {
        "curves": curves,
        "auc": found.truth.estimate[0],
        "horizon": horizon[0] if horizon else None,
    }
    curve = found.value.roc(*horizon)
    return [Found("roc", curve, found.truth, expected, lambda sign: found.nudged(sign).roc(*horizon))]


def operating_points(found, name):
    _, tau = place(found)
    for cutoff in (0.3, 0.45):  # At a score, and between two.
        expected = found.truth.target.operating_point(tau, cutoff)
        yield Found("operating point", found.value.at(cutoff), found.truth, expected, route=f"({cutoff})")


def diagnostics(found, name):
    return [Found("diagnostics", found.value.diagnostics, found.truth, found.truth.diagnostics)]


def weights(found, name):
    (horizon, _), truth = place(found), found.truth
    row, count = input_rows(found.setting, truth.rows)
    expected = np.zeros((2, count))
    expected[:, row[truth.included]] = truth.diagnosed.weights(found.setting.last_times[0])
    return [
        Found("weights", found.value.weights(*horizon), truth, {"case": expected[0], "control": expected[1]})
    ]


def explain(found, name):
    (horizon, tau), observed = place(found), found.truth.observed
    if len(observed.rows) > 50:
        with pytest.raises(tdauc.InputError):
            found.value.explain(*horizon)
        return []
    numerator, denominator = observed.pair_sums(tau)
    expected = {"numerator": numerator, "denominator": denominator, "estimate": found.truth.estimate[0]}
    return [Found("explanation", found.value.explain(*horizon), found.truth, expected)]


def explained_subjects(found, name):
    (_, tau), observed = place(found), found.truth.observed
    (a, b), rows = observed.weights(tau), observed.rows
    chosen = {"subjects": np.ones(len(rows)), "cases": a, "controls": b}[name].nonzero()[0]
    numbers = input_rows(found.setting, found.truth.rows)[0][found.truth.included] + 1
    subjects = getattr(found.value, name)
    assert_close([subject.row for subject in subjects], numbers[chosen])
    if name == "subjects":
        score, g = found.setting.score(rows, tau), observed.own_g(tau)
        for i, subject in enumerate(subjects):
            expected = {"row": numbers[i], "time": rows.time[i], "score": score[i]}
            expected["g"] = g[i] if a[i] + b[i] and not observed.imputed else None
            yield Found(
                "subject", subject, found.truth, expected | {"case_weight": a[i], "control_weight": b[i]}
            )


def explained_pairs(found, name):
    (_, tau), observed = place(found), found.truth.observed
    (a, b), score = observed.weights(tau), found.setting.score(observed.rows, tau)
    products = np.outer(a[a > 0], b[b > 0]).ravel()
    credits = credit(score[a > 0], score[b > 0]).ravel()
    pairs = list(zip(found.value.pairs, products, credits, strict=True))
    return [Found("pair", pair, found.truth, {"weight": w, "credit": c}) for pair, w, c in pairs[::7]]


def estimand(found, name):
    setting = found.setting
    if found.expected.get("rule") == "steps":  # Nobody is censored between the observed times.
        setting = replace(setting, boundary="strict")
    if found.expected.get("key", "").endswith("predictive_value"):  # These are over everyone.
        setting = replace(setting, controls="non-case")
    expected = {
        "controls": setting.controls,
        "competing_are_controls": setting.controls == "non-case",
        "boundary": setting.boundary,
        "inclusive": setting.inclusive,
        "truncate_at": setting.model.truncate_at,
        "landmark": setting.landmark,
        "window": setting.window,
    }
    return (
        []
        if setting.estimator == "binary_auc"
        else [Found("estimand", found.value.estimand, found.truth, expected)]
    )


def report(first, second):
    sections = {"rows": [first, second], "contrasts": [comparison(second, first)]}
    options = {"diagnostics": True, "standard_errors": True, "bootstrap": REPLICATES}
    if hasattr(first.value, "integrate"):
        options |= {"integrate": "uniform", "sensitivity": True}
        old, new = ([integral(each, w) for w in named_weightings(first.setting)] for each in (first, second))
        sections |= {
            "integrals": old + new,
            "integral_contrasts": list(map(comparison, new, old, strict=True)),
        }
    sections |= {
        f"resampled {name}": [bootstrap(p, name)[0] for p in parts] for name, parts in sections.items()
    }
    value = tdauc.Report({"score": first.value, "rival": second.value}, **options)
    return Found("report", value, first.truth, {"sections": sections}, route=" in a Report")
