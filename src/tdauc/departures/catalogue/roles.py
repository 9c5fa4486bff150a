"""Departures in who is a case and who is a control."""

import operator
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tdauc.departures.catalogue.ranking import to_float32
from tdauc.departures.departure import COHORTS, WITH_INTEGRAL, entry
from tdauc.departures.steps import Row, Tally
from tdauc.engines.step_function import StepFunction
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET
from tdauc.numeric import Number

NO_WEIGHTS: dict[str, Any] = {"case_g": lambda g: 1, "event_free_g": lambda g: 1}


def concordance(weight: Callable[[Number, Number, StepFunction], Number]) -> dict[str, Any]:
    """Compare each event with everyone who outlasts it; `weight(time, τ, G)` weighs that event's pairs."""

    def tally(rows: Sequence[Row], tau: Number, g: StepFunction) -> Tally:
        wins = ties = total = 0 * g.values[0]
        outlasting: list[Number] = []
        waiting = sorted(rows, key=lambda row: (row.time, row.status == CENSORED))
        for event in [row for row in reversed(waiting) if row.status == TARGET]:
            while (waiting[-1].time, waiting[-1].status == CENSORED) > (event.time, False):
                insort(outlasting, waiting.pop().score)
            lower, up_to = bisect_left(outlasting, event.score), bisect_right(outlasting, event.score)
            each = weight(event.time, tau, g)
            wins += each * lower
            ties += each * (up_to - lower)
            total += each * len(outlasting)
        return Tally(wins, ties, total)

    return {"concordance": tally, "checks_positivity": False}


def not_a_case(row: Row, tau: Number) -> bool:
    """Everyone but the cases, and the competing events, whose role the control definition settles."""
    return bool(row.time > tau or row.status == CENSORED)


fault = partial(entry, kind="fault", targets=WITH_INTEGRAL)
convention = partial(fault, kind="convention", targets=(*WITH_INTEGRAL, "se"))

DEPARTURES = (
    fault(
        "event-flag-as-label",
        "The event flag is the label",
        "the event flag is used as the label, whatever the horizon",
        "Everyone with an event is a case, even long after the horizon, and everyone censored is a control. "
        "The result describes the length of follow-up as much as the risk, and is the same at every horizon.",
        is_case=lambda row, tau: row.status == TARGET,
        is_event_free=lambda row, tau: row.status in (CENSORED, COMPETING),
        controls="event-free",
        checks_positivity=False,
        **NO_WEIGHTS,
    ),
    fault(
        "censored-as-controls",
        "The censored are controls",
        "those censored before the horizon count as controls, with no weights",
        "The label is “had the event by the horizon, as far as we saw”. Some of those who left early did go "
        "on to have it, so the controls hold hidden cases.",
        is_event_free=not_a_case,
        checks_positivity=False,
        **NO_WEIGHTS,
    ),
    fault(
        "censored-as-weighted-controls",
        "The censored are weighted controls",
        "those censored before the horizon count as controls, and the weights are kept",
        "The weights already stand in for those censored before the horizon. Keeping them as controls too "
        "counts them twice, the second time in a role that nobody observed.",
        is_event_free=not_a_case,
    ),
    fault(
        "censored-as-cases",
        "The status is ignored",
        "those censored by the horizon count as cases",
        "Everyone whose follow-up ended by the horizon is a case, as if leaving the study were the event.",
        read_status=lambda status: TARGET if status == CENSORED else status,
    ),
    fault(
        "harrell-concordance",
        "Harrell's concordance",
        "every event is compared with everyone who outlasts it, which is Harrell's concordance",
        "Concordance asks who fails first, over all follow-up. AUC(h) asks who fails by h: it never compares "
        "two cases, and it takes no notice of the order of events after h.",
        targets=COHORTS,
        **concordance(lambda time, tau, g: 1),
    ),
    fault(
        "truncated-concordance",
        "Concordance up to the horizon",
        "each case is compared with everyone who outlasts it, later cases included, which is a concordance",
        "Stopping Harrell's concordance at the horizon does not make it AUC(h): an early case is still "
        "compared with later cases, and with people censored before the horizon.",
        targets=COHORTS,
        **concordance(lambda time, tau, g: int(time <= tau)),
    ),
    fault(
        "uno-concordance",
        "Uno's concordance",
        "each case is compared with everyone who outlasts it, with weight 1/G², which is Uno's concordance",
        "A sound measure, but another one: it pools the incident AUC over the event times up to the horizon.",
        targets=COHORTS,
        **concordance(lambda time, tau, g: 1 / g.before(time) ** 2 if time <= tau else 0),
    ),
    convention(
        "inclusive-boundary",
        "The inclusive boundary",
        "someone censored exactly at the horizon counts as a control",
        "Events come before censorings at a tied time, so someone censored at τ was event-free through τ. "
        'Counting them, with weight 1/G(τ−), estimates the same AUC. It is `boundary="inclusive"` in tdauc.',
        boundary="inclusive",
        needs=("strict",),
    ),
    convention(
        "strict-boundary",
        "The strict boundary",
        "someone censored exactly at the horizon is left out",
        "Only those followed past τ are controls, with weight 1/G(τ). It estimates the same AUC as the "
        "inclusive rule, and is the default in tdauc.",
        boundary="strict",
        needs=("inclusive",),
    ),
    convention(
        "cases-before-horizon",
        "Cases have T < τ",
        "an event exactly at the horizon is left out",
        "An event at τ itself is neither a case nor a control. That compares T < τ with T > τ, a proper "
        "estimand, and the same one unless an event falls exactly on the horizon.",
        happened=operator.lt,
    ),
    convention(
        "horizon-events-as-controls",
        "The AUC just before the horizon",
        "an event exactly at the horizon counts as a control",
        "Cases have T < τ and controls T ≥ τ, with weight 1/G(τ−). That is the AUC an instant before τ.",
        happened=operator.lt,
        is_event_free=lambda row, tau: row.time >= tau,
        boundary="inclusive",
    ),
    fault(
        "horizon-events-in-both-groups",
        "An event at the horizon is counted twice",
        "an event exactly at the horizon counts as both a case and a control",
        "Cases have Y ≤ τ and controls Y ≥ τ, so the groups overlap, and a subject is compared with "
        "themself.",
        is_event_free=lambda row, tau: row.time >= tau,
        event_free_g=operator.attrgetter("before_horizon"),
        checks_positivity=False,
    ),
    fault(
        "float32-times",
        "Times are rounded to single precision",
        "the times are rounded to float32 and the horizon is not",
        "In float32, 0.3 is a little more than it is in float64. An event at the horizon can so land after "
        "it, and turn from a case into a control.",
        read_time=to_float32,
        on_paper=False,
    ),
)
