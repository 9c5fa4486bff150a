"""Small problems, simplest first, among which each departure finds one that shows it."""

from dataclasses import replace

from tdauc.departures.problems import AtHorizon, Curve, Horizons, Integral, Pairs, Problem, Variance

LATE_CASE = AtHorizon([1, 2, 3, 4, 6, 7, 8], [1, 0, 0, 1, 1, 0, 0], [9, 10, 6, 3, 5, 2, 4], 5)
AT_THE_HORIZON = AtHorizon([1, 3, 3, 5, 6, 7], [1, 1, 0, 1, 0, 0], [8, 2, 9, 4, 1, 6], 3)
COMPETING = AtHorizon([1, 2, 3, 4, 5, 7, 8, 9], [1, 0, 2, 1, 2, 0, 1, 0], [7, 4, 9, 5, 2, 6, 3, 1], 6)
THREE = AtHorizon([1, 2, 3], [1, 1, 0], [0.9, 0.1, 0.5], 2)
FOUR = AtHorizon([1, 2, 4, 5], [1, 1, 1, 0], [0.9, 0.1, 0.7, 0.5], 1)
CURVE = Horizons([replace(FOUR, horizon=horizon) for horizon in (1, 2, 4)])

EXAMPLES: tuple[Problem, ...] = (
    Pairs([0.7, 0.5], [0.7, 0.4]),
    Pairs([0.2], [0.1, 0.5, 0.8]),
    Pairs([3e-9], [2e-9, 1e-9]),
    Pairs([1.00000005], [1]),
    Pairs([0.8, 0.6], [0.7, 0.3], [2, 1], [1, 2]),
    AtHorizon([1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.1, 0.2, 0.5], 2),
    AtHorizon([0.1, 0.3, 0.4], [1, 1, 0], [0.9, 0.1, 0.5], 0.3),
    LATE_CASE,
    AT_THE_HORIZON,
    replace(AT_THE_HORIZON, boundary="inclusive"),
    COMPETING,
    replace(COMPETING, controls="non-case"),
    AtHorizon([1, 2, 3, 4], [1, 2, 0, 0], [5, 9, 1, 2], 3, controls="non-case"),
    AtHorizon([1, 2, 3, 4, 5], [1, 1, 1, 1, 0], [9, 8, 3, 6, 4], 2, landmark=2),
    AtHorizon([1, 2, 3, 4], [1, 1, 1, 0], [9, 8, 3, 4], 2, landmark=1),
    AtHorizon([0.3, 0.8, 1], [1, 1, 0], [9, 1, 5], 0.7, landmark=0.1),
    Horizons([replace(THREE, score=[0.9, 0.8, 0.1]), replace(THREE, score=[0.3, 0.1, 0.5], horizon=1)]),
    Curve([1, 2, 4], [0.9, 0.8, 0.6]),
    Curve([1, 2, 4], [0.9, 0.8, 0.6], [3, 2, 1]),
    Curve([1, 4, 2], [0.9, 0.6, 0.8]),
    Integral(CURVE),
    Variance(LATE_CASE),
    AtHorizon([1, 2, 3], [1, 2, 0], [0.9, 0.1, 0.5], 4, controls="non-case"),
    AtHorizon([1, 2], [1, 2], [0.9, 0.1], 3, controls="non-case"),
    AtHorizon([1, 2, 2], [1, 1, 0], [0.9, 0.1, 0.2], 1),
    AtHorizon([1, 2, 3], [0, 1, 0], [0.9, 0.1, 0.2], 1),
    Curve([1, 2, 4], [None, 0.8, 0.6]),
)
