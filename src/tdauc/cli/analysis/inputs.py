"""Reads the columns that the flags name, and remembers where each of them came from."""

import argparse
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tdauc.cli.analysis.scores import Score, column_list, read_scores
from tdauc.estimand.errors import InputError
from tdauc.estimand.models import CensoringModel, Cox, Imputed, KaplanMeier, Known, Unweighted
from tdauc.files import Table, TableFile, open_table, read_table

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
        scores: What `score_columns` found in the flags.
        origins: By the argument's name, for error messages.
        tables: Every table read, by the name of its file.
    """

    table: Table
    scores: list[Score]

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
        self.scores = read_scores(self.arguments, file)
        return [column for score in self.scores for column in score.columns]

    def with_score(self, score: Score, file: str) -> dict[str, Any]:
        """The columns of a file, in which this score's are turned so that higher means higher risk."""
        table = self.tables[file]
        turned = {}
        for name in score.columns if score.survival or score.negated else ():
            values = table.columns[name]
            if score.survival and (outside := (values < 0) | (values > 1)).any():
                raise InputError(
                    f"{file}: {table.place(int(outside.argmax()), name)}: a survival probability lies from 0 "
                    "to 1. Divide percentages by 100. For any other score in which lower means higher risk, "
                    "use `score` with `negate`."
                )
            # Only a risk needs 1 − p, which would round the smallest probabilities into ties.
            as_risk = score.survival and getattr(self.arguments, "measure", None) == "brier"
            turned[name] = 1 - values if as_risk else -values
        return table.columns | turned

    def read(
        self, numbers: Sequence[str], labels: Sequence[str] = (), sparse: Sequence[str] = (), **roles: Any
    ) -> Table:
        """Read the command's own columns from the main file, with those for the weights."""
        kind, detail = self.arguments.censoring
        weight = [self.arguments.sample_weight] if self.arguments.sample_weight else []
        self._modelled = (
            column_list(detail, self.file) if kind in ("cox", *STRATIFIED, *PROBABILITIES) else []
        )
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
        """The arguments for `--time` and `--status`, and for the flags that say what the labels mean."""
        time, status = self.arguments.time, self.arguments.status
        self.blame([time], "time")
        self.blame([status], "status")
        return {"time": time, "status": status} | coding(self.arguments, self.table)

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
        endings = table.columns[status]
        if endings.dtype.kind == "U":  # the two files may differ in letter case
            labels, codes = np.unique(endings, return_inverse=True)
            endings = np.array([self.table.label(status, label) for label in labels.tolist()], object)[codes]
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


def coding(arguments: argparse.Namespace, table: Table) -> dict[str, Any]:
    """The estimators' `cause`, `censored` and `competing`, as the status column spells them."""
    status, cause = arguments.status, arguments.cause
    return {
        "cause": None if cause is None else table.label(status, cause),
        "censored": table.labels(status, arguments.censored or ["0"]),
        "competing": arguments.competing and table.labels(status, arguments.competing),
    }
