"""How often the intervals of calibration, net benefit and the operating points cover the truth."""

import numpy as np

import tdauc
from benchmarks.timing import table

TITLE = "Coverage of calibration and net benefit"
SAMPLES, SIZE, HORIZON, CUTOFF, THRESHOLDS = 2_000, 1_000, 2, 0.3, np.array([0.1, 0.3, 0.5, 0.8, 0.9])
SETTINGS = {"Kaplan–Meier": 0, "Cox, log HR 0.5": 0.5, "Cox, log HR 1.2": 1.2}
METHOD = f"""\
{SAMPLES:,} seeded samples of {SIZE:,} subjects, with a standard normal x. The target's hazard is
0.15 exp(0.8 x) and a competing event's 0.1, which gives about 200 observed cases by the horizon, {HORIZON}.
The hazard of censoring is 0.2 exp(βx), with the log hazard ratio β of each column. The model predicts the
true risks. Figures are the percentages of 95% intervals that hold the truth, with a simulation error of 0.5;
those outside 93–97 are in bold. The paired tests compare two noisy copies of the risks, at the 5% level.

At the two highest thresholds about ten subjects or fewer are treated, and the interval is wide on purpose.
With a log hazard ratio of 1.2, few of those at high risk are followed to the horizon, so what rests on them
is covered too seldom.

"""


def true_risk(x):
    target = 0.15 * np.exp(0.8 * x)
    return target / (target + 0.1) * -np.expm1(-(target + 0.1) * HORIZON)


def truths():
    """By quadrature over x."""
    x = np.linspace(-8, 8, 400_001)
    mass, risk = np.exp(-(x**2) / 2) / np.exp(-(x**2) / 2).sum(), true_risk(x)
    mean, positive = mass @ risk, risk > CUTOFF
    true, false = mass @ (risk * positive), mass @ ((1 - risk) * positive)
    return {
        "scaled": mass @ (risk - mean) ** 2 / (mean * (1 - mean)),
        "benefit": [mass @ ((risk - (1 - risk) * p / (1 - p)) * (risk > p)) for p in THRESHOLDS],
        "point": [
            true / mean,
            1 - false / (1 - mean),
            true / (true + false),
            (1 - mean - false) / (1 - true - false),
        ],
    }


def one_sample(rng, effect, truth):
    x = rng.normal(size=SIZE)
    hazards = [0.2 * np.exp(effect * x), 0.15 * np.exp(0.8 * x), np.full(SIZE, 0.1)]
    times = rng.exponential(1 / np.array(hazards))
    outcome, risk = (times.min(axis=0), times.argmin(axis=0)), true_risk(x)
    options = {"cause": 1, "censoring": tdauc.Cox(x) if effect else tdauc.KaplanMeier(), "undefined": "nan"}
    rivals = true_risk(x + rng.normal(0, 0.5, (2, SIZE)))

    def covers(result, value, limits=None):
        low, high = limits or result.confidence_interval()
        return np.where(np.isnan(low), np.nan, (low <= value) & (value <= high))

    def rejects(results):
        pvalue = tdauc.compare(*results).pvalue
        return np.where(np.isnan(pvalue), np.nan, pvalue < 0.05)

    c = tdauc.calibration(*outcome, risk, HORIZON, **options)
    curve, places = c.curve, np.array([0.1, 0.3, 0.6])
    point = tdauc.auc(*outcome, risk, HORIZON, controls="non-case", **options).roc().estimates(CUTOFF)
    benefits = [tdauc.net_benefit(*outcome, r, HORIZON, 0.3, **options) for r in rivals]
    others = [tdauc.calibration(*outcome, r, HORIZON, **options) for r in rivals]
    rows = {
        "Observed/expected": covers(c.observed_expected, 1),
        "Intercept": covers(c.intercept, 0),
        "Slope": covers(c.slope, 1),
        "Curve at 0.1, 0.3, 0.6": covers(c.curve_at(places), places),
        "Curve's band": covers(curve, curve.points, curve.band(rng=rng)).min(),
        "Groups 1, 5, 10": covers(c.groups, c.groups.predicted)[[0, 4, 9]],
        "Scaled Brier score": covers(tdauc.scaled_brier(*outcome, risk, HORIZON, **options), truth["scaled"]),
        f"Net benefit at {', '.join(map(str, THRESHOLDS))}": covers(
            tdauc.net_benefit(*outcome, risk, HORIZON, THRESHOLDS, **options), truth["benefit"]
        ),
        f"Sensitivity, specificity, PPV, NPV at {CUTOFF}": list(
            map(covers, point, truth["point"], strict=True)
        ),
    }
    tests = [
        rejects(r.slope for r in others),
        rejects(r.observed_expected for r in others),
        rejects(benefits),
    ]
    return rows, tests, [c.observed_expected.estimate, c.slope.estimate]


def percentages(hits, low=93, high=97):
    rates = np.atleast_1d(100 * np.nanmean(hits, axis=0))
    return ", ".join(f"{rate:.1f}" if low <= round(rate, 1) <= high else f"**{rate:.1f}**" for rate in rates)


def measure():
    columns, truth = [], truths()
    for effect in SETTINGS.values():
        rng = np.random.default_rng(2027)
        rows, tests, estimates = zip(*(one_sample(rng, effect, truth) for _ in range(SAMPLES)), strict=True)
        column = {name: percentages([row[name] for row in rows]) for name in rows[0]}
        column["Paired tests of slope, O/E, net benefit"] = percentages(tests, 0, 6.5)
        column["Mean O/E, mean slope"] = ", ".join(f"{mean:.3f}" for mean in np.mean(estimates, axis=0))
        column["Samples whose weights were refused"] = sum(
            np.isnan(row["Scaled Brier score"]) for row in rows
        )
        columns.append(column)
    return METHOD + table(
        ["", *SETTINGS], [[name, *(column[name] for column in columns)] for name in columns[0]]
    )
