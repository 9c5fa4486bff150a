"""The fast engine: numpy, with one sort of the times and one of the scores."""

import math

from tdauc.engines import Engine, Measure
from tdauc.engines.fast import (
    concordance,
    diagnostics,
    incident_window,
    influence,
    integration,
    measures,
    pairs,
    roc,
    weights,
)
from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.threads import map_in_threads

ENGINE = Engine(
    exact=False,
    instant_work=100_000_000,
    map=map_in_threads,
    fit=Fit,
    weights=weights.weights,
    pair_average=pairs.pair_average,
    auc=Measure(measures.auc, influence.auc_derivative),
    incidence=Measure(measures.incidence, influence.incidence_derivative),
    brier=Measure(measures.brier, influence.brier_derivative),
    scaled_brier=measures.scaled_brier,
    observed_expected=measures.observed_expected,
    incident_window=Measure(incident_window.values, incident_window.derivative),
    concordance=concordance.concordance,
    roc=roc.roc,
    variance=influence.variance,
    square_root=math.sqrt,
    combine=influence.combine,
    shares=integration.shares,
    grid_weights=integration.grid_weights,
    interval_weights=integration.interval_weights,
    increments=integration.increments,
    increments_gradient=integration.increments_gradient,
    total_weight=measures.total_weight,
    weight_summary=diagnostics.weight_summary,
    censoring_chi_square=diagnostics.censoring_chi_square,
)
