"""Each censoring model: how to ask for it, the censoring that it is tried under, and the G that it has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

import tdauc
from tests.quantities.population import DEPENDENT, INDEPENDENT, UNCENSORED, chance_uncensored, cohort

CAP = 1.7


def true_g(eighths, rows, landmark):
    uncensored = partial(chance_uncensored, eighths, rows.group)
    return lambda time, just_before: uncensored(time, just_before=just_before) / uncensored(landmark)


def no_g(eighths, rows, landmark):
    return lambda time, just_before: np.ones(len(rows))


def cox_g(eighths, rows, landmark):
    """Cox's model on the group. In Efron's rule, each of d tied rows has their mean weight, as in R."""
    times = np.unique(rows.time[rows.status == 0])

    def fit(beta):
        risk = rows.weight * np.exp(beta * rows.group)
        slope, hazards = 0, []
        for time in times:
            tied = (rows.time == time) & (rows.status == 0)
            gone = np.arange(tied.sum())[:, None] / tied.sum()
            at_risk = risk * ((rows.time > time) + (1 - gone) * tied)
            hazard = rows.weight[tied].mean() / at_risk.sum(axis=1)
            slope += rows.weight[tied] @ rows.group[tied] - hazard @ (at_risk @ rows.group)
            hazards.append(hazard.sum())
        return slope, np.array(hazards)

    previous, beta = 0.0, 0.5
    while abs(beta - previous) > 1e-11:  # The secant method
        slope, previous_slope = fit(beta)[0], fit(previous)[0]
        previous, beta = beta, beta - slope * (beta - previous) / (slope - previous_slope)
    cumulative = np.r_[0, fit(beta)[1].cumsum()]
    return lambda time, just_before: np.exp(
        -cumulative[np.searchsorted(times, time, "left" if just_before else "right")]
        * np.exp(beta * rows.group)
    )


def chances_of_roles(rows, taus, controls):
    """For each row and τ, the chances of being a case and a control, given no event by the row's time."""
    people = cohort(UNCENSORED)
    alike = people.weight * (people.kind == rows.kind[:, None]) * (people.time > rows.time[:, None])
    alike /= alike.sum(axis=1, keepdims=True)
    ended = people.time[:, None] <= taus
    case = ended & (people.status == 1)[:, None]
    return alike @ case, alike @ (~case if controls == "non-case" else ~ended)


def given_chances(rows, setting):
    case, control = chances_of_roles(rows, setting.taus, setting.controls)
    return tdauc.Imputed(case=case.clip(max=1), control=control.clip(max=1))


def known(rows, setting):
    g = true_g(DEPENDENT, rows, setting.origin)
    at_horizon = np.column_stack([g(tau, setting.inclusive) for tau in setting.taus])
    return tdauc.Known(before_event=g(rows.time, True).clip(max=1), at_horizon=at_horizon)


@cache
def other_subjects():
    other = cohort(INDEPENDENT)
    return other[other.kind == 2].as_copies()


def another_sample(rows, setting, copies=1):
    other = other_subjects()
    return tdauc.KaplanMeier(sample=(other.time.repeat(copies), other.status.repeat(copies)))


def by_group(rows, setting):
    return tdauc.KaplanMeier(strata=rows.group)


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    censoring: Callable
    eighths: np.ndarray
    g: Callable = true_g
    # A model that is not exactly right is held to the formulas under its own G, not to the population.
    exactly_right: bool = True
    as_copies: bool = False
    truncate_at: float | None = None
    imputed: bool = False
    given_by_horizon: bool = False
    stratified: bool = False


imputed = partial(Model, eighths=DEPENDENT, g=no_g, imputed=True)
MODELS = [
    Model("Kaplan–Meier", lambda *_: tdauc.KaplanMeier(), INDEPENDENT),
    Model("Kaplan–Meier, no sampling weights", lambda *_: tdauc.KaplanMeier(), INDEPENDENT, as_copies=True),
    Model("strata", by_group, DEPENDENT, stratified=True),
    Model("another sample", another_sample, INDEPENDENT),
    Model("Cox", lambda rows, _: tdauc.Cox(rows.group), DEPENDENT, cox_g, exactly_right=False),
    Model("Known", known, DEPENDENT, given_by_horizon=True),
    Model("Unweighted", lambda *_: tdauc.Unweighted(), DEPENDENT, no_g, exactly_right=False, as_copies=True),
    Model("truncated", by_group, DEPENDENT, exactly_right=False, truncate_at=CAP, stratified=True),
    imputed("Imputed by strata", lambda rows, _: tdauc.Imputed(strata=rows.kind), stratified=True),
    # So many groups that each score has its own.
    imputed("Imputed by score", lambda *_: tdauc.Imputed(score_groups=20), stratified=True),
    imputed("Imputed from given chances", given_chances, given_by_horizon=True),
]
