"""Every measure, by its name."""

from tdauc.estimand.measures import auc, binary, brier, concordance, incident, incident_window

MEASURES = {
    measure.name: measure
    for measure in (
        auc.AUC,
        binary.BINARY,
        brier.BRIER,
        incident.INCIDENT,
        incident_window.INCIDENT_WINDOW,
        concordance.CONCORDANCE,
    )
}
