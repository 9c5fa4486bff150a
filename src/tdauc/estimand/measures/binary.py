from dataclasses import replace

from tdauc.estimand.measures.auc import AUC

BINARY = replace(
    AUC,
    name="binary",
    estimator=None,
    title="AUC for a binary outcome",
    description="the AUC, the share of case–control pairs in which the case has the higher score",
    counts=("cases", "controls"),
)
