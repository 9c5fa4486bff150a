from tdauc.estimand.measures.measure import Measure

AUC = Measure(
    name="auc",
    module="auc",
    estimator="auc",
    title="Cumulative/dynamic AUC",
    key="auc",
    label="AUC",
    axis="AUC",
    description="the cumulative/dynamic AUC, the weighted share of case–control pairs in which the case has "
    "the higher score",
    pairs=True,
    null=0.5,
    intervals=("wilson", "logit", "wald"),
)
