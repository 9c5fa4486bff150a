"""Reads the columns that the flags name, and remembers where each of them came from."""

import argparse
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from tdauc.cli.analysis import tables
from tdauc.cli.analysis.outcome import coding, read_outcome
from tdauc.cli.analysis.scores import Score, column_list, read_scores
from tdauc.errors import InputError
from tdauc.estimand.censoring.table import CensoringModel
from tdauc.files.opening import TableFile
from tdauc.files.table import Table


class Form(NamedTuple):
    """One form of `--censoring`."""

    help: str
    reads: Literal["file", "count", "strata", "covariates", "chances"] | None  # from after its colon
    build: Callable[[Inputs], CensoringModel]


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
        as_risks: Whether the command needs probabilities, and not just their order.
        origins: By the argument's name, for error messages.
        tables: Every table read, by the name of its file.
    """

    table: Table
    scores: list[Score]
    losses, subjects, as_risks = "", 0, False

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.form: Form
        self.form, self.detail = arguments.censoring
        self.origins: dict[str, Origin] = {}
        self.tables: dict[str, Table] = {}
        self.remarks: dict[str, str] = {}

    @property
    def paths(self) -> list[str]:
        others = [
            self.detail if self.form.reads == "file" else None,
            getattr(self.arguments, "measurements", None),
        ]
        return [self.arguments.file, *filter(None, others)]

    @cached_property
    def file(self) -> TableFile:
        return tables.open_file(self.arguments.file, self.arguments)

    def blame(self, columns: list[str], *arguments: str, file: str | None = None) -> list[str]:
        """Record that these arguments come from these columns, of the main file unless another is named."""
        file = file or self.file.name
        self.origins |= dict.fromkeys(arguments, Origin(file, self.tables[file], columns))
        return columns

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
                code = "not-one-minus-a-risk" if self.as_risks else "not-a-survival"
                raise InputError(code, file=file, place=table.place(int(outside.argmax()), name))
            # Only a risk needs 1 − p, which would round the smallest probabilities into ties.
            turned[key] = 1 - values if score.survival and self.as_risks else -values
        return table.columns | turned

    def modelled(self, role: str) -> list[str]:
        """The columns that `--censoring` reads in this role."""
        return column_list(self.detail, self.file) if self.form.reads == role else []

    @property
    def covariates(self) -> list[str]:
        return self.modelled("covariates")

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
        arguments, chances = self.arguments, self.modelled("chances")
        weight = [arguments.sample_weight] if arguments.sample_weight else []
        coded = [*self.modelled("strata"), *arguments.categorical]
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

    def read_scores(self) -> None:
        """Read a table with one row a subject. Those whose follow-up ends by a landmark need no score."""
        scores = self.score_columns(self.file)
        spared = self.arguments.landmark is not None and not self.arguments.drop_missing
        self.read(scores, optional=scores if spared else [])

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
        if self.arguments.sample_weight:
            self.blame([self.arguments.sample_weight], "sample_weight")
        if self.arguments.categorical and not self.covariates:
            raise InputError("categorical-without-cox", "categorical")
        return self.form.build(self)

    @property
    def facts(self) -> dict[str, str]:
        """What the result must say about how the files were read."""
        lost = self.subjects and self.subjects - len(np.unique(self.table.columns[self.arguments.id]))
        dropped = tables.dropped(self.tables, self.losses, lost) if self.arguments.drop_missing else {}
        return self.remarks | dropped
