"""Ordinary inputs that nobody designed: hypothesis draws them."""

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input, Sketch
from tdauc.crosscheck.strategies import cohorts


def pattern(cohort: Sketch) -> Sketch:
    """The cohort's pattern of ties and roles. Its awkward values are left to the probes, which name them."""
    tick = {time: k for k, time in enumerate(sorted({*cohort.time, *cohort.horizons}), 1)}
    return Sketch(
        [tick[t] for t in cohort.time], cohort.status, cohort.score, [tick[h] for h in cohort.horizons]
    )


def drawn(contract: Contract, count: int, random_seed: int) -> list[Input]:
    """The inputs made from `count` cohorts."""
    inputs: list[Input] = []

    @seed(random_seed)
    @settings(
        max_examples=count,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    @given(cohorts(causes=2, min_size=3, defined=True) | cohorts(causes=2, min_size=2))
    def collect(cohort: Sketch) -> None:
        inputs.extend(contract.inputs(pattern(cohort)))

    collect()
    return inputs
