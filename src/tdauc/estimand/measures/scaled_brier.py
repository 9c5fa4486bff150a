from dataclasses import replace

from tdauc.estimand.measures.brier import BRIER

SCALED_BRIER = replace(
    BRIER,
    name="scaled-brier",
    module="scaled_brier",
    estimator="scaled_brier",
    title="Scaled Brier score",
    key="scaled_brier",
    label="Scaled Brier",
    axis="Scaled Brier score",
    description="the scaled Brier score, the share of the null model's Brier score that a model removes",
    beside={},
    null=0,
    intervals=("wald",),
    undefined="one-outcome",
)
