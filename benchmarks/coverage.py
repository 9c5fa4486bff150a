"""How often intervals and bands cover the truth, and how often the paired test rejects a true null."""

import numpy as np

import tdauc
from benchmarks.timing import table
from tdauc.theory import CompetingRisks, FollowUp, ProportionalHazards

TITLE = "Coverage"
SAMPLES, SIZE, HORIZONS = 2_000, 300, [0.25, 0.5, 1.0]
COVERAGE, REJECTION = (93.5, 96.5), (3.5, 6.5)
METHOD = f"""\
{SAMPLES:,} seeded samples of {SIZE} subjects from `tdauc.theory`, at horizons
{", ".join(map(str, HORIZONS))}. Tied times are rounded up to multiples of 0.125. The paired test compares
two scores that are the true one plus independent noise. Figures are percentages, with a simulation error of
0.5. The targets are {COVERAGE[0]}–{COVERAGE[1]} for 95% coverage and {REJECTION[0]}–{REJECTION[1]} for
rejection at 5%; a figure outside is in bold.

"""


def percentages(hits, target):
    rates = np.atleast_1d(100 * np.mean(hits, axis=0))
    return ", ".join(f"{rate:.1f}" if target[0] <= rate <= target[1] else f"**{rate:.1f}**" for rate in rates)


def simulate(population, follow_up, question):
    truth = np.array([float(population.truth(**question).auc(horizon, digits=10)) for horizon in HORIZONS])
    rng = np.random.default_rng(2027)
    outcomes = []
    for _ in range(SAMPLES):
        time, status, score = population.simulate(SIZE, rng=rng, follow_up=follow_up)
        options = question | ({"censoring": tdauc.Cox(score)} if follow_up.effect else {})
        result, first, second = (
            tdauc.auc(time, status, score + spread * rng.normal(size=SIZE), HORIZONS, **options)
            for spread in (0, 1, 1)
        )
        pointwise, band = (
            (low <= truth) & (truth <= high)
            for low, high in (result.confidence_interval(), result.band(rng=rng))
        )
        difference = tdauc.compare(first, second)
        outcomes.append(
            (pointwise, band.all(), difference.pvalue < 0.05, difference.adjusted_pvalue.min() < 0.05)
        )
    return list(
        map(
            percentages, zip(*outcomes, strict=True), (COVERAGE, COVERAGE, REJECTION, REJECTION), strict=False
        )
    )


def measure():
    settings = {
        "One cause": (ProportionalHazards(), 0, {}),
        "Competing risks, non-case controls": (CompetingRisks(), 0, {"cause": 1, "controls": "non-case"}),
        "Censoring by score, Cox weights": (ProportionalHazards(), 0.3, {}),
    }
    rows = [
        [
            name,
            "tied" if step else "continuous",
            *simulate(population, FollowUp(rate=0.45, effect=effect, step=step), question),
        ]
        for name, (population, effect, question) in settings.items()
        for step in (None, 0.125)
    ]
    return METHOD + table(["Setting", "Times", "Intervals", "Band", "Paired test", "Adjusted test"], rows)
