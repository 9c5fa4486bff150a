"""Every measure, by its name."""

from tdauc.estimand.measures import (
    auc,
    binary,
    brier,
    calibration,
    concordance,
    incident,
    incident_window,
    net_benefit,
    operating_point,
    scaled_brier,
)

MEASURES = {
    measure.name: measure
    for measure in (
        auc.AUC,
        binary.BINARY,
        brier.BRIER,
        scaled_brier.SCALED_BRIER,
        calibration.OBSERVED_EXPECTED,
        calibration.INTERCEPT,
        calibration.SLOPE,
        calibration.CURVE,
        calibration.GROUPS,
        net_benefit.NET_BENEFIT,
        operating_point.SENSITIVITY,
        operating_point.SPECIFICITY,
        operating_point.PPV,
        operating_point.NPV,
        incident.INCIDENT,
        incident_window.INCIDENT_WINDOW,
        concordance.CONCORDANCE,
    )
}
