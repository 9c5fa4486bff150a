"""Ordinary inputs that nobody designed: hypothesis draws them."""

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

from tdauc.crosscheck.contract import Contract
from tdauc.crosscheck.inputs import Input, Sketch
from tdauc.crosscheck.strategies import cohorts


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
        # Only the pattern of ties and roles is kept. Awkward values are left to the probes, which name them.
        tick = {time: k for k, time in enumerate(sorted({*cohort.time, *cohort.horizons}), 1)}
        time, horizons = ([tick[t] for t in times] for times in (cohort.time, cohort.horizons))
        inputs.extend(contract.inputs(cohort._replace(time=time, horizons=horizons)))

    collect()
    return inputs
