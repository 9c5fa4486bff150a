from dataclasses import replace

from tdauc.estimand.measures.auc import AUC

INCIDENT = replace(
    AUC,
    name="incident",
    estimator="incident_auc",
    title="Incident/dynamic AUC",
    axis="Incident AUC",
    description="the incident/dynamic AUC, which compares those who fail at a time with those who outlast it",
    instant=True,
)
