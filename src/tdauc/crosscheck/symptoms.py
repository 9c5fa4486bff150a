"""Findings that are no entry of the catalogue: they say when a function goes wrong, not what it computes."""

from typing import NamedTuple


class Symptom(NamedTuple):
    title: str
    explanation: str
    kind: str = "fault"


SYMPTOMS = {
    "unknown": Symptom(
        "The cause is unknown",
        "No entry of the catalogue, alone or with others, reproduces the function on every input tried.",
    ),
    "not-repeatable": Symptom(
        "The same input gets different answers",
        "The function draws random numbers or keeps state between calls, so nothing more can be said of it.",
    ),
    "input-changed": Symptom("The input is changed", "The function writes to an array that it is given."),
    "row-order": Symptom("The order of the rows matters", "The subjects are a set, in whatever order."),
    "horizon-order": Symptom("The order of the horizons matters", "Each answer belongs to its own horizon."),
    "score-range": Symptom("The size or sign of the scores matters", "Only the scores' order should count."),
    "score-precision": Symptom("Close scores are not told apart", "Only equal scores are tied."),
    "time-zero": Symptom("Time 0 is mishandled", "Follow-up may end at time 0, like at any other time."),
    "time-scale": Symptom("The unit of time matters", "Only equal times are tied, in whatever unit."),
    "weight-scale": Symptom("The size of the weights matters", "Only the weights' ratios should count."),
    "cause-labels": Symptom("The names of the causes matter", "All causes but the target play one role."),
    "error-on-valid-input": Symptom("No answer for a valid input", "The answer exists for this input."),
    "number-where-undefined": Symptom(
        "A number where there is none", "The answer is undefined for this input: give NaN, or raise an error."
    ),
    "lost-precision": Symptom(
        "Precision is lost",
        "The answers are close but not within the tolerance. The usual causes are rounding the result, "
        "single precision, and an epsilon in a denominator.",
    ),
    "large-samples": Symptom(
        "Large samples go wrong",
        "Small inputs get the right answer. The usual causes are integer overflow, sums in low precision, "
        "binning, and subsampling.",
    ),
    "extreme-weights": Symptom(
        "Large weights go wrong",
        "Nearly everyone is censored early, so G is small and the weights are large. The usual causes are a "
        "cap on the weights and a floor under G, which make another estimator. If that is intended, state it "
        "with `largest_weight`.",
    ),
    "another-weighting": Symptom(
        "Another weighting of the horizons",
        "The result is an average of the right AUCs, with weights that are not negative, add up to 1 and do "
        "not depend on the scores. The catalogue has no name for these weights.",
        "convention",
    ),
    "asymptotically-equal": Symptom(
        "A standard error that agrees in large samples",
        "It differs on small inputs, and approaches the reference as the cohort grows.",
        "convention",
    ),
}
