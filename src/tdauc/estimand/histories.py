"""Multi-state histories: rows of (id, start, stop, from, to), checked to tell one story for each subject."""

from copy import deepcopy
from typing import Any, Self

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.status import read_codes, read_outcome
from tdauc.inputs.arrays import by_subject, factorize, is_missing, listing
from tdauc.inputs.clocks import Clock, column_tolerance
from tdauc.inputs.labels import check_spellings, means_censoring
from tdauc.inputs.reader import Reader
from tdauc.numeric import Array, show


class Histories:
    """Each subject's path through the states, with a row for each stay or part of a stay.

    A subject is in `from_state` during [start, stop), and moves to `to_state` at `stop`. An empty
    `to_state` (None, NaN or "") means no move: observation ended, or the next row continues the stay.
    Rows may come in any order, except that rows of zero length keep theirs. Gaps, overlaps and rows that
    contradict each other are refused.

    Args:
        id: The subject of each row.
        start: When the row begins.
        stop: When it ends.
        from_state: The state during the row.
        to_state: The state entered at `stop`, if any.
        data: A data frame or dict, if the arguments are column names.
        censored: One or several labels in `to_state` that also mean no move. It is needed if no `to_state`
            is empty: pass None if nobody is censored.
    """

    representatives: Array | None = None

    def __init__(
        self,
        id: Any,
        start: Any,
        stop: Any,
        from_state: Any,
        to_state: Any,
        *,
        data: Any = None,
        censored: Any = "",
    ) -> None:
        reader = self._read_stays(id, start, stop, from_state, data)
        self._read_moves(reader.column(to_state, "to_state"), censored)
        self._check()

    @classmethod
    def from_survival(cls, data: Any, *, id: str = "id", censored: Any = "") -> Self:
        """From the long format of R's survival package: id, tstart, tstop, event and istate.

        R takes the first level of the factor `event` for censoring, but pandas sorts its categories. So
        `censored` defaults to the first category only if that is a word for censoring, and otherwise to
        "censor". If nobody is censored, pass None.
        """
        if read_codes(censored, "censored") == ("",):
            reader = Reader(data, exact=False)
            event = reader.resolve("event", "event")
            first = event.cat.categories[0] if hasattr(event, "iloc") and hasattr(event, "cat") else ""
            if means_censoring(first) and first not in reader.labels("istate", "istate")[0]:
                censored = first
            elif "censor" in factorize(reader.column(event, "event"))[0]:
                censored = "censor"
        return cls(id, "tstart", "tstop", "istate", "event", data=data, censored=censored)

    @classmethod
    def from_msdata(cls, data: Any, *, id: str = "id") -> Self:
        """From mstate's `msdata`: id, Tstart, Tstop, from, to and status, with a row a possible move."""
        histories = cls.__new__(cls)
        reader = histories._read_stays(id, "Tstart", "Tstop", "from", data)
        histories._read_moves(reader.column("to", "to"), None)
        histories._merge_possible_moves(read_outcome(reader, "status", "status")[histories.rows])
        histories._check()
        return histories

    def _read_stays(self, id: Any, start: Any, stop: Any, from_state: Any, data: Any) -> Reader:
        # Without these among its columns, nothing would show that the frame has been sorted since.
        self.data = data if all(isinstance(key, str) for key in (id, start, stop)) else deepcopy(data)
        reader = Reader(data, exact=False)
        self.ids = np.array(reader.column(id, "id"))
        if not len(self.ids):
            raise InputError("no-stays", "id")
        subject = reader.checked_codes(self.ids, "id")
        columns = reader.column(start, "start"), reader.column(stop, "stop")
        # Fractions and text stay exact until it is known which engine will answer.
        reader.exact = any(column.dtype.kind in "OU" for column in columns)
        times = np.concatenate(list(map(reader.checked_amounts, columns, ("start", "stop"), strict=True)))
        self.tolerance = max(map(column_tolerance, columns))
        starts, stops = np.split(Clock(times, self.tolerance).merged().times, 2)
        names = [key if isinstance(key, str) else None for key in (id, start, stop)]
        if names[0] is None and data is None:
            names[0] = getattr(id, "name", None)
        self.keys = list(zip(names, (self.ids, *map(np.array, columns)), strict=True))
        reader.refuse(stops < starts, stops, "stop", "stop-before-start")
        self.states, before = reader.labels(from_state, "from_state")
        self.index = reader.index
        self.rows = by_subject(subject, starts, stops)
        self.subject, self.start, self.stop, self.before = (
            c.take(self.rows) for c in (subject, starts, stops, before)
        )
        return reader

    def _read_moves(self, to_state: Array, censored: Any) -> None:
        labels, codes = factorize(to_state)
        self.no_move = read_codes(censored, "censored")
        moves = [label for label in labels if not is_missing(label) and label not in self.no_move]
        if self.no_move and len(moves) == len(labels):
            # An unlisted censoring code would become an absorbing state that competes with the target.
            or_codes = "".join(f" or {show(code)}" for code in self.no_move if code != "")
            raise InputError("every-row-moves", "to_state", or_codes=or_codes, labels=listing(labels, codes))
        self.states += [label for label in moves if label not in self.states]
        check_spellings(self.states, "to_state")
        places = [self.states.index(x) if not is_missing(x) and x in moves else -1 for x in labels]
        to = np.array(places).take(codes.take(self.rows))
        self.after = np.where(to < 0, self.before, to)

    def _merge_possible_moves(self, made: Array) -> None:
        """Keep one row of each stay: the move that was made, or else no move."""
        columns = self.subject, self.start, self.stop, self.before
        opens = np.append(True, np.logical_or.reduce([column[1:] != column[:-1] for column in columns]))
        stay, kept = opens.cumsum() - 1, np.flatnonzero(opens)
        self._refuse(made & (np.bincount(stay, made)[stay] > 1), "two-moves")
        after = self.before[kept]
        after[stay[made]] = self.after[made]
        self.representatives = np.empty_like(self.rows)
        self.representatives[self.rows] = self.rows[kept][stay]
        self.rows, self.after = self.rows[kept], after
        self.subject, self.start, self.stop, self.before = (column[kept] for column in columns)

    def _check(self) -> None:
        continues = np.append(False, self.subject[1:] == self.subject[:-1])
        previous_stop = np.roll(self.stop, 1)
        self._refuse(continues & (self.start > previous_stop), "gap-in-history")
        self._refuse(continues & (self.start < previous_stop), "overlap-in-history")
        self._refuse(continues & (self.before != np.roll(self.after, 1)), "jump-in-history")
        self.first_rows = np.flatnonzero(~continues)
        self.stays = np.bincount(self.before, minlength=len(self.states))

    def _refuse(self, bad: Array, code: str) -> None:
        if bad.any():
            at = int(bad.argmax())
            times = {"start": self.start[at], "previous_stop": self.stop[at - 1]}
            states = {
                "state": self.states[self.before[at]],
                "previous_state": self.states[self.after[at - 1]],
            }
            raise InputError(
                code, "histories", int(self.rows[at]), id=self.ids[self.rows[at]], **times, **states
            )

    def __repr__(self) -> str:
        states = ", ".join(map(show, self.states))
        return f"<Histories of {len(self.first_rows):,} subjects in {len(self.rows):,} rows; states {states}>"
