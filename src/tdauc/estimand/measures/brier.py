from tdauc.estimand.measures.measure import Measure

BRIER = Measure(
    name="brier",
    module="brier",
    estimator="brier",
    title="Brier score",
    key="brier",
    label="Brier",
    axis="Brier score",
    description="the Brier score, the weighted mean squared error of the predicted risks",
    takes_risks=True,
    divides_by_size=True,
    beside={"scaled": ("Scaled", "scaled_brier"), "observed_expected": ("O/E", "observed_expected")},
    intervals=("wilson", "logit", "wald"),
)
