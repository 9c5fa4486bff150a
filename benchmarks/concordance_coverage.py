"""How often the concordance's intervals cover the truth, and how often its test rejects a true null."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

import tdauc
from benchmarks.coverage import REJECTION, both_tests, covers, in_parallel, percent
from benchmarks.timing import table
from tdauc.theory import CompetingRisks, FollowUp, Hazard

TITLE = "Coverage of the concordance"
SEED, SAMPLES, COX_SAMPLES, GRID = 4417, 2_000, 1_000, 1_000
LARGE, FEW = (93, 97), (93, 100)
METHODS = ("wilson", "logit", "wald")

PAGE = """\
How often each 95% interval of [the concordance](concordance.md) covers the truth, in percent. "wilson" is
the default. The score is normal and the hazards are constant, so the truth is an integral with a closed form
in time. Harrell's truth is its own limit, which depends on the censoring. Each study is sampled {samples:,}
times, with a simulation error of 0.5, or under `Cox` {cox_samples:,} times, with one of 0.7. A sample with no
case is drawn again, and one with no interval is a miss. `python -m benchmarks concordance_coverage` repeats
it all, in two to three minutes on one core.

The target is {large[0]}–{large[1]}% with 1,000 subjects, and at least {few[0]}% with fewer. A default that
misses it is in bold.

{intervals}
Below is how often a test at 5% rejects, for two scores that are the true one plus equal, independent noise.

{tests}"""


class Study(NamedTuple):
    size: int
    hazards: list[Hazard]
    follow_up: FollowUp
    horizon: float | None
    method: str = "uno"

    def truth(self):
        """A pair's weight is the chance that i has the event by the horizon, while j is a non-case."""
        score, tau = ndtri((np.arange(GRID) + 0.5) / GRID), self.horizon or np.inf
        rates = [hazard.rate * np.exp(hazard.effect * score) for hazard in self.hazards]
        leaving = sum(rates) + (self.follow_up.rate if self.method == "harrell" else 0)
        competing = sum(rates[1:]) / leaving

        def by_horizon(rate):
            return rates[0][:, None] * -np.expm1(-rate * tau) / rate

        pairs = competing * by_horizon(leaving[:, None])
        pairs += (1 - competing) * by_horizon(leaving[:, None] + leaving)
        return (np.tril(pairs).sum() - np.trace(pairs) / 2) / pairs.sum()

    def samples(self, count):
        rng = np.random.default_rng([SEED, self.size])
        while count:
            time, status, score = self.follow_up.observe(
                CompetingRisks(self.hazards).simulate(self.size, rng=rng), rng
            )
            if np.any((status == 1) & (time <= (self.horizon or np.inf)) & (time < time.max())):
                count -= 1
                yield time, status, score, rng

    def concordance(self, time, status, score):
        options = {"censoring": tdauc.Cox(score)} if self.follow_up.effect else {}
        horizon = self.horizon and min(self.horizon, time.max())
        return tdauc.concordance(
            time, status, score, horizon, method=self.method, cause=1, controls="non-case", **options
        )


ONE, RANDOM = [Hazard(0.14, 1)], FollowUp(rate=0.45)
STUDIES = {
    "Uno's": Study(1000, ONE, RANDOM, 1),
    "Uno's, competing risks": Study(1000, [*ONE, Hazard(0.4, 0.3)], RANDOM, 2),
    "Uno's, no horizon": Study(1000, [Hazard(0.3, 1)], RANDOM, None),
    "Harrell's, no horizon": Study(1000, [Hazard(0.3, 1)], RANDOM, None, "harrell"),
    "`Cox`, log hazard ratio of censoring 0.5": Study(1000, ONE, FollowUp(rate=0.45, effect=0.5), 1),
    "`Cox`, log hazard ratio of censoring 1.2": Study(1000, ONE, FollowUp(rate=0.45, effect=1.2), 1),
    "Uno's, few cases, strong score": Study(150, [Hazard(0.01, 2)], RANDOM, 1),
    "Uno's, few cases, weak score": Study(150, [Hazard(0.08, 0.4)], RANDOM, 1),
    "Harrell's, few subjects": Study(25, [Hazard(0.6, 1)], RANDOM, None, "harrell"),
}
TESTED = ("Uno's", "Uno's, few cases, weak score")


def coverage_row(name):
    study, outcomes = STUDIES[name], []
    truth = study.truth()
    for time, status, score, _ in study.samples(COX_SAMPLES if study.follow_up.effect else SAMPLES):
        result = study.concordance(time, status, score)
        limits = (result.confidence_interval(method=method) for method in METHODS)
        outcomes.append(
            [result.diagnostics.cases, result.estimate, *(covers(pair, truth) for pair in limits)]
        )
    cases, mean, default, *others = np.mean(outcomes, axis=0)
    figures = f"{study.size:,}", f"{cases:.0f}", f"{truth:.3f}", f"{mean:.3f}"
    return [name, *figures, percent(default, LARGE if study.size == 1000 else FEW), *map(percent, others)]


def rejection_row(name):
    study, outcomes = STUDIES[name], []
    for time, status, score, rng in study.samples(COX_SAMPLES):
        rivals = (study.concordance(time, status, s) for s in rng.normal(score, 0.7, (2, study.size)))
        outcomes.append(both_tests(tdauc.compare(*rivals)))
    default, wald = np.mean(outcomes, axis=0)
    return [name, f"{len(outcomes):,}", percent(default, REJECTION), percent(wald)]


def measure():
    header = ["Study", "Subjects", "Mean cases", "Truth", "Mean estimate", *METHODS]
    return PAGE.format(
        samples=SAMPLES,
        cox_samples=COX_SAMPLES,
        large=LARGE,
        few=FEW,
        intervals=table(header, in_parallel(coverage_row, STUDIES)),
        tests=table(["Study", "Samples", "Default", "Wald's"], in_parallel(rejection_row, TESTED)),
    )
