"""How often intervals and bands cover the truth, and how often the paired test rejects a true null."""

import warnings
from collections import defaultdict
from itertools import product

import numpy as np
from joblib import Parallel, delayed

import tdauc
from benchmarks.designs import KINDS, PAIRS, STUDIES, normal
from benchmarks.timing import table

TITLE = "Coverage"
SEED = 9120
FEW, MANY, AUCS = [(5, 150), (10, 150), (20, 150), (10, 10)], (400, 1600), (0.6, 0.8, 0.95)
SAMPLES, STUDY_SAMPLES, BATCH, CORRELATION = 4_000, 2_000, 250, 0.7
EQUAL_SPREAD, ANY_SHAPE, LARGE, REJECTION = (93, 100), (89, 100), (94, 96), (0, 6.5)
QUESTION = {"cause": 1, "controls": "non-case"}

PAGE = """\
How the [default interval and test](intervals.md) compare with `method="logit"`, and with the test that
`method="wald"` implies. Figures are percentages of seeded samples. A sample with no interval counts as a
miss, and one with no p-value as no rejection. Mean widths are in brackets, from the samples that have both
intervals. `python -m benchmarks coverage` repeats it all, in about five minutes on two cores.

With few cases, the target is a coverage of {equal}% for normal scores of equal spread, and {other}% for any
other. With 2,000 subjects it is {large[0]}–{large[1]}%. A test at 5% should reject at most {rejection}% of
true nulls. A figure for the default that misses its target is in bold.

### Without censoring

Each column is a number of cases and of controls. Each cell is the lowest coverage at true AUCs of {aucs},
from {samples:,} samples each, with a simulation error of about 0.4. The last column also has the default's
highest. With all the errors in cases, coverage is also a binomial sum, which has no simulation error; the
tests hold that sum to the targets.

{intervals}
The paired test compares two scores with the same true AUC, made from normal draws with a correlation of
{correlation}. Each cell is the highest rate of rejection at the three AUCs, for the default and then Wald's.

{tests}
### With censoring

The studies are in `benchmarks/designs.py`, and each has three horizons. A small one is sampled
{study_samples:,} times, with a simulation error of 0.5, and a large one {samples:,} times. A sample with no
case at the first horizon has no AUC, and is drawn again. Each cell is the worst of the horizons. An integral
is uniform over them, and the Brier score is that of the true risks.

{studies}
Below, each cell gives the default, and then the logit band or Wald's test. A band covers if it holds all
three horizons, and the adjusted test rejects if it does at any. The rival of the true score has the same AUC,
with normal scores and the cases' spread double. The two Brier scores are equal too: one is of risks that are
too high, and one of risks as much too low.

{derived}"""


def percent(rate, target=(0, 100)):
    figure = round(100 * rate, 1)
    return f"{figure:.1f}" if target[0] <= figure <= target[1] else f"**{figure:.1f}**"


def covers(limits, truth):
    return (limits.low <= truth) & (truth <= limits.high)


def both_intervals(result, truth):
    """Whether the default and the logit interval cover, and their widths where both exist."""
    limits = [result.confidence_interval(method=method) for method in (None, "logit")]
    widths = np.array([high - low for low, high in limits])
    return np.array(
        [*(covers(pair, truth) for pair in limits), *np.where(np.isnan(widths[1]), np.nan, widths)]
    )


def both_tests(difference):
    low, high = difference.confidence_interval(method="wald")
    return np.array([difference.pvalue < 0.05, (low > 0) | (high < 0)])


def uncensored(kind, auc, draws, cases):
    """One call estimates a batch of samples: each is a column of scores, at the same horizon."""
    is_case = np.arange(len(draws)) < cases
    scores = np.concatenate(kind(auc, draws[:cases], draws[cases:]))
    return tdauc.auc(np.where(is_case, 1, 3), is_case, scores, [2] * BATCH)


