from tdauc.estimand.measures.measure import Measure

ABSOLUTE_ERROR = Measure(
    name="absolute-error",
    module="absolute_error",
    estimator="absolute_error",
    title="Mean absolute error",
    key="absolute_error",
    label="MAE",
    axis="Mean absolute error",
    description="the mean absolute error of the predicted risks",
    takes_risks=True,
    divides_by_size=True,
)
