"""A horizon's answer does not depend on which other horizons were asked for, or on their order."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import exact
from tests.core.twins import MODELS, answer, floats, requests, times

FIGURES = [
    *(
        "cases",
        "controls",
        "competing",
        "censored",
        "at_risk",
        "excluded",
        "total_weight",
        "censoring_pvalue",
    ),
    *("smallest_g", "largest_weight", "heaviest_share", "effective_cases", "effective_controls"),
]


def without(options, *names):
    return {name: value for name, value in options.items() if name not in names}


def auc(engine, *arguments, **options):
    return engine.auc(*arguments, **options)


def brier(engine, *arguments, **options):
    return engine.brier(*arguments, **without(options, "controls"))


def incident(engine, *arguments, **options):
    return engine.incident_auc(*arguments, **without(options, "boundary"))


def window(engine, *arguments, **options):
    return incident(engine, *arguments, window=2, **options)


def concordance(engine, *arguments, **options):
    return engine.concordance(*arguments, **without(options, "boundary"))


def transition(engine, time, status, score, horizons, *, cause, landmark, **options):
    moves = [f"state {code}" if code else None for code in status]
    stays = range(len(time)), [0] * len(time), [t or 0.05 for t in time], ["well"] * len(time), moves
    question = {"source": "well", "target": f"state {cause}", "rule": "next", "origin": landmark or 0}
    histories = tdauc.Histories(*map(list, stays))
    return engine.transition_auc(histories, score, horizons, **question, **without(options, "censored"))


def landmarks(engine, time, status, score, horizons, *, landmark, **options):
    ids = list(range(len(time)))
    measurements = tdauc.Measurements(ids, [0] * len(ids), score)
    return engine.landmark_auc(ids, time, status, measurements, landmark or 0, horizons, **options).results[0]


AT_EVENTS = "marginal", "strata", "sample", "cox", "unweighted"
ESTIMATORS = {
    auc: MODELS,
    brier: [model for model in MODELS if model not in ("unweighted", "groups")],
    incident: (*AT_EVENTS, "known"),
    window: AT_EVENTS,
    concordance: AT_EVENTS,
    transition: MODELS,
    landmarks: MODELS,
}


def at(places, values):
    """Those columns of whatever has a column a horizon."""
    return np.array(values)[:, places] if np.ndim(values) == 2 else values


def ask(estimator, engine, arguments, options, places, undefined):
    time, status, score, horizons = arguments
    model = options["censoring"]
    by_horizon = [name for name in ("at_horizon", "case", "control") if hasattr(model, name)]
    model = replace(model, **{name: at(places, getattr(model, name)) for name in by_horizon})
    arguments = time, status, at(places, score), [horizons[k] for k in places]
    options = options | {"censoring": model, "undefined": undefined}
    return answer(lambda engine: estimator(engine, *arguments, **options), engine)


def figures(result, k):
    return floats([result.estimate[k], *(getattr(result.diagnostics, name)[k] for name in FIGURES)])


def errors(result):
    return answer(lambda _: floats(result.standard_error), None)


@pytest.mark.parametrize(
    ("estimator", "model"),
    [(estimator, model) for estimator, models in ESTIMATORS.items() for model in models],
)
@times(0.1)
@given(data=st.data())
def test_a_horizon_alone_and_among_others(estimator, model, data):
    drawn = requests(
        [model],
        matrices=estimator in (auc, incident, transition) and model != "groups",
        probabilities=estimator is brier,
        max_size=8,
        least_horizons=2,
    )
    arguments, options = data.draw(drawn)
    engine = data.draw(st.sampled_from([tdauc, tdauc, exact]))
    places = data.draw(st.permutations(range(len(arguments[3]))))
    together = ask(estimator, engine, arguments, options, places, "nan")
    alone = [ask(estimator, engine, arguments, options, [k], "nan") for k in places]
    if isinstance(together, Exception):
        assert together.problem.code in [one.problem.code for one in alone if isinstance(one, Exception)]
        return
    for k, one in enumerate(alone):
        assert one.reasons == [together.reasons[k]]
        np.testing.assert_allclose(figures(together, k), figures(one, 0), atol=1e-9)
    if isinstance(all_errors := errors(together), Exception):
        assert str(all_errors) in [str(errors(one)) for one in alone]
    else:
        np.testing.assert_allclose(all_errors, np.concatenate(list(map(errors, alone))), atol=1e-9)
    if reasons := list(filter(None, together.reasons)):
        assert str(ask(estimator, engine, arguments, options, places, "raise")).endswith(reasons[0])
