"""Says an estimand in words."""

from typing import Any

from tdauc.estimand.cohort import Estimand, Request
from tdauc.estimand.numbers import show
from tdauc.results.display import Table, jsonable

TITLES = {
    "auc": "Cumulative/dynamic AUC",
    "binary": "AUC for a binary outcome",
    "brier": "Brier score",
    "incident": "Incident/dynamic AUC",
    "incident-window": "Incident/dynamic AUC, averaged over a window",
    "concordance": "Uno's concordance",
}


def is_harrells(estimand: Estimand) -> bool:
    return estimand.measure == "concordance" and estimand.censoring == "unweighted"


def title(estimand: Estimand) -> str:
    if is_harrells(estimand):
        return "Harrell's concordance"
    name = TITLES[estimand.measure]
    if (transition := estimand.transition) is not None:
        name += f" for the transition {show(transition.source)} → {show(transition.target)}"
    variant = {"unweighted": "unweighted", "imputed": "imputed"}.get(estimand.censoring)
    variant = variant or ("truncated weights" if estimand.truncate_at else None)
    return f"{name} ({variant})" if variant else name


def timed(estimand: Estimand, table: Table) -> Table:
    """A binary outcome has no horizon to show."""
    return Table(table.header[1:], [row[1:] for row in table.rows]) if estimand.measure == "binary" else table


def facts(request: Request) -> list[tuple[str, str]]:
    estimand = request.estimand
    direction = (
        "a predicted risk" if estimand.measure == "brier" else "higher means higher risk; ties count ½"
    )
    score = ("Score", direction + ("; one column a horizon" if request.cohort.score.ndim > 1 else ""))
    if estimand.measure == "binary":
        return [("Subjects", _subjects(request)), ("Cases", "outcome 1 or True"), score]
    lines = [
        ("Subjects", _subjects(request)),
        ("Window", _window(estimand)),
        ("Cases", _cases(estimand)),
        ("Controls", _controls(estimand)),
        ("Boundary", _boundary(estimand)),
        ("Censoring", _censoring(request)),
        score,
    ]
    if estimand.transition is not None:
        lines.insert(2, ("Absorbing", ", ".join(map(show, estimand.transition.absorbing)) or "no state"))
    if estimand.transition is None or estimand.censored:
        lines.insert(1, ("Status", _labels(estimand)))
    return lines


def as_dict(request: Request) -> dict[str, Any]:
    estimand = request.estimand
    choices = ("measure", "cause", "controls", "boundary", "landmark", "censoring", "truncate_at")
    described = {name: jsonable(getattr(estimand, name)) for name in choices}
    if (transition := estimand.transition) is not None:
        described |= {
            name: jsonable(getattr(transition, name)) for name in ("source", "target", "rule", "origin")
        }
        described["absorbing"] = list(map(jsonable, transition.absorbing))
    return described | {
        **({} if estimand.window is None else {"window": jsonable(estimand.window)}),
        "censored": list(map(jsonable, estimand.censored)),
        "competing": list(map(jsonable, estimand.competing)),
        "subjects": request.cohort.size,
        "left_out": dict(request.left_out),
        "in_words": dict(facts(request)),
    }


def _labels(estimand: Estimand) -> str:
    read_as = {"censored": estimand.censored}
    if estimand.transition is None:
        read_as |= {
            "the event": () if estimand.cause is None else (estimand.cause,),
            "competing": estimand.competing,
        }
    return "; ".join(
        f"{', '.join(map(show, labels))} as {role}" for role, labels in read_as.items() if labels
    )


def _subjects(request: Request) -> str:
    words = f"{request.cohort.size:,}" + (
        ", with sampling weights" if request.cohort.weight is not None else ""
    )
    return f"{words}, leaving out {request.left_out_in_words}" if request.left_out else words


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


def _cases(estimand: Estimand) -> str:
    if (transition := estimand.transition) is not None:
        source, target = show(transition.source), show(transition.target)
        return {
            "next": f"the first move out of {source} goes to {target}, by τ",
            "reach": f"enter {target} by τ, by any path",
            "occupy": f"are in {target} at τ",
        }[transition.rule] + f" (rule: {transition.rule})"
    event = "an event" if estimand.cause is None else f"status {show(estimand.cause)}"
    when = {"incident": "at τ", "concordance": "at a time t ≤ τ", "incident-window": "at such a time t"}.get(
        estimand.measure, "by τ"
    )
    return f"{event} {when}"


def _controls(estimand: Estimand) -> str:
    when = "t" if estimand.measure in ("concordance", "incident-window") else "τ"
    others = ", ".join(map(show, estimand.competing))
    if estimand.transition is None:
        free, competing = f"no event by {when}", f"a competing event (status {others})"
    elif estimand.transition.rule == "next":
        free, competing = f"still in {show(estimand.transition.source)} at τ", f"a first move to {others}"
    else:
        free = "the non-cases who are not absorbed, whatever moves they have made"
        competing = f"absorption in {others}"
    if estimand.competing_are_controls:
        return f"non-case: {free}, and those with {competing} by {when}"
    return f"event-free: {free}" + (f"; those with {competing} are in neither group" if others else "")


def _boundary(estimand: Estimand) -> str:
    when = "t" if estimand.measure in ("concordance", "incident-window") else "τ"
    role = "a control" if estimand.inclusive else "not a control"
    return f"{estimand.boundary}: a subject censored at {when} is {role}"


def _censoring(request: Request) -> str:
    estimand = request.estimand
    if is_harrells(estimand):
        return "no weights: each pair whose order is known counts once, so the value depends on the censoring"
    given = ", ".join(estimand.conditioned_on)
    words = {
        "kaplan-meier": "inverse Kaplan–Meier weights" + (f" within {given}" if given else ""),
        "cox": f"inverse weights from a Cox model on {given}, with Efron's ties",
        "known": "inverse weights from the given G, which standard errors take as fixed",
        "unweighted": "no weights, leaving out unknown roles: a different estimator, biased in general",
        "imputed": "a different estimator, with unknown roles imputed "
        + (f"by Aalen–Johansen within {given}" if given else "from the given chances"),
    }[estimand.censoring]
    if request.censoring_sample is not None:
        words += (
            f" from another sample of {request.censoring_sample.size:,}, which standard errors take as fixed"
        )
    if estimand.truncate_at is not None:
        words += f"; truncated at {show(estimand.truncate_at)}, which is a different estimator"
    return words
