"""A row for each public name of everything that an estimator returns: a witness, or why it needs none."""

import numpy as np

from tests.quantities import displays, leads, risks, uncertainty
from tests.quantities.walk import NoQuantity, Slow, assert_close


def is_true(found, name):
    value, truth = getattr(found.value, name), found.expected[name]
    if isinstance(truth, str):
        assert value == truth, f"the value is {value}, and the truth is {truth}"
    else:
        assert_close(value, truth)


def true(names):
    return dict.fromkeys(names.split(), is_true)


def no_quantity(names, reason):
    return dict.fromkeys(names.split(), NoQuantity(reason))


def unless_binary(found, name):
    if found.setting.estimator != "binary_auc":
        is_true(found, name)


def no_reasons(found, name):
    assert not any(np.atleast_1d(found.value.reasons)), "every horizon is defined"


PLOT = no_quantity("plot", "It draws figures that have rows of their own.")
TUPLE = no_quantity("count index", "Every tuple has it.")
DISPLAYS = {"summary": displays.summary, "to_dict": displays.to_dict}
OPERATING_POINT = true("sensitivity specificity positive_predictive_value negative_predictive_value")
INNER = "It is the computation behind the other names, and is not in the docs."
ESTIMATES = {
    **no_quantity("statistic inference", INNER),
    **DISPLAYS,
    "estimate": is_true,
    "estimand": leads.estimand,
    "influence": uncertainty.influence,
    "variance": uncertainty.variance,
    "standard_error": uncertainty.standard_error,
    "confidence_interval": uncertainty.confidence_interval,
    "band": Slow(uncertainty.band),
    "bootstrap": Slow(uncertainty.bootstrap),
}

ROWS = {
    "result": {
        **ESTIMATES,
        **PLOT,
        **true("scaled observed_expected range pairs tied_pairs"),
        "horizons": unless_binary,
        "reasons": no_reasons,
        "diagnostics": leads.diagnostics,
        "integrate": leads.integrate,
        "roc": leads.roc,
        "explain": Slow(leads.explain),
    },
    "calibration": {
        **PLOT,
        **no_quantity("statistic", INNER),
        **true("horizons ici e50 e90 left_out"),
        **dict.fromkeys(["observed_expected", "intercept", "slope"], risks.calibration_measure),
        "estimand": leads.estimand,
        "curve": Slow(risks.one_of(risks.curves)),
        "curve_at": risks.curve_at,
        "groups": risks.one_of(risks.groups),
        "summary": displays.calibration_summary,
        "to_dict": Slow(displays.calibration_to_dict),
    },
    "measure": {
        **ESTIMATES,
        **PLOT,
        **true("horizons"),
        "reasons": no_reasons,
        "diagnostics": risks.diagnostics,
        "integrate": risks.integrate,
    },
    "points": {
        **ESTIMATES,
        **PLOT,
        **true("points thresholds treat_all treat_none predicted subjects horizon"),
        "reasons": no_reasons,
        "diagnostics": risks.diagnostics,
        "versus_treat_all": risks.versus_treat_all,
    },
    "integral": {
        **ESTIMATES,
        **true("horizons weights range rule weighting"),
        "sensitivity": Slow(leads.sensitivity),
    },
    "sensitivity": {
        "summary": displays.summary,
        **no_quantity(
            "get items keys values", "Every mapping has it. The integral's row checks the entries."
        ),
    },
    "comparison": {
        **ESTIMATES,
        **PLOT,
        "pvalue": uncertainty.pvalue,
        "adjusted_pvalue": Slow(uncertainty.adjusted_pvalue),
    },
    "landmarks": {
        **DISPLAYS,
        **PLOT,
        **true("landmarks estimate unmeasured"),
        "standard_error": leads.stacked,
        "confidence_interval": leads.stacked,
        "results": leads.landmark_results,
    },
    "interval": {**TUPLE, **true("low high")},
    "bootstrap": {
        **no_quantity("statistic", INNER),
        **true("estimate standard_error undefined"),
        "replicates": uncertainty.replicates,
        "confidence_interval": uncertainty.percentile_interval,
        "summary": displays.summary,
    },
    "roc": {
        **OPERATING_POINT,
        **PLOT,
        **true("auc cutoffs"),
        "horizon": unless_binary,
        "at": leads.operating_points,
        "estimates": risks.cutoff_estimates,
        "summary": displays.summary,
    },
    "operating point": {**TUPLE, **OPERATING_POINT},
    "diagnostics": {
        **DISPLAYS,
        **PLOT,
        **true("cases controls competing censored excluded at_risk effective_cases effective_controls"),
        **true("smallest_g largest_weight heaviest_share total_weight"),
        "censoring_pvalue": uncertainty.censoring_pvalue,
        **no_quantity("warnings", "It is prose about the other figures."),
        "weights": leads.weights,
    },
    "weights": {**TUPLE, **true("case control")},
    "explanation": {
        **PLOT,
        **true("numerator denominator estimate"),
        **dict.fromkeys(["subjects", "cases", "controls"], leads.explained_subjects),
        "pairs": leads.explained_pairs,
        "summary": displays.explanation,
    },
    "subject": {
        **TUPLE,
        **true("row score g case_weight control_weight"),
        "time": unless_binary,
        **no_quantity("ending role g_used", "It is a label, whose effect is in the weights."),
    },
    "pair": {**TUPLE, **true("weight credit"), **no_quantity("case control", "It is one of the subjects.")},
    "estimand": {
        **TUPLE,
        **true("controls competing_are_controls boundary inclusive landmark window truncate_at"),
        **no_quantity("knots", "It names a choice in the call."),
        **no_quantity(
            "measure cause competing censored censoring transition",
            "It names a choice in the call.",
        ),
    },
    "report": {
        **no_quantity("contents", INNER),
        "summary": displays.report_summary,
        "to_dict": displays.report_to_dict,
        **no_quantity("html", "It lays out the tables of `summary`, with plots."),
        **no_quantity("methods", "It is prose about the choices in the call."),
    },
}
