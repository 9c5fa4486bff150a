"""Reads the columns that the flags name, and remembers where each of them came from."""

import argparse
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tdauc.estimand.errors import InputError
from tdauc.estimand.models import CensoringModel, Cox, Imputed, KaplanMeier, Known, Unweighted
from tdauc.files import Table, TableFile, open_table, read_table
from tdauc.files.sheet import quoted

STRATIFIED = ("strata", "imputed-strata")
PROBABILITIES = ("known", "imputed")


class Origin(NamedTuple):
    """The columns behind one of an estimator's arguments."""

    file: str
    table: Table
    columns: Sequence[str]


class Inputs:
    """The files of one command.

    Attributes:
        table: The main file's columns, once `read` has been called.
        scores: Each score's name, and its columns in `table`.
        origins: By the argument's name, for error messages.
        tables: Every table read, by the name of its file.
    """

    table: Table
    scores: dict[str, list[str]]

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.origins: dict[str, Origin] = {}
        self.tables: dict[str, Table] = {}
        self.remarks: dict[str, str] = {}

    @property
    def paths(self) -> list[str]:
        kind, detail = self.arguments.censoring
        others = [detail * (kind == "km"), getattr(self.arguments, "measurements", None)]
        return [self.arguments.file, *filter(None, others)]

    @cached_property
    def file(self) -> TableFile:
        return open_table(self.arguments.file, sheet=self.arguments.sheet)

    def blame(self, columns: Sequence[str], *arguments: str, file: str | None = None) -> None:
        """Record that these arguments come from these columns, of the main file unless another is named."""
        file = file or self.file.name
        self.origins |= dict.fromkeys(arguments, Origin(file, self.tables[file], columns))

    def read_from(self, file: TableFile, **roles: Any) -> Table:
        options = {name: getattr(self.arguments, name) for name in ("exact", "drop_missing", "decimal")}
        self.tables[file.name] = read_table(file, **options, **roles)
        return self.tables[file.name]

    def score_columns(self, file: TableFile) -> list[str]:
        names, negated = self.arguments.score, self.arguments.negate
        if len(set(names)) < len(names):
            raise InputError(f"{quoted(max(names, key=names.count))} is given twice.", "score")
        if strays := [name for name in negated if name not in names]:
            raise InputError(f"{quoted(strays[0])} is not one of the scores.", "negate")
        self.scores = {name: _listed(name, file) for name in names}
        return [column for columns in self.scores.values() for column in columns]

    def negate_scores(self, table: Table) -> None:
        """Make the columns for `--negate`, which keep their place among the scores."""
        scores = {}
        for name, columns in self.scores.items():
            sign = "negated " * (name in self.arguments.negate)
            if sign:
                table.columns.update({sign + column: -table.columns[column] for column in columns})
            scores[sign + name] = [sign + column for column in columns]
        self.scores = scores

    def read(
        self, numbers: Sequence[str], labels: Sequence[str] = (), sparse: Sequence[str] = (), **roles: Any
    ) -> Table:
        """Read the command's own columns from the main file, with those for the weights."""
        kind, detail = self.arguments.censoring
        weight = [self.arguments.sample_weight] if self.arguments.sample_weight else []
        self._modelled = _listed(detail, self.file) if kind in ("cox", *STRATIFIED, *PROBABILITIES) else []
        self.table = self.read_from(
            self.file,
            numbers=[*numbers, *weight],
            labels=[*labels, *self._modelled * (kind in STRATIFIED), *self.arguments.categorical],
            either=self._modelled * (kind == "cox"),
            sparse=[*sparse, *self._modelled * (kind in PROBABILITIES)],
            **roles,
        )
        return self.table

    def leave_out(self, column: str, subjects: Any) -> Table:
        self.table = self.tables[self.file.name] = self.table.without(column, subjects)
        return self.table

    def outcome(self) -> dict[str, Any]:
        """The arguments for `--time`, `--status`, `--cause` and `--censored`."""
        time, status, cause = self.arguments.time, self.arguments.status, self.arguments.cause
        self.blame([time], "time")
        self.blame([status], "status")
        cause = None if cause is None else self.table.label(status, cause)
        return {"time": time, "status": status, "cause": cause, "censored": self._censored(self.table)}

    def _censored(self, table: Table) -> Any:
        return table.censored_code(self.arguments.status, self.arguments.censored)

    def censoring_model(self) -> CensoringModel:
        (kind, detail), columns = self.arguments.censoring, self._modelled
        if self.arguments.sample_weight:
            self.blame([self.arguments.sample_weight], "sample_weight")
        if self.arguments.categorical and kind != "cox":
            raise InputError("goes with `censoring=cox:COL`.", "categorical")
        if kind == "km":
            return KaplanMeier(sample=self._sample(detail) if detail else None)
        if kind == "cox":
            for column in columns:
                self.blame([column], f"covariate {column}")
            marked = [column for column in columns if column in self.table.categories]
            return Cox(columns, categorical=[*self.arguments.categorical, *marked])
        if kind in STRATIFIED:
            self.blame(columns, "strata")
            return KaplanMeier(strata=columns) if kind == "strata" else Imputed(strata=columns)
        if kind == "known":
            if len(columns) < 2:
                raise InputError(
                    "known needs a column of G(Y−), and then one of G(τ) a horizon.", "censoring"
                )
            self.blame(columns[:1], "before_event")
            self.blame(columns[1:], "at_horizon")
            return Known(before_event=columns[0], at_horizon=columns[1:])
        if kind == "imputed":
            count = len(self.arguments.horizons or columns)
            self.blame(columns[:count], "case")
            self.blame(columns[count:], "control")
            return Imputed(case=columns[:count], control=columns[count:] or None)
        return Imputed(score_groups=int(detail)) if kind == "imputed-groups" else Unweighted()

    def _sample(self, path: str) -> tuple[Any, Any]:
        if "time" not in self.arguments:
            raise InputError("km:FILE needs a time and a status column, which histories lack.", "censoring")
        time, status, file = self.arguments.time, self.arguments.status, open_table(path)
        if file.name in self.tables:
            raise InputError("km:FILE must name another file. For the cohort itself, say km.", "censoring")
        table = self.read_from(file, numbers=[time], labels=[status])
        self.blame([time], "sample time", file=file.name)
        self.blame([status], "sample status", file=file.name)
        endings, ours = table.columns[status], self._censored(self.table)
        if isinstance(ours, str) and endings.dtype.kind == "U":  # the two files may differ in letter case
            endings = np.where(endings == self._censored(table), ours, endings)
        self.remarks["Fitted on"] = file.name
        return table.columns[time], endings

    @property
    def facts(self) -> dict[str, str]:
        """What the result must say about how the files were read."""
        if not self.arguments.drop_missing:
            return self.remarks
        counts = [
            table.dropped_in_words + f" of {file}" * (len(self.tables) > 1)
            for file, table in self.tables.items()
        ]
        lost = self.table.subjects_dropped
        whole = f": the whole histories of {lost:,} subject{'s' * (lost > 1)}" if lost else ""
        return self.remarks | {"Dropped": f"{' and '.join(counts)}, for missing values{whole}"}


def _listed(text: str, file: TableFile) -> list[str]:
    """The columns in "a,b", unless that is itself a column's name."""
    return [text] if "," not in text or file.has(text) else [name.strip() for name in text.split(",")]
