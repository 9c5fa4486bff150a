"""The sentences of a paper's methods that any analysis needs: subjects, outcome, censoring and intervals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version

import numpy as np

from tdauc.estimand.request import Estimand, Request
from tdauc.numeric import MOST_ROWS, Array, Number, show
from tdauc.presentation.wording import case_in_transition, named
from tdauc.report.references import Citations

PLURALS = "hours", "days", "weeks", "months", "years"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def quoted(names: Iterable[str]) -> str:
    """A user's names may be ordinary words, which would derail a sentence."""
    return listed(f"“{name}”" for name in names)


def duration(values: Array | Sequence[Number], unit: str | None) -> str:
    """Such as "1 year", or "1 and 5 years"."""
    if unit in PLURALS and list(values) == [1]:
        unit = unit.removesuffix("s")
    return listed(map(show, values)) + (f" {unit}" if unit else "")


def times(noun: str, values: Array | Sequence[Number], unit: str | None) -> str:
    """Such as "horizons of 1 and 5 years"."""
    if len(values) > MOST_ROWS:
        return f"{len(values):,} {noun}s from {show(np.min(values))} to {duration([np.max(values)], unit)}"
    return f"{f'{noun}s' if len(values) > 1 else f'a {noun}'} of {duration(values, unit)}"


def subjects(request: Request) -> str:
    left_out = f", after leaving out {request.left_out_in_words}" if request.left_out else ""
    return f"{request.cohort.size:,} subjects{left_out}"


def sample(request: Request, facts: Mapping[str, str]) -> Iterator[str]:
    if "Dropped" in facts:
        yield f"Before the analysis we dropped {facts['Dropped']}."
    if request.cohort.weight is not None:
        yield "Subjects were counted with sampling weights."


def clock(request: Request, unit: str | None) -> Iterator[str]:
    transition, landmark = request.estimand.transition, request.estimand.landmark
    start = duration([landmark], unit) if unit else f"time {show(landmark)}"
    if transition is not None and landmark is None:
        yield f"Horizons were counted from each subject's first entry to the state {show(transition.source)}."
    elif transition is not None:
        yield f"All were in the state {show(transition.source)} at {start}, from which horizons were counted."
    elif landmark is not None:
        yield f"All were still followed after a landmark at {start}, from which horizons were counted."


def outcome(requests: Sequence[Request]) -> Iterator[str]:
    """Who is a case and who a control. The requests differ only in their definition of controls."""
    request = requests[0]
    estimand, measure = request.estimand, request.measure
    if not request.timed:
        yield "Cases were the subjects who had the outcome, and controls were the others."
        return
    when = "that time" if measure.at_events else "the horizon"
    if (transition := estimand.transition) is not None:
        lead, who = case_in_transition(transition, "the horizon")
        yield f"Cases were defined as the subjects {lead} {who}."
        if transition.absorbing:
            yield f"Follow-up ended on absorption in {listed(map(show, transition.absorbing), 'or')}."
    else:
        event = "the event" if estimand.cause is None else f"the event (status {show(estimand.cause)})"
        had = f"who had {event} {'at a given time' if measure.at_events else 'by the horizon'}"
        yield f"Cases were the subjects {had}."
    yield from _controls([request.estimand for request in requests], when)
    role = "counted" if estimand.inclusive else "did not count"
    yield f"A subject who was censored exactly at {when} {role} as a control."
    if estimand.window is not None:
        yield f"The window had a width of {show(estimand.window)}, and was centred on the horizon."


def _controls(estimands: Sequence[Estimand], when: str) -> Iterator[str]:
    transition, others = estimands[0].transition, estimands[0].competing
    labels = listed(map(show, others), "or") if others else ""
    if transition is None:
        free, rival = f"known to be event-free beyond {when}", f"a competing event (status {labels})"
    elif transition.rule == "next":
        free, rival = f"still in {show(transition.source)} at {when}", f"a first move to {labels}"
    else:
        free, rival = f"who were neither cases nor absorbed at {when}", f"been absorbed in {labels}"
    if not others:
        yield f"Controls were those {free}."
    elif len(estimands) > 1:
        yield (
            f"Controls were defined in two ways: as those {free} (event-free controls), and as these "
            f"together with the subjects who had {rival} by then (non-case controls)."
        )
    elif estimands[0].competing_are_controls:
        yield f"Controls were the non-cases: those {free}, and those who had {rival} by then."
    else:
        yield f"Controls were those {free}, so subjects who had {rival} by then were in neither group."


def censoring(request: Request, cite: Citations) -> Iterator[str]:
    model, cap = request.censoring, request.estimand.truncate_at
    if not request.timed:
        return
    if named(request) is not request.measure:
        yield "The pairs were not weighted, so the value depends on the pattern of censoring."
    elif model.drops_unknown_roles:
        yield "Subjects who were censored before a horizon were left out, which in general causes bias."
    elif model.imputes:
        source = f"estimated by the Aalen–Johansen method within {model.given}" if model.given else "given"
        yield (
            "A subject who was censored before a horizon counted partly as a case and partly as a control, "
            f"in proportion to chances that were {source}."
        )
    else:
        yield (
            "To allow for censoring, each case and control was weighted by the inverse of the probability, "
            "G, of remaining uncensored until their outcome was known"
            f"{cite('Graf et al. 1999', 'Uno et al. 2007')}. We used {model.describe()}."
        )
        given = ", given what G depends on," if model.given or not model.ignores_score else ""
        yield f"This assumes that{given} censoring is independent of the outcome and of the predictions."
        if cap is not None:
            yield f"The weights were truncated at {show(cap)}, which changes the quantity estimated."


def standard_errors(request: Request, cite: Citations) -> str:
    if request.sampling.allows_for_group_sizes:
        return f"Standard errors came from {request.sampling.method}{cite('DeLong et al. 1988')}."
    model, allowing = request.censoring, ""
    if request.timed and model.inverse_weights:
        estimated = model.fitted_here or request.sampling.others
        allowing = ", and allow for the estimation of G" if estimated else ", and take G as fixed"
    return f"Standard errors came from each subject's {request.sampling.method}{allowing}."


def wilson_intervals(of_what: str, cite: Citations, *, pairs: bool, paired: bool) -> Iterator[str]:
    yield (
        f"The 95% confidence intervals for {of_what} are Wilson intervals{cite('Wilson 1927')}, with an "
        "effective sample size derived from the standard error."
    )
    model = f", with the help of a model for the variance{cite('Hanley and McNeil 1982')}" if pairs else ""
    yield f"That size was lowered where cases or controls were few{model}."
    if paired:
        yield (
            "For a difference, each limit is the wider of those from a paired t "
            "interval and from the two Wilson intervals joined through their correlation, and the two-sided "
            "p-value inverts that interval."
        )


def bootstrap(replicates: int, seed: int) -> str:
    return (
        f"Percentile intervals came from {replicates:,} bootstrap resamples of the subjects (seed {seed}), "
        "with the whole estimation repeated on each."
    )


def software(request: Request) -> str:
    return f"Calculations used tdauc {version('tdauc')}{', in exact arithmetic' if request.exact else ''}."
