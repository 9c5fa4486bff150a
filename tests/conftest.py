import os

from hypothesis import HealthCheck, Phase, settings

# TDAUC_EXAMPLES=100 runs every property on a hundred times its usual examples.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60 * int(os.environ.get("TDAUC_EXAMPLES", "1")),
    suppress_health_check=[HealthCheck.too_slow],
)
# Mutation testing needs to know only that a property fails, not its smallest failure.
settings.register_profile(
    "unshrunk",
    settings.get_profile("seeded"),
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
)
settings.load_profile("seeded")
