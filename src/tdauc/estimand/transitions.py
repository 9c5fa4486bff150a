"""Reduces a transition to a cohort: who is in the source state, and how each one's follow-up ends."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.cohort import CENSORED, COMPETING, TARGET
from tdauc.estimand.histories import Histories
from tdauc.estimand.reading import Population, complete_request
from tdauc.estimand.request import Request, States, Transition
from tdauc.estimand.status import Coding, Status, check_competing, check_single_code, read_codes, read_coding
from tdauc.inputs.clocks import ARITHMETIC, FLOAT32, Clock, all_whole, difference, tolerances
from tdauc.inputs.curves import Curves
from tdauc.inputs.matching import MatchedFrame
from tdauc.inputs.reader import Reader, read_amount, read_choice
from tdauc.numeric import Array, show

RULES = ("next", "reach", "occupy")


def read_transition(
    histories: Histories,
    score: Any,
    horizons: Any,
    *,
    source: Any,
    target: Any,
    rule: Any,
    origin: Any,
    absorbing: Any,
    exact: bool,
    data: Any = None,
    competing: Any = None,
    **options: Any,
) -> Request:
    if not isinstance(histories, Histories):
        raise InputError("not-histories", "histories")
    data = histories.data if data is None else data
    reader = Reader(None if data is None else MatchedFrame(data, histories.keys), exact=exact)
    reader.set_size(len(histories.ids), "the histories")
    reader.ids, reader.representatives, reader.index = (
        histories.ids,
        histories.representatives,
        histories.index,
    )
    from_entry = isinstance(origin, str) and origin == "entry"
    landmark = None if from_entry else read_amount(origin, "origin", exact=exact)
    if from_entry and isinstance(score, Curves) and score.since != "landmark":
        raise InputError("curves-from-entry", "since")
    transition = _read_states(histories, source, target, rule, absorbing)
    transition = transition._replace(origin="entry" if from_entry else landmark)

    times = np.append(histories.start, histories.stop)
    if exact or times.dtype == object:
        times = Reader(exact=exact).convert(times, "histories")
    clock, (start, stop) = Clock(times, histories.tolerance), np.split(times, 2)
    met = transition if from_entry else transition._replace(origin=clock.at(landmark, tolerances(origin)))
    followed = _FollowUp(histories, met, start, stop)
    if from_entry:
        clock = followed.since_entry(stop)
        stop = clock.times
    status = followed.status()
    _check_other_states(histories, transition, status.competing, competing)
    reader.rows = histories.rows.take(followed.first)
    population = Population(reader, stop.take(followed.last), status, clock)
    if not from_entry:
        population.landmark, population.landmark_tolerance = landmark, tolerances(origin)
    if outside := len(histories.first_rows) - len(followed.first):
        when = "after first entering it" if from_entry else "at the origin"
        population.left_out = ((f"not under observation in {show(transition.source)} {when}", outside),)
    request = complete_request(population, score, horizons, **options)
    if rule == "occupy" and not set(transition.targets) <= set(transition.absorbing):
        if request.measure.at_events:
            raise InputError("occupancy-has-no-event-times", "rule")
        occupies = followed.occupancy(stop, request.ends)
        if request.cohort.size < len(followed.first):
            occupies = occupies[:, np.isin(histories.rows.take(followed.first), reader.rows)]
        request = request._replace(cohort=replace(request.cohort, occupies=occupies))
    return request.with_options(
        transition=transition, censored=tuple(x for x in histories.no_move if x != "")
    )


def _read_states(histories: Histories, source: Any, target: Any, rule: Any, absorbing: Any) -> Transition:
    def state(label: Any, argument: str) -> Any:
        check_single_code(label, argument)
        if label not in histories.states:
            known = ", ".join(map(show, histories.states[:20]))
            raise InputError("not-a-state", argument, label=label, states=known)
        return histories.states[histories.states.index(label)]

    if absorbing is None:
        absorbing = [x for x, stays in zip(histories.states, histories.stays, strict=True) if not stays]
    elif isinstance(absorbing, str) or not isinstance(absorbing, Iterable):
        absorbing = [absorbing]
    if not (targets := [state(label, "target") for label in read_codes(target, "target")]):
        raise InputError("no-target", "target")
    transition = Transition(
        state(source, "source"),
        States(targets) if len(targets) > 1 else targets[0],
        read_choice(rule, "rule", RULES),
        None,
        tuple(sorted((state(label, "absorbing") for label in absorbing), key=show)),
    )
    if transition.source in transition.absorbing:
        raise InputError("absorbing-source", "source", label=source)
    if rule == "next" and transition.source in transition.targets:
        raise InputError("target-is-source", "target")
    return transition


def _check_other_states(histories: Histories, transition: Transition, met: Any, listed: Any) -> None:
    """Any state may be a slip for the source or the target, but a list need only hold those that compete."""
    codings = [read_coding(target, None, listed) for target in transition.targets]
    for coding, (state, stays) in product(codings, zip(histories.states, histories.stays, strict=True)):
        if state not in (*(coding.competing or ()), *transition.targets):
            # Nobody stays in censoring, so a state that has stays may be called "alive".
            known = Coding(
                coding.cause, () if stays else histories.no_move, coding.competing if state in met else None
            )
            check_competing([state], known, "from_state" if stays else "to_state", source=transition.source)


class _FollowUp:
    """For each subject of the population, the `first` and the `last` row that the rule looks at."""

    def __init__(self, histories: Histories, transition: Transition, start: Array, stop: Array) -> None:
        self.histories = histories
        self.target = transition.target
        self.is_target = np.array([state in transition.targets for state in histories.states])
        lengths = np.diff(histories.first_rows, append=len(start))
        self.subject = np.arange(len(lengths)).repeat(lengths)
        in_source = histories.before == histories.states.index(transition.source)
        self.origin = transition.origin
        if isinstance(transition.origin, str):
            entries = self._first_of_each(in_source)
            origins = np.zeros(len(lengths), dtype=start.dtype)
            origins[self.subject.take(entries)] = start.take(entries)
            self.origin = origins.take(self.subject)
        self.first = np.flatnonzero(in_source & (start <= self.origin) & (self.origin < stop))

        member = np.full(len(lengths), -1)
        member[self.subject.take(self.first)] = np.arange(len(self.first))
        self.member = member.take(self.subject)
        self.counts = (self.member >= 0) & (stop > self.origin)
        ends_follow_up = np.array([
            transition.rule == "next" or state in transition.absorbing
            or (transition.rule == "reach" and state in transition.targets)
            for state in histories.states
        ])  # fmt: skip
        moves = self.counts & (histories.after != histories.before)
        self.closing = self._first_of_each(moves & ends_follow_up.take(histories.after))
        self.last = (histories.first_rows + lengths - 1).take(self.subject.take(self.first))
        self.last[self.member.take(self.closing)] = self.closing

    def _first_of_each(self, chosen: Array) -> Array:
        rows = np.flatnonzero(chosen)
        return rows.compress(np.diff(self.subject.take(rows), prepend=-1))

    def status(self) -> Status:
        states, entered = self.histories.states, self.histories.after.take(self.closing)
        ending = np.full(len(self.first), CENSORED, dtype=np.int8)
        ending[self.member.take(self.closing)] = COMPETING + (TARGET - COMPETING) * self.is_target.take(
            entered
        )
        others = [states[code] for code in np.flatnonzero(np.bincount(entered)) if not self.is_target[code]]
        return Status(ending, tuple(sorted(others, key=show)), Coding(self.target))

    def since_entry(self, stop: Array) -> Clock:
        """The stops that count, on each subject's own clock."""
        rows = np.flatnonzero(self.counts)
        elapsed, origins = np.zeros_like(stop), self.origin.take(rows)
        elapsed[rows] = difference(stop.take(rows), origins)
        tolerance = self.histories.tolerance
        if not tolerance and (stop.dtype == object or all_whole(elapsed)):
            return Clock(elapsed, 0)
        # A short stay that begins late keeps the rounding of its start.
        slack = float(origins.max(initial=0)) * (FLOAT32 if tolerance == FLOAT32 else ARITHMETIC)
        return Clock(elapsed, tolerance or ARITHMETIC, slack).merged()

    def occupancy(self, stop: Array, ends: Array) -> Array:
        """Who is in the target state at each τ, when the moves at τ have been made."""
        before, after = self.is_target.take(self.histories.before), self.is_target.take(self.histories.after)
        moves = np.flatnonzero(self.counts & (before != after))
        when, who = stop.take(moves), self.member.take(moves)
        until = np.where(np.diff(who, append=-1) == 0, np.roll(when, -1), np.inf)
        entering = after.take(moves)
        inside = np.tile(before.take(self.first), (len(ends), 1))
        for row, end in zip(inside, ends, strict=True):
            latest = np.flatnonzero((when <= end) & (end < until))
            row[who.take(latest)] = entering.take(latest)
        return inside
