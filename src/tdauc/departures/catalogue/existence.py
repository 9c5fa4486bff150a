"""Departures in when there is an answer at all."""

from fractions import Fraction
from functools import partial

from tdauc.departures.departure import EVERY_AUC, WITH_INTEGRAL, entry
from tdauc.estimand.cohort import CENSORED

fault = partial(entry, kind="fault", targets=EVERY_AUC)
convention = partial(fault, kind="convention", targets=("competing", "se"), needs=("non-case",))

DEPARTURES = (
    convention(
        "no-positivity-check",
        "An answer past the end of follow-up",
        "competing events serve as the only controls when nobody could be seen event-free",
        "tdauc gives no answer when censoring leaves nobody who could be seen event-free at the horizon. "
        "With non-case controls both groups can still exist, and their pair average is a number.",
        checks_positivity=False,
    ),
    convention(
        "refuses-past-follow-up",
        "No answer past the last observed time",
        "a horizon past the last observed time is refused",
        "A stricter positivity rule. If nobody was censored every outcome is known, and tdauc compares the "
        "cases with the competing events; declining to look beyond the data is a cautious choice.",
        refuses=lambda rows, tau, g: all(row.time < tau for row in rows),
        on_paper=False,
    ),
    fault(
        "refuses-zero-g-later",
        "A zero G after the horizon is an error",
        "the input is refused because G reaches zero at an event, even one after the horizon",
        "When the last observed time holds both an event and a censoring, G is zero there. No weight at an "
        "earlier horizon uses that value, so the AUC exists.",
        targets=WITH_INTEGRAL,
        refuses=lambda rows, tau, g: any(row.status != CENSORED and g.at(row.time) == 0 for row in rows),
        on_paper=False,
    ),
    fault(
        "undefined-as-half",
        "½ where the AUC is undefined",
        "an AUC with no pairs is reported as 1/2",
        "With no case or no control there is nothing to rank. ½ reads as a finding that the score is "
        "useless.",
        when_undefined=Fraction(1, 2),
    ),
    fault(
        "undefined-as-zero",
        "0 where the AUC is undefined",
        "an AUC with no pairs is reported as 0",
        "With no case or no control there is nothing to rank. 0 reads as a finding that the score is always "
        "wrong, and drags down any average over horizons.",
        when_undefined=Fraction(0),
    ),
)
