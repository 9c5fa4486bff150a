from dataclasses import replace

from tdauc.estimand.measures.incident import INCIDENT

INCIDENT_WINDOW = replace(
    INCIDENT,
    name="incident-window",
    module="incident_window",
    estimator=None,
    title="Incident/dynamic AUC, averaged over a window",
    description="the incident/dynamic AUC, averaged over the cases in a window around each horizon",
    instant=False,
    pools=True,
    counts=("cases",),
)
