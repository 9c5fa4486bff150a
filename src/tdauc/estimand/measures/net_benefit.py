from tdauc.estimand.measures.measure import Measure

NET_BENEFIT = Measure(
    name="net-benefit",
    module="net_benefit",
    title="Net benefit",
    key="net_benefit",
    label="Net benefit",
    axis="Net benefit",
    description="the net benefit of treating those whose predicted risk is above a threshold",
    takes_risks=True,
    divides_by_size=True,
    counts=(),
    null=0,
    intervals=("adjusted", "wald"),
)
