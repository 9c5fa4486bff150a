"""Named ways to compute something other than the definition, each in exact arithmetic.

The one catalogue lets the cross-checker name what another function does, the exercises explain a wrong
answer, and the docs list the pitfalls.

- `CATALOGUE` maps each name to its `Departure`; `TOPICS` groups the same entries under headings.
- `Pairs`, `Cohort`, `Horizons`, `Curve`, `Integral` and `Variance` state a problem.
- `evaluate(problem, *names)` is its exact answer under those departures.
- `mistakes(problem)` lists the wrong answers that a learner might reach, and `example(name)` is a small
  problem that shows one departure.
"""

from tdauc.departures.catalogue import CATALOGUE, TOPICS
from tdauc.departures.departure import Departure
from tdauc.departures.evaluation import evaluate, example, mistakes
from tdauc.departures.problems import AtHorizon as Cohort
from tdauc.departures.problems import Curve, Horizons, Integral, Pairs, Problem, Variance

__all__ = [
    "CATALOGUE",
    "TOPICS",
    "Cohort",
    "Curve",
    "Departure",
    "Horizons",
    "Integral",
    "Pairs",
    "Problem",
    "Variance",
    "evaluate",
    "example",
    "mistakes",
]
