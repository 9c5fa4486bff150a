from dataclasses import replace

from tdauc.estimand.measures.measure import Measure

HARRELL = Measure(
    name="concordance",
    module="concordance",
    estimator="concordance",
    title="Harrell's concordance",
    key="concordance",
    label="C",
    axis="Concordance",
    description="Harrell's concordance, which counts once each pair whose order of failure is known",
    pairs=True,
    pools=True,
    counts=("cases", "competing", "censored"),
    null=0.5,
    intervals=("wilson", "logit", "wald"),
)
ANTOLINI = replace(
    HARRELL,
    title="Antolini's concordance",
    description="Antolini's concordance, which compares a pair's predicted risks at the earlier event time",
)
CONCORDANCE = replace(
    HARRELL,
    title="Uno's concordance",
    description="Uno's concordance, which pools the incident/dynamic pairs up to the horizon",
    unweighted=replace(HARRELL, of_curves=ANTOLINI),
)
