"""The measures of calibration. All but the first and the groups come from a weighted logistic regression."""

from dataclasses import replace

from tdauc.estimand.measures.measure import Measure

OBSERVED_EXPECTED = Measure(
    name="observed-expected",
    module="observed_expected",
    title="Observed over expected risk",
    key="observed_expected",
    label="O/E",
    axis="Observed / expected",
    description="the ratio of the observed risk to the mean predicted risk",
    takes_risks=True,
    null=1,
    intervals=("log", "wald"),
    undefined="no-expected-risk",
)
INTERCEPT = Measure(
    name="calibration-intercept",
    module="calibration_intercept",
    title="Calibration intercept",
    key="intercept",
    label="Intercept",
    axis="Calibration intercept",
    description="the calibration intercept, from a weighted logistic regression with the logit of the risk "
    "as an offset",
    takes_risks=True,
    null=0,
    undefined="no-calibration-fit",
)
SLOPE = replace(
    INTERCEPT,
    name="calibration-slope",
    module="calibration_slope",
    title="Calibration slope",
    key="slope",
    label="Slope",
    axis="Calibration slope",
    description="the calibration slope, from a weighted logistic regression on the logit of the risk",
    null=1,
)
CURVE = Measure(
    name="calibration-curve",
    module="calibration_curve",
    title="Calibration curve",
    key="observed",
    label="Observed",
    axis="Observed risk",
    description="the calibration curve, from a weighted logistic regression on a restricted cubic spline",
    takes_risks=True,
    counts=(),
    intervals=("logit", "wald"),
    undefined="no-calibration-fit",
)
GROUPS = replace(
    CURVE,
    name="calibration-groups",
    module="share",
    title="Calibration in groups of predicted risk",
    description="the observed risk within quantile groups of the predicted risk",
    cells=(("case", True), ("control", True)),
    intervals=("wilson", "logit", "wald"),
    undefined="nobody-known",
)
