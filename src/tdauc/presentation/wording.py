"""Says an estimand in words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.request import Estimand, Request, Transition
from tdauc.numeric import show
from tdauc.presentation.display import jsonable

SCORE = "higher means higher risk; ties count ½"
RULES = {
    "trapezoid": "trapezoid on {count:,} horizons",
    "mean": "weighted mean of {count:,} horizons",
    "steps": "the step function itself, in {count:,} pieces",
}
WEIGHTINGS = {
    "uniform": ["uniform in time"],
    "early": ["early", "falls in a straight line to zero at the end"],
    "late": ["late", "rises in a straight line from zero at the start"],
    "events": ["events", "the estimated incidence of the target since the previous horizon"],
    "function": ["the given function of the horizon"],
    "numbers": ["the given number for each horizon"],
}


class Fact(NamedTuple):
    label: str
    text: str


def named(request: Request) -> Measure:
    """The measure as it is called under this censoring model."""
    measure = (request.censoring.drops_unknown_roles and request.measure.unweighted) or request.measure
    return (request.steps is not None and measure.of_curves) or measure


def title(request: Request, name: str | None = None) -> str:
    measure, estimand = named(request), request.estimand
    name = name or measure.title
    if (transition := estimand.transition) is not None:
        name += f" for the transition {show(transition.source)} → {show(transition.target)}"
    if not request.censoring.inverse_weights and measure is request.measure:
        return f"{name} ({request.censoring.name})"
    return f"{name} (truncated weights)" if estimand.truncate_at else name


def facts(request: Request) -> list[Fact]:
    estimand, measure = request.estimand, request.measure
    direction = "a predicted risk" if measure.takes_risks else SCORE
    if request.steps is not None:
        direction = "predicted curves, read at each event time; ties count ½"
    score = Fact("Score", direction + ("; one column a horizon" if request.cohort.score.ndim > 1 else ""))
    if not request.timed:
        return [_subjects(request), Fact("Cases", "outcome 1 or True"), score]
    when, role = "t" if measure.pools else "τ", "a control" if estimand.inclusive else "not a control"
    absorbing = estimand.transition and (_listed(estimand.transition.absorbing) or "no state")
    lines = [
        _subjects(request),
        Fact("Status", _labels(estimand)),
        Fact("Window", _window(estimand)),
        Fact("Absorbing", absorbing or ""),
        Fact("Cases", _cases(request)),
        Fact("Controls", _controls(estimand, when)),
        Fact("Boundary", f"{estimand.boundary}: a subject censored at {when} is {role}"),
        Fact("Censoring", _censoring(request)),
        score,
    ]
    return [fact for fact in lines if fact.text]


def landmark_facts(request: Request) -> list[Fact]:
    """Those that hold at every landmark."""
    general = [
        Fact("Subjects", "those followed past the landmark who have a measurement at or before it"),
        Fact("Window", "after the landmark, up to and including τ = landmark + horizon"),
        Fact("Score", f"the last such measurement; {SCORE}"),
    ]
    return list({fact.label: fact for fact in (*facts(request), *general)}.values())


def as_dict(request: Request, stated: Iterable[Fact], *, by_landmark: bool = False) -> dict[str, Any]:
    estimand, transition = request.estimand, request.estimand.transition
    choices = ("measure", "cause", "controls", "boundary", "landmark", "censoring", "truncate_at")
    described = {name: jsonable(getattr(estimand, name)) for name in choices}
    if transition is not None:
        described |= {
            name: jsonable(getattr(transition, name)) for name in ("source", "target", "rule", "origin")
        }
        described["absorbing"] = list(map(jsonable, transition.absorbing))
    if estimand.window is not None:
        described["window"] = jsonable(estimand.window)
    in_words: dict[str, str] = {}
    for label, text in stated:
        in_words[label] = f"{in_words[label]}. Or {text}" if label in in_words else text
    described |= {
        "censored": list(map(jsonable, estimand.censored)),
        "competing": list(map(jsonable, estimand.competing)),
        "subjects": request.cohort.size,
        "left_out": dict(request.left_out),
        "in_words": in_words,
    }
    varying = ("landmark", "subjects", "left_out") if by_landmark else ()
    return {name: value for name, value in described.items() if name not in varying}


def _listed(labels: Iterable[Any]) -> str:
    return ", ".join(map(show, labels))


def _labels(estimand: Estimand) -> str:
    read_as = {"censored": estimand.censored}
    if estimand.transition is None:
        read_as |= {
            "the event": () if estimand.cause is None else (estimand.cause,),
            "competing": estimand.competing,
        }
    return "; ".join(f"{_listed(labels)} as {role}" for role, labels in read_as.items() if labels)


def _subjects(request: Request) -> Fact:
    size = f"{request.cohort.size:,}"
    rest = "" if request.cohort.weight is None else ", with sampling weights"
    rest += f", leaving out {request.left_out_in_words}" if request.left_out else ""
    return Fact("Subjects", size + rest)


def _window(estimand: Estimand) -> str:
    start, tau = "from time 0", "horizon"
    if estimand.landmark is not None:
        start = f"after the {'origin' if estimand.transition else 'landmark'} {show(estimand.landmark)}"
        tau = f"{show(estimand.landmark)} + horizon" if estimand.landmark else tau
    elif estimand.transition is not None:
        start = f"from each subject's first entry to {show(estimand.transition.source)}"
    if estimand.window is not None:
        return f"{start}, at the times t within {show(estimand.window / 2)} of τ = {tau}"
    return f"{start}, up to and including τ = {tau}"


def case_in_transition(transition: Transition, end: str) -> tuple[str, str]:
    """What makes a case, after the words that join it to "the subjects"."""
    source, target = show(transition.source), show(transition.target)
    return {
        "next": ("for whom", f"the first move out of {source} goes to {target}, by {end}"),
        "reach": ("who", f"enter {target} by {end}, by any path"),
        "occupy": ("who", f"are in {target} at {end}"),
    }[transition.rule]


def _cases(request: Request) -> str:
    estimand, measure = request.estimand, request.measure
    if (transition := estimand.transition) is not None:
        return f"{case_in_transition(transition, 'τ')[1]} (rule: {transition.rule})"
    event = "an event" if estimand.cause is None else f"status {show(estimand.cause)}"
    when = "at τ" if measure.instant else "by τ"
    if measure.pools:
        when = "at a time t ≤ τ" if estimand.window is None else "at such a time t"
    return f"{event} {when}"


def _controls(estimand: Estimand, when: str) -> str:
    others = _listed(estimand.competing)
    if estimand.transition is None:
        who, competing = f"no event by {when}", f"a competing event (status {others})"
    elif estimand.transition.rule == "next":
        who, competing = f"still in {show(estimand.transition.source)} at τ", f"a first move to {others}"
    else:
        who = "the non-cases who are not absorbed, whatever moves they have made"
        competing = f"absorption in {others}"
    if others and estimand.competing_are_controls:
        who += f", and those with {competing} by {when}"
    elif others:
        who += f"; those with {competing} are in neither group"
    return f"{estimand.controls}: {who}"


def _censoring(request: Request) -> str:
    if named(request) is not request.measure:
        return "no weights: each pair whose order is known counts once, so the value depends on the censoring"
    cap, words = request.estimand.truncate_at, request.censoring.describe()
    if request.censoring.inverse_weights and not (request.censoring.fitted_here or request.sampling.others):
        words += ", which standard errors take as fixed"
    return words if cap is None else f"{words}; truncated at {show(cap)}, which is a different estimator"
