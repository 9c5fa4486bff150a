"""Faults outside the catalogue, the stated domain, and the options."""

import json
import subprocess
import sys
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

import tdauc
from tdauc.crosscheck import assert_agrees, check
from tests.crosscheck.made import QUICK, function_with, names


def auc(outcome, score):
    cases, controls = score[outcome == 1], np.sort(score[outcome == 0])
    twice_wins = controls.searchsorted(cases, "left").sum() + controls.searchsorted(cases, "right").sum()
    return twice_wins / 2 / (len(cases) * len(controls))


def ties_win(outcome, score):
    return (score[outcome == 1, None] >= score[outcome == 0]).mean()


def refuses_negative(outcome, score):
    if score.min() < 0 or score.max() > 1:
        raise ValueError("not a probability")
    return auc(outcome, score)


def single_precision(outcome, score):
    return np.float32(auc(outcome, score.astype(np.float32)))


def clears_its_input(outcome, score):
    value = auc(outcome, score)
    score[:] = 0
    return value


calls = count()
FAULTS = [
    ("row-order", lambda outcome, score: auc(outcome, score.argsort(kind="stable").argsort())),
    ("score-range", refuses_negative),
    ("score-precision", lambda outcome, score: auc(outcome, np.where(abs(score) < 1e-6, 0, score))),
    ("lost-precision", lambda outcome, score: round(auc(outcome, score), 4)),
    ("input-changed", clears_its_input),
    ("not-repeatable", lambda outcome, score: auc(outcome, score) + next(calls) * 1e-6),
    ("error-on-valid-input", lambda outcome, score: auc(outcome, score) if len(score) > 2 else sys.exit()),
    ("error-on-valid-input", lambda outcome, score: (auc(outcome, score), "a tuple")),
    ("number-where-undefined", lambda outcome, score: np.nan_to_num(auc(outcome, score), nan=1)),
    ("unknown", lambda outcome, score: auc(outcome, score) ** 2),
]


@pytest.mark.parametrize(("name", "function"), FAULTS)
def test_each_fault_is_reported_once(name, function):
    report = check(function, "binary", **QUICK)
    assert (report.verdict, names(report), report.departures) == ("differs", [name], [])
    assert report.counterexample.rows <= 4


@pytest.mark.peers  # slow
def test_an_overflow_of_32_bits():
    def overflows(outcome, score):
        cases, controls = np.int32(outcome.sum()), np.int32((1 - outcome).sum())
        return auc(outcome, score) * float(cases) * float(controls) / (cases * controls)

    report = check(overflows, "binary", examples=0, largest=140_000)
    assert names(report) == ["large-samples"]
    assert 2**31 < report.counterexample.rows**2 / 4 < 2**32
    assert len(str(report)) < 2000


def test_a_cap_on_the_weights_is_a_fault_unless_stated():
    def capped(time, status, score, horizon):
        return tdauc.auc(time, status, score, horizon, truncate_at=50).estimate

    assert names(check(capped, examples=0, largest=400)) == ["extreme-weights"]
    assert check(capped, examples=0, largest=400, largest_weight=50).verdict == "agrees"


def test_a_counterexample_is_true():
    example = check(function_with("g-at-event"), **QUICK).counterexample
    time, status, score, horizon = example.arguments.values()
    assert Fraction(example.expected) == tdauc.exact.auc(time, status, score, horizon).estimate
    assert (example.got,) == function_with("g-at-event")(*map(np.array, (time, status, score)), horizon)
    assert abs(example.got - Fraction(example.expected)) > 0.01
    assert example.expected in example.working


@pytest.mark.parametrize(
    ("function", "domain"),
    [
        (refuses_negative, {"score_range": (0, 1)}),
        (single_precision, {"float32": True}),
        (lambda outcome, score: auc(outcome, np.where(abs(score) < 1e-6, 0, score)), {"tie_tolerance": 1e-6}),
        (lambda outcome, score: auc(outcome, np.log(score - 100)), {"score_range": (101, 102)}),
    ],
)
def test_a_stated_domain_is_kept_to(function, domain):
    assert check(function, "binary", **QUICK).verdict == "differs"
    assert check(function, "binary", examples=0, largest=400, **domain).verdict == "agrees"


@pytest.mark.peers  # slow
def test_a_weighting_outside_the_catalogue_is_a_convention():
    def integral(weight):
        def function(time, status, score, horizons):
            values = tdauc.auc(time, status, score, horizons).estimate
            return values @ weight(horizons) / weight(horizons).sum()

        return names(check(function, "integrated", **QUICK))

    assert integral(lambda h: 1 + h**2) == ["another-weighting"]
    assert integral(lambda h: h - h.min() - np.ptp(h) / 7) == ["unknown"]


def test_a_standard_error_that_converges_is_a_convention():
    def scaled(factor):
        def function(time, status, score, horizon):
            return tdauc.auc(time, status, score, horizon).standard_error * factor(len(time))

        return names(check(function, "se", **QUICK))

    # Like a jackknife, this one has no answer for a single pair.
    assert scaled(lambda n: 1 + 1 / (n - 2)) == ["asymptotically-equal"]
    assert scaled(lambda n: 1.02) == ["unknown"]


def test_the_same_seed_gives_the_same_report():
    first, second = (check(ties_win, "binary", examples=20, largest=0, seed=7) for _ in range(2))
    assert (first, str(first)) == (second, str(second))
    assert json.loads(json.dumps(first.to_dict(), allow_nan=False))["counterexample"]["expected"] == "1/2"


def test_the_assertion_accepts_what_is_known():
    with pytest.raises(AssertionError, match="not listed as known: ties-win"):
        assert_agrees(ties_win, "binary", known=["row-order"], **QUICK)
    assert assert_agrees(ties_win, "binary", known=["ties-win"], **QUICK).departures == ["ties-win"]
    with pytest.raises(tdauc.InputError, match="nearest name is 'ties-win'"):
        assert_agrees(ties_win, "binary", known=["tie-win"])


def test_a_function_of_nothing_is_not_checked():
    with pytest.raises(tdauc.InputError, match="cannot be called as"):
        check(lambda: 0.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "censored"}, r"cannot be called as f\(time, status, score, horizon\)"),
        ({"target": "roc"}, "is not one of"),
        ({"controls": "non-case"}, "controls: matters only"),
        ({"takes": ["matrix"]}, "is not one of 'weights'"),
        ({"score_range": (1, 0)}, "score_range"),
        ({"score_range": (0, 1e-3), "tie_tolerance": 1e-3}, "leaves no room"),
        ({"tolerance": float("nan")}, "tolerance"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(tdauc.InputError, match=message):
        check(auc, **{"target": "binary", **options})


def test_importing_is_light():
    code = "import sys, tdauc; tdauc.crosscheck.check; print({'hypothesis', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
