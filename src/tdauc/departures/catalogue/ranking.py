"""Departures in how two scores are compared."""

from functools import partial
from itertools import pairwise
from statistics import median

import numpy as np

from tdauc.departures.departure import EVERY_AUC, entry
from tdauc.departures.steps import tally_pairs
from tdauc.numeric import Number

TIE_TOLERANCE = 1e-8


def merge_close_scores(scores: list[Number]) -> list[Number]:
    """Give each run of scores, with no gap above the tolerance, the lowest score of the run."""
    merged = {score: score for score in scores}
    for lower, higher in pairwise(sorted(merged)):
        if higher - lower <= TIE_TOLERANCE:
            merged[higher] = merged[lower]
    return [merged[score] for score in scores]


def to_float32(value: Number) -> float:
    with np.errstate(over="ignore"):
        return float(np.float32(float(value)))


fault = partial(entry, kind="fault", targets=EVERY_AUC)
program_fault = partial(fault, on_paper=False)

DEPARTURES = (
    fault(
        "ties-win",
        "Ties get full credit",
        "a tie counts as a win",
        "A case and a control with the same score earn 1, not ½. A score that is the same for everyone then "
        "looks perfect, and rounding a score improves it.",
        targets=(*EVERY_AUC, "se"),
        share=lambda pairs: (pairs.wins + pairs.ties) / pairs.total,
    ),
    fault(
        "ties-lose",
        "Ties get no credit",
        "a tie counts as a loss",
        "A case and a control with the same score earn 0, not ½. A score that is the same for everyone then "
        "has an AUC of 0, and any score with few distinct values is marked down.",
        targets=(*EVERY_AUC, "se"),
        share=lambda pairs: pairs.wins / pairs.total,
    ),
    fault(
        "ties-dropped",
        "Tied pairs are left out",
        "tied pairs are left out",
        "Tied pairs are removed from the denominator as well as the numerator. The score is then judged only "
        "on the pairs that it dares to order, which pushes the result away from ½.",
        share=lambda pairs: pairs.wins / (pairs.total - pairs.ties),
    ),
    fault(
        "survival-as-risk",
        "The score's direction is reversed",
        "a lower score is taken for a higher risk, as when survival is passed in place of risk",
        "The result is 1 − AUC. Survival probabilities and predicted times fall as risk rises: negate them, "
        "or pass one minus the survival probability.",
        orient=lambda auc, cases, controls: 1 - auc,
    ),
    program_fault(
        "never-below-half",
        "The better direction is chosen",
        "the larger of AUC and 1 − AUC is reported",
        "The direction is chosen after seeing the outcomes. A useless score then averages above ½, and a "
        "score that ranks people backwards looks good.",
        orient=lambda auc, cases, controls: max(auc, 1 - auc),
    ),
    program_fault(
        "direction-from-medians",
        "The medians choose the direction",
        "the scores are reversed when the controls have the higher median",
        "The direction is chosen after seeing the outcomes, by comparing the two groups' median scores. That "
        "biases the AUC of a weak score upwards, and hides a score that ranks people backwards.",
        targets=("binary",),
        orient=lambda auc, cases, controls: (
            auc if median(controls.scores) <= median(cases.scores) else 1 - auc
        ),
    ),
    program_fault(
        "tie-tolerance",
        "Close scores are tied",
        "scores within 1e-8 of each other count as tied",
        "Neighbouring scores that differ by 1e-8 or less are merged. The result then depends on the score's "
        "scale: very small risks all tie, and give ½ however well they are ordered.",
        read_scores=merge_close_scores,
    ),
    program_fault(
        "pairwise-tie-tolerance",
        "Close pairs are tied",
        "a case and a control whose scores are within 1e-8 count as tied",
        "The same tolerance, applied to each pair on its own, so that ties do not chain. Very small risks "
        "still all tie.",
        tally=partial(tally_pairs, tolerance=TIE_TOLERANCE),
    ),
    program_fault(
        "float32-scores",
        "Scores are rounded to single precision",
        "the scores are rounded to float32",
        "Scores that agree to about seven digits become ties, as do all those beyond float32's range.",
        read_scores=lambda scores: [to_float32(score) for score in scores],
    ),
)
