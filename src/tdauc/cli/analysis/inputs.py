"""Reads the columns that the flags name, and remembers where each of them came from."""

import argparse
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tdauc.cli.analysis import tables
from tdauc.cli.analysis.outcome import coding, read_outcome
from tdauc.cli.analysis.scores import Score, column_list, read_scores
from tdauc.errors import InputError
from tdauc.estimand.censoring.cox import Cox
from tdauc.estimand.censoring.imputed import Imputed
from tdauc.estimand.censoring.kaplan_meier import KaplanMeier
from tdauc.estimand.censoring.known import Known
from tdauc.estimand.censoring.table import CensoringModel
from tdauc.estimand.censoring.unweighted import Unweighted
from tdauc.files import Table, TableFile

REGRESSIONS = ("cox",)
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
        losses: How many rows of each status were dropped.
        subjects: How many histories the file holds, for a command that drops them whole.
        origins: By the argument's name, for error messages.
        tables: Every table read, by the name of its file.
    """

    table: Table
    scores: list[Score]
    losses, subjects = "", 0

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
        return tables.open_file(self.arguments.file, self.arguments)

    def blame(self, columns: Sequence[str], *arguments: str, file: str | None = None) -> None:
        """Record that these arguments come from these columns, of the main file unless another is named."""
        file = file or self.file.name
        self.origins |= dict.fromkeys(arguments, Origin(file, self.tables[file], columns))

    def keep(self, file: TableFile, table: Table) -> Table:
        self.tables[file.name] = table
        self.remarks |= tables.remarks(table)
        return table

    def score_columns(self, file: TableFile) -> list[str]:
        self.scores = read_scores(self.arguments, file)
        return [column for score in self.scores for column in score.columns]

    def with_score(self, score: Score, table: Table, file: str) -> dict[str, Any]:
        """The columns of a file, with this score's `keys`, turned so that higher means higher risk."""
        if not (score.survival or score.negated):
            return table.columns
        turned = {}
        for name, key in zip(score.columns, score.keys, strict=True):
            values = table.columns[name]
            if score.survival and (outside := (values < 0) | (values > 1)).any():
                raise InputError("not-a-survival", file=file, place=table.place(int(outside.argmax()), name))
            # Only a risk needs 1 − p, which would round the smallest probabilities into ties.
            as_risk = score.survival and getattr(self.arguments, "measure", None) == "brier"
            turned[key] = 1 - values if as_risk else -values
        return table.columns | turned

    @cached_property
    def _modelled(self) -> list[str]:
        kind, detail = self.arguments.censoring
        return column_list(detail, self.file) if kind in (*REGRESSIONS, *STRATIFIED, *PROBABILITIES) else []

    @property
    def covariates(self) -> list[str]:
        return self._modelled if self.arguments.censoring.kind in REGRESSIONS else []

    def read(
        self,
        numbers: Sequence[str],
        labels: Sequence[str] = (),
        *,
        optional: Sequence[str] = (),
        elsewhere: Sequence[str] = (),
        **roles: Any,
    ) -> Table:
        """Read the command's own columns from the main file, with its outcome and those for the weights.

        Columns that are `optional` may have gaps, and covariates that are `elsewhere` are not read.
        """
        arguments, kind = self.arguments, self.arguments.censoring.kind
        weight = [arguments.sample_weight] if arguments.sample_weight else []
        chances = self._modelled if kind in PROBABILITIES else []
        coded = [*(self._modelled if kind in STRATIFIED else ()), *arguments.categorical]
        outcome = [getattr(arguments, name, None) for name in ("time", "status")]
        needed = {*weight, *outcome, *roles.get("times", ())}
        roles |= {
            "numbers": [*numbers, *weight, *chances],
            "labels": [name for name in (*labels, *coded) if name not in elsewhere],
            "either": [name for name in self.covariates if name not in elsewhere],
            "sparse": [name for name in dict.fromkeys([*optional, *chances]) if name not in needed],
        }
        if "status" in arguments:
            table, self.losses = read_outcome(self.file, arguments, **roles)
        else:
            table = tables.read(self.file, arguments, **roles)
        self.table = self.keep(self.file, table)
        return table

    def leave_out(self, column: str, subjects: Any) -> None:
        """Drop every row of these subjects. `column` holds the ids."""
        leaving = np.isin(self.table.columns[column], subjects)
        self.table = self.keep(self.file, self.table.without(leaving))

    def outcome(self) -> dict[str, Any]:
        """The arguments for `--time` and `--status`, and for the flags that say what the labels mean."""
        time, status = self.arguments.time, self.arguments.status
        self.blame([time, *filter(None, [self.arguments.censored_time])], "time")
        self.blame([status], "status")
        return {"time": time, "status": status} | coding(self.arguments, self.table)

    def censoring_model(self) -> CensoringModel:
        (kind, detail), columns = self.arguments.censoring, self._modelled
        if self.arguments.sample_weight:
            self.blame([self.arguments.sample_weight], "sample_weight")
        if self.arguments.categorical and not self.covariates:
            raise InputError("categorical-without-cox", "categorical")
        if kind == "km":
            return KaplanMeier(sample=self._sample(detail) if detail else None)
        if self.covariates:
            for column in columns:
                self.origins.setdefault(f"covariate {column}", Origin(self.file.name, self.table, [column]))
            marked = [name for name in columns if any(name in t.categories for t in self.tables.values())]
            return Cox(columns, categorical=[*self.arguments.categorical, *marked])
        if kind in STRATIFIED:
            self.blame(columns, "strata")
            return KaplanMeier(strata=columns) if kind == "strata" else Imputed(strata=columns)
        if kind == "known":
            if len(columns) < 2:
                raise InputError("known-needs-two", "censoring")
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
            raise InputError("sample-without-outcome", "censoring")
        time, status = self.arguments.time, self.arguments.status
        file = tables.open_file(path, self.arguments, main=False)
        if file.name in self.tables:
            raise InputError("sample-is-cohort", "censoring")
        table = self.keep(file, read_outcome(file, self.arguments)[0])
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
            tables.dropped_in_words(table) + (f" of {file}" if len(self.tables) > 1 else "")
            for file, table in self.tables.items()
        ]
        lost = self.subjects and self.subjects - len(np.unique(self.table.columns[self.arguments.id]))
        whole = f": the whole histories of {lost:,} subject{'s' * (lost > 1)}" if lost else ""
        statuses = f" ({self.losses})" if self.losses else ""
        return self.remarks | {"Dropped": f"{' and '.join(counts)}, for missing values{whole}{statuses}"}
