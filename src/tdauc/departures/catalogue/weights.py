"""Departures in the weights of cases and controls."""

from functools import partial
from operator import attrgetter

from tdauc.departures.departure import EVERY_AUC, WITH_INTEGRAL, entry
from tdauc.departures.steps import Group, Tally, kaplan_meier, tally_pairs
from tdauc.estimand.cohort import CENSORED
from tdauc.numeric import Number


def unit(weight: Number) -> Number:
    """1, as the same kind of number as the weight."""
    return weight**0


def unweighted(group: Group) -> Group:
    return group._replace(weights=[unit(weight) for weight in group.weights])


def tally_with_added_weights(cases: Group, controls: Group) -> Tally:
    by_case, by_control = tally_pairs(cases, unweighted(controls)), tally_pairs(unweighted(cases), controls)
    return Tally(*(a + b for a, b in zip(by_case, by_control, strict=True)))


def tally_over_count(cases: Group, controls: Group) -> Tally:
    return tally_pairs(cases, controls)._replace(total=len(cases.scores) * len(controls.scores))


fault = partial(entry, kind="fault", targets=EVERY_AUC)
weight_fault = partial(fault, needs=("weights",))
g_fault = partial(fault, targets=WITH_INTEGRAL)

DEPARTURES = (
    weight_fault(
        "unweighted",
        "No weights",
        "the weights are left out, so that every pair counts alike",
        "Every known case and control counts once. Under censoring this drops the censored and puts nobody "
        "in their place: late cases are more often lost than early ones, so early cases count for too much.",
        case_weight=unit,
        control_weight=unit,
    ),
    weight_fault(
        "weights-upside-down",
        "The weights are upside down",
        "the weights are upside down, G in place of 1/G",
        "Multiplying by the chance of being observed shrinks the very subjects who must stand in for the "
        "censored. It adds to the bias that the weights were meant to remove.",
        case_weight=lambda weight: 1 / weight,
        control_weight=lambda weight: 1 / weight,
    ),
    fault(
        "controls-unweighted",
        "Only the cases are weighted",
        "the cases are weighted and the controls are not",
        "The controls' weights cancel only when they are all equal, as with event-free controls and one "
        "Kaplan–Meier curve. With given weights, or competing events among the controls, they do not.",
        targets=("binary", "censored", "competing"),
        control_weight=unit,
        needs=("given-weights",),
    ),
    fault(
        "cases-unweighted",
        "Only the controls are weighted",
        "the controls are weighted and the cases are not",
        "A case was observed only because censoring had not come first, so it needs its own weight too.",
        targets=("binary", "censored", "competing"),
        case_weight=unit,
        needs=("control-weights",),
    ),
    weight_fault(
        "weights-added",
        "A pair's weights are added",
        "a pair weighs the sum of its two weights, not their product",
        "A case that stands for a people and a control that stands for b make a × b pairs, not a + b.",
        tally=tally_with_added_weights,
    ),
    weight_fault(
        "divided-by-pair-count",
        "Weighted wins over the number of pairs",
        "the weighted wins are divided by the number of pairs, not by their total weight",
        "The numerator is weighted and the denominator is not, so the result is no average, and can pass 1.",
        tally=tally_over_count,
    ),
    g_fault(
        "g-at-event",
        "Cases are weighted by 1/G(T)",
        "a case is weighted by G at its event time, not just before it",
        "An event at T is observed whenever C ≥ T, so its chance is G(T−). G(T) also counts the censorings "
        "at T, and overweights a case that is tied with one. Without such ties the two are equal, and on "
        "real cohorts the gap is usually small; but it is a bias, which more data do not remove.",
        case_g=attrgetter("at_event"),
    ),
    g_fault(
        "g-at-horizon",
        "Events are weighted like survivors",
        "everyone is weighted by G at the horizon",
        "An event needs follow-up only until it happens. Weighted by 1/G(τ) like the controls, all subjects "
        "weigh the same under one censoring curve, and the weights cancel.",
        case_g=attrgetter("at_horizon"),
        needs=("given-weights",),
    ),
    g_fault(
        "controls-at-own-time",
        "Controls are weighted at their own time",
        "a control is weighted by G at its own observed time, not at the horizon",
        "A control needs follow-up only until the horizon. Weighting by 1/G(Y−) favours the longest "
        "survivors, and lets what happens after the horizon change the result.",
        event_free_g=attrgetter("before_event"),
    ),
    weight_fault(
        "squared-case-weights",
        "Cases are weighted by 1/G(T−)²",
        "the cases' weights are squared",
        "The square belongs to Uno's concordance, where both members of a pair are followed until the event. "
        "In AUC(h) the control's factor is 1/G(τ), so the square overweights late cases, with or without "
        "ties.",
        case_weight=lambda weight: weight**2,
    ),
    g_fault(
        "status-flipped-kaplan-meier",
        "Tied events stay at risk of censoring",
        "an event stays in the censoring risk set at its own time",
        "G comes from an ordinary Kaplan–Meier fit with the status flipped. Someone whose event came at t "
        "could not be seen to be censored at t, so that risk set is too large and G too high. It matters "
        "only when an event is tied with a censoring.",
        censoring_curve=lambda rows, one: kaplan_meier(rows, one, lambda row: row.status == CENSORED),
    ),
    g_fault(
        "event-curve-as-g",
        "The survival curve is used for G",
        "the Kaplan–Meier curve of the events is used in place of that of the censorings",
        "G is the chance of being uncensored, so its curve falls at the censorings. This one falls at the "
        "events, and reweights a cohort in which nobody was censored at all.",
        censoring_curve=lambda rows, one: kaplan_meier(rows, one, lambda row: row.status != CENSORED),
    ),
)
