"""Ways to draw a fresh problem on each topic, small enough for paper."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from tdauc.exercises.problems import Question
from tdauc.exercises.problems.cohorts import CohortAuc
from tdauc.exercises.problems.formulas import CurveIntegral
from tdauc.exercises.problems.measures import BrierProblem, ConcordanceProblem, EffectiveSize
from tdauc.exercises.problems.pairs import DelongVariance, PairAuc
from tdauc.exercises.problems.transitions import TransitionAuc


class Drill(NamedTuple):
    """A random problem, and the mistakes that it must tell from the right answer."""

    problem: Question
    traps: Sequence[str]
    hint: str


def _scores(rng: Random, outcomes: Sequence[int]) -> list[int]:
    """Distinct ranks that tend to be higher for status 1, as those of a useful model would be."""
    noisy = [rng.gauss(outcome == 1, 1.5) for outcome in outcomes]
    return [sorted(noisy).index(value) + 1 for value in noisy]


def _groups(rng: Random, cases: int, controls: int) -> tuple[list[int], list[int]]:
    scores = _scores(rng, [1] * cases + [0] * controls)
    return scores[:cases], scores[cases:]


def _cohort(rng: Random, early: Sequence[int], late: int) -> dict[str, Any]:
    """These statuses in this order before the horizon, then `late` subjects followed past it."""
    *time, last = sorted(rng.sample(range(1, 16), len(early) + late + 1))
    horizon = time.pop(len(early))
    return {
        "time": [*time, last],
        "status": [*early, *rng.choices([0, 1], k=late)],
        "score": _scores(rng, [*early, *[0] * late]),
        "horizon": horizon,
    }


def _shuffled(rng: Random, items: Sequence[Any]) -> list[Any]:
    return rng.sample(items, len(items))


def weighted_pairs(rng: Random) -> Drill:
    cases, controls = _groups(rng, 2, 3)
    problem = PairAuc(cases, controls, rng.sample(range(1, 6), 2), rng.sample(range(1, 6), 3))
    return Drill(problem, ["unweighted", "survival-as-risk"], "A pair weighs the product of its two weights.")


def late_events(rng: Random) -> Drill:
    problem = CohortAuc(**_cohort(rng, [1] * rng.randint(2, 3), 4))
    return Drill(
        problem, ["event-flag-as-label", "survival-as-risk"], "An event after the horizon makes no case."
    )


def censored_cohort(rng: Random) -> Drill:
    problem = CohortAuc(**_cohort(rng, [1, *_shuffled(rng, [0, rng.randint(0, 1)]), 1], rng.randint(2, 3)))
    traps = ["unweighted", "censored-as-controls", "weights-upside-down"]
    return Drill(
        problem, traps, "Go in order: roles, G, weights, pairs. A case weighs 1/G just before its event."
    )


def tied_scores(rng: Random) -> Drill:
    problem = PairAuc(rng.choices(range(2, 6), k=3), rng.choices(range(1, 5), k=rng.randint(3, 4)))
    return Drill(problem, ["ties-win", "ties-lose", "ties-dropped"], "A tied pair earns 1/2, and stays in.")


def tied_times(rng: Random) -> Drill:
    data = _cohort(rng, [1, 0, 1, 0], 2)
    data["time"][1] = data["time"][0]
    data["time"][2:4] = [data["horizon"]] * 2
    boundary, other = _shuffled(rng, ["strict", "inclusive"])
    traps = [f"{other}-boundary", "cases-before-horizon", "status-flipped-kaplan-meier"]
    hint = "At a tied time events come first. An event at the horizon is a case under both rules."
    return Drill(CohortAuc(**data, boundary=boundary), traps, hint)


def competing_cohort(rng: Random) -> Drill:
    controls, other = _shuffled(rng, ["event-free", "non-case"])
    problem = CohortAuc(**_cohort(rng, [1, *_shuffled(rng, [0, 2]), 1], 2), controls=controls)
    traps = [f"{other}-controls", "competing-as-censored", "competing-as-cases"]
    return Drill(problem, traps, "Only status 0 lowers G. Check which controls are asked for.")


def transition(rng: Random) -> Drill:
    horizon = rng.randint(5, 7)
    early, late = partial(rng.randint, 1, horizon - 1), partial(rng.randint, horizon + 1, horizon + 4)
    onset, death = sorted(rng.sample(range(1, horizon), 2))
    histories = [
        f"ill at {onset}, dead at {death}",
        f"dead at {early()}",
        f"ill at {early()}, censored at {late()}",
        f"censored at {early()}",
        f"censored at {late()}",
        f"dead at {late()}",
    ]
    confusable = {"ill": ("reach", "occupy"), "dead": ("next", "reach")}
    target, rule, other = rng.choice(
        [(to, *pair) for to in confusable for pair in permutations(confusable[to])]
    )
    problem = TransitionAuc(
        histories=histories,
        score=_scores(rng, [1, target == "dead", target == "ill", 0, 0, 0]),
        target=target,
        rule=rule,
        controls="non-case",
        horizon=horizon,
    )
    hint = "First find when each subject's follow-up ends under this rule. Then fit G to those times."
    return Drill(problem, [f"rule-{other}", "survival-as-risk"], hint)


def uneven_grid(rng: Random) -> Drill:
    size = rng.randint(3, 4)
    values = [twentieths / 20 for twentieths in rng.sample(range(10, 20), size)]
    problem = CurveIntegral(sorted(rng.sample(range(1, 13), size)), values)
    traps = ["plain-mean", "area-not-divided", "divided-by-last-horizon"]
    return Drill(problem, traps, "Add up width × mean height, and divide by the length of the range.")


def effective_size(rng: Random) -> Drill:
    data = _cohort(rng, [1] * 4, 1)
    known = sorted(rng.choices([1, 0.5, 0.25, 0.2, 0.1], k=5), reverse=True)
    del data["score"]
    problem = EffectiveSize(**data, known=known)
    traps = ["unweighted", "total-weight", "weights-upside-down"]
    return Drill(problem, traps, "Square the sum of the weights, and divide by the sum of their squares.")


def delong(rng: Random) -> Drill:
    problem = DelongVariance(*_groups(rng, rng.randint(2, 3), 3))
    traps = ["independent-pairs", "divisor-n", "standard-error"]
    return Drill(problem, traps, "The placements are the row and column means of the grid of credits.")


def brier(rng: Random) -> Drill:
    data = _cohort(rng, [1, 1], rng.randint(2, 3))
    risks = [(2 * rank - 1) / 10 for rank in data.pop("score")]
    problem = BrierProblem(**data, score=risks)
    return Drill(
        problem, ["absolute-error", "sum-not-mean"], "The outcome is 1 for a case and 0 for a control."
    )


def concordance(rng: Random) -> Drill:
    problem = ConcordanceProblem(**_cohort(rng, [1] * 3, rng.randint(2, 3)))
    return Drill(
        problem, ["auc-instead", "survival-as-risk"], "An event is also paired with the later cases."
    )


DRILLS: dict[str, Sequence[Callable[[Random], Drill]]] = {
    "ranking": [weighted_pairs, late_events],
    "censoring": [censored_cohort],
    "ties": [tied_scores, tied_times],
    "competing": [competing_cohort],
    "transitions": [transition],
    "integration": [uneven_grid],
    "uncertainty": [effective_size, delong],
    "limits": [brier, concordance],
}
