"""Departures with competing events and with landmarks."""

import operator
from functools import partial

from tdauc.departures.departure import COHORTS, entry
from tdauc.departures.steps import reverse_kaplan_meier
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET

fault = partial(entry, kind="fault", targets=("competing",))
convention = partial(fault, kind="convention")
non_case_fault = partial(fault, needs=("non-case",))
landmark_fault = partial(fault, targets=COHORTS, needs=("landmark",))

DEPARTURES = (
    fault(
        "competing-as-censored",
        "Competing events are recoded as censoring",
        "competing events are treated as censoring",
        "Censoring hides an event that may still come; a competing event rules it out. Recoding moves the "
        "weight of those subjects to others, and describes a world in which the competing cause never acts.",
        read_status=lambda status: CENSORED if status == COMPETING else status,
    ),
    convention(
        "event-free-controls",
        "Event-free controls",
        "those with a competing event are left out of the controls",
        "The controls are those with no event of any kind by the horizon. It is one of the two usual "
        'definitions, `controls="event-free"` in tdauc.',
        targets=("competing", "se"),
        controls="event-free",
        needs=("non-case",),
    ),
    convention(
        "non-case-controls",
        "Non-case controls",
        "those with a competing event count as controls",
        "The controls are all who are not cases, those with a competing event included. It is one of the two "
        'usual definitions, `controls="non-case"` in tdauc.',
        targets=("competing", "se"),
        controls="non-case",
        needs=("event-free",),
    ),
    fault(
        "competing-as-cases",
        "Every cause is a case",
        "an event of any cause counts as a case",
        "This is the AUC for the first event of any kind, not for the cause that the score is meant to "
        "predict.",
        read_status=lambda status: TARGET if status == COMPETING else status,
    ),
    fault(
        "competing-rows-dropped",
        "Subjects with a competing event are deleted",
        "everyone with a competing event is deleted from the data, whenever it came",
        "That selects on the future. It removes controls whose competing event came after the horizon, and "
        "takes people out of the risk sets of G.",
        read_status=lambda status: None if status == COMPETING else status,
    ),
    non_case_fault(
        "competing-censor-g",
        "Competing events count as censorings in G",
        "competing events count as censorings when G is fitted",
        "The roles are right, but G falls at every competing event, although that subject's outcome is "
        "known.",
        censoring_curve=lambda rows, one: reverse_kaplan_meier(
            [row if row.status == TARGET else row._replace(status=CENSORED) for row in rows], one
        ),
    ),
    non_case_fault(
        "competing-weighted-at-horizon",
        "Competing events are weighted like survivors",
        "a competing event is weighted by G at the horizon, not at its own time",
        "A competing event settles the outcome when it happens, so its weight is 1/G(Y−). With 1/G(τ) all "
        "controls weigh the same, and the competing events count for too much.",
        competing_g=operator.attrgetter("at_horizon"),
    ),
    non_case_fault(
        "competing-unweighted",
        "Competing events have weight 1",
        "a competing event has weight 1 while everyone else is weighted",
        "A competing event is hidden by earlier censoring just as a case is, and needs the same 1/G(Y−).",
        competing_g=lambda g: 1,
    ),
    non_case_fault(
        "mixed-boundary",
        "The two boundary rules are mixed",
        "those censored at the horizon are controls, but the weight is 1/G(τ), not 1/G(τ−)",
        "The indicator is the inclusive rule's and the probability the strict rule's, so the event-free "
        "weigh too much. The error cancels when they are the only controls, and not beside competing events.",
        boundary="inclusive",
        event_free_g=operator.attrgetter("at_horizon"),
    ),
    non_case_fault(
        "mixed-boundary-strict",
        "The two boundary rules are mixed the other way",
        "those censored at the horizon are left out, but the weight is 1/G(τ−), not 1/G(τ)",
        "The indicator is the strict rule's and the probability the inclusive rule's, so nobody stands in "
        "for those censored at the horizon, and the event-free weigh too little.",
        boundary="strict",
        event_free_g=operator.attrgetter("before_horizon"),
    ),
    landmark_fault(
        "no-landmark-filter",
        "Nobody is removed at the landmark",
        "those whose follow-up ended by the landmark are kept",
        "A prediction made at the landmark is for those still at risk then. Earlier events are already "
        "known, and counting them as cases credits the score with predicting the past.",
        enters=lambda time, landmark: True,
    ),
    landmark_fault(
        "landmark-time-kept",
        "The landmark itself is in the window",
        "someone whose follow-up ends exactly at the landmark is kept",
        "The population is those with Y > s. An event at s has already happened when the prediction is made.",
        enters=operator.ge,
    ),
    convention(
        "horizon-from-time-zero",
        "The horizon counts from time 0",
        "the horizon is counted from time 0, not from the landmark",
        "The window is (s, h], not (s, s + h]. That is a proper estimand when it is the one meant.",
        targets=COHORTS,
        window_end=lambda landmark, horizon: horizon,
        needs=("landmark",),
    ),
    landmark_fault(
        "landmark-float-sum",
        "The window's end is a float sum",
        "the landmark and the horizon are added in floating point",
        "In floats 0.1 + 0.7 falls short of 0.8, so an event at the end of the window is missed.",
        window_end=lambda landmark, horizon: float(landmark) + float(horizon),
        on_paper=False,
    ),
)