def batches(groups, count):
    rng = np.random.default_rng([SEED, *groups])
    return (rng.normal(size=(count, sum(groups), BATCH)) for _ in range(SAMPLES // BATCH))


def interval_rates(kind, groups, auc):
    results = (uncensored(kind, auc, draws, groups[0]) for (draws,) in batches(groups, 1))
    return np.nanmean(np.hstack([both_intervals(result, auc) for result in results]), axis=1)


def rejection_rates(kinds, groups, auc):
    outcomes = []
    for draws, noise in batches(groups, 2):
        pair = zip(kinds, (draws, CORRELATION * draws + np.sqrt(1 - CORRELATION**2) * noise), strict=True)
        outcomes.append(both_tests(tdauc.compare(*(uncensored(kind, auc, d, groups[0]) for kind, d in pair))))
    return np.hstack(outcomes).mean(axis=1)


def study_outcomes(study, truth, brier_truth, rng):
    complete = study.population.simulate(study.size, rng=rng)
    time, status, score = study.follow_up.observe(complete, rng)
    if not (cases := ((time[:, None] <= study.horizons) & (status[:, None] == 1)).sum(axis=0))[0]:
        return study_outcomes(study, truth, brier_truth, rng)
    options = QUESTION | ({"censoring": tdauc.Cox(score)} if study.follow_up.effect else {})
    is_case = (complete.time[:, None] <= study.horizons) & (complete.status[:, None] == 1)
    noise, risks = rng.normal(size=(study.size, 1)), study.risks(score)
    rival_score = np.where(is_case, *normal(2, truth, noise, noise))
    auc, rival = (tdauc.auc(time, status, s, study.horizons, **options) for s in (score, rival_score))
    brier, too_high, too_low = (
        tdauc.brier(time, status, risks + shift * risks * (1 - risks), study.horizons, **options)
        for shift in (0, 0.5, -0.5)
    )
    integral, difference = auc.integrate(), tdauc.compare(auc, rival)
    return {
        "cases": cases,
        "AUC": both_intervals(auc, truth),
        "Brier score": both_intervals(brier, brier_truth),
        "Integrated AUC": both_intervals(integral, truth @ integral.weights)[:, None],
        "Band": [[covers(auc.band(method=m, rng=rng), truth).all()] for m in (None, "logit")],
        "Paired test": both_tests(difference),
        "Adjusted test": [[np.any(difference.adjusted_pvalue < 0.05)]],
        "Test of integrals": both_tests(tdauc.compare(integral, rival.integrate()))[:, None],
        "Test of Brier scores": both_tests(tdauc.compare(too_high, too_low)),
    }


def study_rates(study):
    rng, outcomes = np.random.default_rng([SEED, study.size]), defaultdict(list)
    truth = np.array([float(study.population.truth(**QUESTION).auc(h, digits=8)) for h in study.horizons])
    brier_truth = study.true_brier()
    for _ in range(SAMPLES if study.size == sum(MANY) else STUDY_SAMPLES):
        for name, outcome in study_outcomes(study, truth, brier_truth, rng).items():
            outcomes[name].append(outcome)
    return {name: np.nanmean(values, axis=0) for name, values in outcomes.items()}


def in_parallel(function, *axes):
    def quietly(*arguments):
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of missing intervals
            return function(*arguments)

    return Parallel(n_jobs=-1)(delayed(quietly)(*arguments) for arguments in product(*axes))


def coverage_cell(rates, widths, target=(0, 100)):
    """The lowest coverage, or the range where the target has a top, and the mean width."""
    ends = (min(rates), max(rates)) if target == LARGE else (min(rates),)
    return f"{'–'.join(dict.fromkeys(percent(end, target) for end in ends))} ({np.mean(widths):.3f})"


def rejection_cell(default, *others):
    return " / ".join([percent(max(default), REJECTION), *(percent(max(rates)) for rates in others)])


def uncensored_tables():
    groups = [*FEW, MANY]
    header = [f"{cases:,} and {controls:,}" for cases, controls in groups]
    rates = np.reshape(
        in_parallel(interval_rates, KINDS.values(), groups, AUCS), (len(KINDS), len(groups), -1, 4)
    )
    rows = []
    for place, (name, cells) in enumerate(zip(KINDS, rates, strict=True)):
        targets = [ANY_SHAPE if place else EQUAL_SPREAD] * len(FEW) + [LARGE]
        rows.append(
            [name, "default", *map(coverage_cell, cells[..., 0], cells[..., 2], targets, strict=True)]
        )
        rows.append(["", "logit", *map(coverage_cell, cells[..., 1], cells[..., 3], strict=True)])
    rates = np.reshape(in_parallel(rejection_rates, PAIRS.values(), FEW, AUCS), (len(PAIRS), len(FEW), -1, 2))
    tests = [
        [name, *(rejection_cell(*cell.T) for cell in cells)] for name, cells in zip(PAIRS, rates, strict=True)
    ]
    return {
        "intervals": table(["Scores", "Interval", *header], rows),
        "tests": table(["Scores", *header[:-1]], tests),
    }


def censored_tables():
    measures = ["AUC", "Integrated AUC", "Brier score"]
    tests = ["Paired test", "Adjusted test", "Test of integrals", "Test of Brier scores"]
    intervals, derived = [], []
    for (name, study), rates in zip(STUDIES.items(), in_parallel(study_rates, STUDIES.values()), strict=True):
        target = LARGE if study.size == sum(MANY) else ANY_SHAPE
        cases = ", ".join(f"{count:.0f}" for count in rates["cases"])
        cells = [rates[measure] for measure in measures]
        intervals.append(
            [name, f"{study.size:,}", cases, "default", *(coverage_cell(c[0], c[2], target) for c in cells)]
        )
        intervals.append(["", "", "", "logit", *(coverage_cell(c[1], c[3]) for c in cells)])
        (band,), (logit_band,) = rates["Band"]
        bands = f"{percent(band, target)} / {percent(logit_band)}"
        derived.append([name, bands, *(rejection_cell(*rates[test]) for test in tests)])
    return {
        "studies": table(["Study", "Subjects", "Mean cases", "Interval", *measures], intervals),
        "derived": table(["Study", "Band", *tests], derived),
    }


def measure():
    return PAGE.format(
        equal=EQUAL_SPREAD[0],
        other=ANY_SHAPE[0],
        large=LARGE,
        rejection=REJECTION[1],
        aucs=", ".join(map(str, AUCS)),
        samples=SAMPLES,
        study_samples=STUDY_SAMPLES,
        correlation=CORRELATION,
        **uncensored_tables(),
        **censored_tables(),
    )
