"""Asks both engines the same question, and draws the questions."""

from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tdauc.crosscheck import strategies
from tdauc.engines.fast import ranking, small_bins, sorting, sweep, threads

DATA = Path(__file__).parent.parent / "data"
both_engines = pytest.mark.parametrize("engine", [tdauc, exact], ids=["fast", "exact"])


def times(factor):
    """Settings with this many times the usual number of examples."""
    return settings(max_examples=int(settings().max_examples * factor))


def floats(values):
    return np.asarray(values, dtype=object).astype(float)


def assert_close(got, expected, tolerance=1e-12):
    got, expected = floats(got), floats(expected)
    assert got.shape == expected.shape
    scale = max(1, np.abs(expected[np.isfinite(expected)]).max(initial=0))
    np.testing.assert_allclose(got, expected, rtol=0, atol=tolerance * scale, equal_nan=True)


def assert_exactly(got, expected, engine):
    """Equal as fractions in the exact engine, and to 1e-12 in the fast one."""
    assert_close(got, expected)
    if engine is exact:
        pairs = zip(np.ravel(got), np.ravel(np.array(expected, dtype=object)), strict=True)
        assert all(one == other for one, other in pairs if other == other)


# The fast engine changes method with size. Lowering its thresholds sends small cohorts down every route.
ROUTES = {
    "small": {},
    "in blocks": {(sorting, "SHORT"): 0, (sorting, "BLOCK"): 3, (ranking, "BLOCK"): 1},
    "large": {(sorting, "SHORT"): 0, (sweep, "FEW_HORIZONS"): 0, (sweep, "SMALL_TABLE"): 0},
    "short, many horizons": {(small_bins, "GROUP"): 2, (sweep, "FEW_HORIZONS"): 0, (sweep, "SMALL_TABLE"): 0},
    "few ties": {(ranking, "BLOCK"): 1, (ranking, "RARE"): 1},
    "few ties, many horizons": {
        (ranking, "BLOCK"): 1,
        (ranking, "RARE"): 1,
        (sweep, "FEW_HORIZONS"): 0,
        (sweep, "SMALL_TABLE"): 0,
    },
    "huge": {
        (sorting, "SHORT"): 0,
        (sweep, "FEW_HORIZONS"): 0,
        (sweep, "SMALL_TABLE"): 0,
        (sorting, "BLOCK"): 3,
        (sweep, "CROWDED_BIN"): 0,
        (threads, "WORTH_A_THREAD"): 0,
    },
}
routes = st.sampled_from(list(ROUTES))


def answer(question, engine):
    try:
        return question(engine)
    except (tdauc.InputError, tdauc.UndefinedError) as error:
        return error


def assert_engines_agree(question, route="small", options=None):
    """`question(engine)` gives a list of figures. Both engines must give those, or the same refusal."""
    expected = answer(question, exact)
    with ExitStack() as stack:
        for (module, name), value in ROUTES[route].items():
            stack.enter_context(patch.object(module, name, value))
        got = answer(question, tdauc)
    if isinstance(expected, Exception) or isinstance(got, Exception):
        assert (type(got), str(got)) == (type(expected), str(expected))
        return
    through_cox = isinstance((options or {}).get("censoring"), tdauc.Cox)
    for fast_figure, exact_figure in zip(got, expected, strict=True):
        assert_close(fast_figure, exact_figure, 1e-9 if through_cox else 1e-12)


def assert_engines_answer_alike(question):
    assert_close(question(tdauc), question(exact))


def column(values, size):
    return st.lists(st.sampled_from(values), min_size=size, max_size=size)


def matrix(values, size, width):
    return st.lists(column(values, width), min_size=size, max_size=size)


MODELS = ("marginal", "strata", "sample", "cox", "known", "unweighted", "imputed", "groups", "chances")
OWN_MODELS = ("marginal", "strata", "sample", "cox", "unweighted")


@st.composite
def censoring_models(draw, size, horizons, names=MODELS):
    match draw(st.sampled_from(names)):
        case "marginal":
            return tdauc.KaplanMeier()
        case "strata":
            return tdauc.KaplanMeier(strata=draw(column("aab", size)))
        case "sample":
            other = draw(strategies.cohorts())
            return tdauc.KaplanMeier(sample=([*other.time, 20], [*other.status, 0]))
        case "cox":
            covariates = {"x": draw(column((0, 1, 0.5, -2, 3), size))}
            if draw(st.booleans()):
                covariates["site"] = draw(column("ab", size))
            return tdauc.Cox(covariates)
        case "known":
            chances = (1, 0.5, 0.9, 0.01)
            before, at = draw(column(chances, size)), draw(matrix(chances, size, horizons))
            return tdauc.Known(before_event=before, at_horizon=at)
        case "unweighted":
            return tdauc.Unweighted()
        case "imputed":
            return tdauc.Imputed(strata=draw(column("aaab", size)))
        case "groups":
            return tdauc.Imputed(score_groups=draw(st.integers(1, 3)))
    case, control = (draw(matrix((0, 0.1, 0.5), size, horizons)) for _ in range(2))
    return tdauc.Imputed(case=case, control=control)


def sometimes(strategy):
    return st.one_of(st.none(), st.none(), strategy)


@st.composite
def weight_options(draw, size, horizons, models=MODELS):
    censoring = draw(censoring_models(size, horizons, models))
    weighted = not isinstance(censoring, tdauc.Unweighted | tdauc.Imputed)
    return {
        "controls": draw(st.sampled_from(("non-case", "event-free"))),
        "boundary": draw(st.sampled_from(("strict", "inclusive"))),
        "sample_weight": draw(sometimes(strategies.sample_weights(size))),
        "censoring": censoring,
        "truncate_at": draw(sometimes(st.sampled_from((1, 1.5, 2)))) if weighted else None,
    }


@st.composite
def requests(draw, models=MODELS, *, matrices=True, probabilities=False, max_size=12, least_horizons=1):
    """The positional arguments of `auc`, and every option."""
    time, status, score, horizons = draw(
        strategies.cohorts(
            causes=draw(st.integers(1, 3)),
            max_size=max_size,
            probabilities=probabilities,
            defined=least_horizons > 1 or draw(st.sampled_from((True, True, False))),
        ).filter(lambda cohort: len(cohort.horizons) >= least_horizons)
    )
    if probabilities and len(horizons) > 1:  # a risk belongs to one horizon, and grows with it
        ranks = np.argsort(np.argsort(horizons))
        score = [[sorted(row)[k] for k in ranks] for row in draw(matrix(score, len(time), len(horizons)))]
    elif matrices and draw(st.sampled_from((False, False, True))):
        score = draw(matrix(score, len(time), len(horizons)))
    options = draw(weight_options(len(time), len(horizons), models))
    options["cause"] = draw(st.sampled_from([code for code in status if code] or [None]))
    options["censored"] = 0 if 0 in status or getattr(options["censoring"], "sample", None) else None
    options["landmark"] = draw(sometimes(st.sampled_from((0, 0.1, 1))))
    return (time, status, score, horizons), options
