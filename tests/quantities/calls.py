"""Every estimator under every censoring model, control definition and landmark, through the public API."""

from dataclasses import replace
from itertools import product

import numpy as np

import tdauc
from tests.quantities.models import MODELS
from tests.quantities.population import RIVAL, SCORE, SPELLS
from tests.quantities.truths import Setting

# Each pair of choices occurs.
CONTROLS_LANDMARK_BOUNDARY = [
    ("event-free", None, "strict"),
    ("non-case", None, "inclusive"),
    ("event-free", 1, "inclusive"),
    ("non-case", 1, "strict"),
]
# Unsorted and uneven, and each is an event time with or without the landmark.
HORIZONS = (2.0, 1.0, 4.0)


def settings():
    for model, (controls, landmark, boundary) in product(MODELS, CONTROLS_LANDMARK_BOUNDARY):
        thorough = (controls, landmark) == ("event-free", 1)
        usual = Setting("auc", model, controls, landmark, boundary, HORIZONS, thorough=thorough)
        by_horizon = landmark == 1 and not thorough and model.name != "Imputed by score"
        yield replace(usual, score_by_horizon=by_horizon)
        if model.name not in ("Unweighted", "Imputed by score"):  # These two are refused.
            yield replace(usual, estimator="brier", controls="non-case")
        usual = replace(usual, thorough=thorough and model.name == "strata")
        if not model.given_by_horizon:
            times = [1, 2, 3, 3.5, 5, 7] if boundary == "inclusive" else [1, 2, 3, 3.5, 5]
            steps = tuple(float(time - usual.origin) for time in times if time > usual.origin)
            yield replace(usual, estimator="auc_curve", horizons=steps)
            # Each rule meets both control definitions and both origins.
            rules = ["reach"] if usual.inclusive else ["next"]
            for rule in rules + (
                [] if model.imputed or model.as_copies or not usual.inclusive else ["occupy"]
            ):
                yield replace(usual, estimator="transition_auc", rule=rule, landmark=usual.origin)
        if not model.imputed:
            incident = replace(usual, estimator="incident_auc", boundary="inclusive")
            yield replace(incident, horizons=(2.0, 1.0, 4.0 if landmark else 5.0))
            if not model.given_by_horizon:
                yield replace(incident, window=2)
                yield replace(incident, estimator="concordance")
    for model in MODELS[:2]:
        yield Setting("binary_auc", model, "non-case", None, "strict", (3.0,), thorough=True)


def landmark_settings():
    """What `landmark_auc` must do at landmarks 0 and 1: see `call_landmark_auc`."""
    for model, (controls, _, boundary) in product(MODELS, CONTROLS_LANDMARK_BOUNDARY[:2]):
        if not model.given_by_horizon:
            later = Setting("landmark_auc", model, controls, 1, boundary, HORIZONS)
            yield replace(later, landmark=0, rival=True, unmeasured_kind=1), later


def weight_options(setting, rows, nudge):
    options = {"censoring": setting.model.censoring(rows, setting), "truncate_at": setting.model.truncate_at}
    if nudge is not None or not setting.model.as_copies:
        options["sample_weight"] = rows.weight * (1 if nudge is None else 1 + nudge)
    if setting.estimator != "brier":
        options["controls"] = setting.controls
    if not setting.incident:
        options["boundary"] = setting.boundary
    return options


def call(setting, rows, nudge=None):
    """The result, with each sampling weight multiplied by 1 + nudge."""
    options = weight_options(setting, rows, nudge)
    score, horizons = setting.score(rows, setting.taus[0]), list(setting.horizons)
    match setting.estimator:
        case "binary_auc":
            outcome = (rows.time <= setting.taus[0]) & (rows.status == 1)
            return tdauc.binary_auc(outcome, score, options.get("sample_weight"))
        case "transition_auc":
            return call_transition_auc(setting, rows, nudge)
        case "landmark_auc":
            return call_landmark_auc(setting, rows, nudge).results[setting.landmark]
    if setting.estimator == "brier" or setting.score_by_horizon:
        score = np.column_stack([setting.score(rows, tau) for tau in setting.taus])
    if setting.estimator != "auc_curve":
        options["horizons"] = horizons
    if setting.window:
        options["window"] = setting.window
    estimator = getattr(tdauc, setting.estimator)
    return estimator(rows.time, rows.status, score, cause=1, landmark=setting.landmark, **options)


def call_landmark_auc(setting, rows, nudge=None):
    """The rival is measured at 0 in all but one kind, the score at 1, and something useless after that."""
    ids = np.arange(len(rows))
    visits = [(ids, 1, SCORE), (ids[rows.kind != 1], 0, RIVAL), (ids, 1.5, -SCORE)]
    table = [
        (id, time, values[rows.kind[id]]) for who, time, values in visits for id in who[rows.time[who] > time]
    ]
    measurements = tdauc.Measurements(*zip(*table, strict=True))
    options = weight_options(setting, rows, nudge)
    return tdauc.landmark_auc(ids, rows.time, rows.status, measurements, [0, 1], HORIZONS, cause=1, **options)


def moves(rule, time, status, spell):
    """A subject's moves, as (time, state), such that the rule finds their outcome and no other rule does."""
    if rule == "occupy":
        spells = [move for move in zip(SPELLS[spell], ["ill", "well"], strict=True) if move[0] < time]
        return [*spells, (time, "dead" if status else None)]
    if status != 1:
        detour = rule == "next" and status == 2
        after = [(time + 0.1, "ill"), (time + 0.2, "dead")] if detour else []
        return [(time, "frail" if detour else "dead" if status else None), *after]
    detour = [(time - 0.25, "frail")] if rule == "reach" else []
    return [*detour, (time, "ill"), (time + 0.25, "dead")]


def stays_of(setting, rows):
    stays = []
    for id, subject in enumerate(zip(rows.time, rows.status, rows.spell, strict=True)):
        start, state = 0, "well"
        for stop, to in moves(setting.rule, *subject):
            stays.append((id, start, stop, state, to))
            start, state = stop, to
    return stays


def input_rows(setting, rows):
    """For each subject, the row of the input that stands for them; and how many rows the input has."""
    if setting.estimator != "transition_auc":
        return np.arange(len(rows)), len(rows)
    stays = stays_of(setting, rows)
    at_origin = {id: row for row, (id, start, *_) in enumerate(stays) if start <= setting.origin}
    return np.array(list(at_origin.values())), len(stays)


def call_transition_auc(setting, rows, nudge):
    stays = stays_of(setting, rows)
    ids = np.array([stay[0] for stay in stays])
    return tdauc.transition_auc(
        tdauc.Histories(*map(list, zip(*stays, strict=True))),
        setting.score(rows[ids], None),
        list(setting.horizons),
        source="well",
        target="ill",
        rule=setting.rule,
        origin=setting.origin,
        **weight_options(setting, rows[ids], None if nudge is None else nudge[ids]),
    )
