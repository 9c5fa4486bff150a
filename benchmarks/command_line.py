"""The command as a whole process: its start-up, and each subcommand on files of three sizes."""

import compileall
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import tdauc
from benchmarks import cohorts
from benchmarks.timing import against_target, best_times, duration, table

TITLE = "The command line"
METHOD = """\
Each time is for a whole process, with its bytecode compiled as an installation leaves it. `tdauc auc` also
computes and prints standard errors and diagnostics, which the script beside it does not.

"""
SIZES = {"10²": 10**2, "10⁴": 10**4, "10⁶": 10**6}
WITH_PANDAS = """
import sys, pandas
from sksurv.metrics import cumulative_dynamic_auc
from sksurv.util import Surv
frame = pandas.read_csv(sys.argv[1])
outcome = Surv.from_arrays(frame.status == 1, frame.time)
print(cumulative_dynamic_auc(outcome, outcome, frame.score, list(map(float, sys.argv[2:]))))
"""
WITH_POLARS = """
import sys, polars
from survival import validation
names = ["time", "status", "score"]
frame = polars.read_csv(sys.argv[1], columns=names)
print(validation.cumulative_dynamic_auc(*(frame[name].to_list() for name in names), [1.0]).auc)
"""


def process(*words):
    return partial(subprocess.run, [sys.executable, *map(str, words)], check=True, capture_output=True)


command = partial(process, "-m", "tdauc")


def write_files(folder, size):
    """The arguments of each subcommand that reads a file."""
    import pandas as pd

    time, status, score = cohorts.one_cause(size)
    columns, row_score = cohorts.illness_death(size)
    cohort, histories = folder / "cohort.csv", folder / "histories.csv"
    save = partial(pd.DataFrame.to_csv, index=False, float_format="%.9g")
    save(
        pd.DataFrame({"id": np.arange(size), "day": 0, "time": time, "status": status, "score": score}),
        cohort,
    )
    save(
        pd.DataFrame(
            dict(zip(("id", "start", "stop", "from", "to", "score"), (*columns, row_score), strict=True))
        ),
        histories,
    )
    outcome = [cohort, "--time", "time", "--status", "status"]
    return {
        "auc": [*outcome, "--score", "score"],
        "transition": [histories, *shlex.split("--score score --source well --target dead --rule reach")],
        "landmarks": [
            *outcome,
            *shlex.split("--id id --measured-at day --score score --landmarks 0.01 0.02"),
        ],
    }


def reading_rows(cohort, *flags):
    """Against the fastest peers; and what one empty row in the middle of the file costs."""
    lines = cohort.read_text().splitlines(keepends=True)
    lines.insert(len(lines) // 2, "\n")
    (untidy := cohort.with_name("untidy.csv")).write_text("".join(lines))
    tidy, gappy, theirs = best_times(
        *(command("auc", file, *flags, "--horizons", 1) for file in (cohort, untidy)),
        process("-c", WITH_POLARS, cohort),
    )
    return [
        [
            "`tdauc auc`, 10⁶ rows, 1 horizon",
            duration(tidy),
            f"polars and survival: {duration(theirs)}",
            *against_target(theirs / tidy, at_least=1),
        ],
        [
            "The same, with one empty row",
            duration(gappy),
            f"the tidy file: {duration(tidy)}",
            *against_target(gappy / tidy, at_most=1.3),
        ],
    ]


def measure():
    # As pip does for numpy, but not for an editable install. Otherwise each start might compile the source.
    compileall.compile_dir(Path(tdauc.__file__).parent, quiet=1)
    grid = np.linspace(0.1, 1, 10).round(1)
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES.values():
            arguments = write_files(Path(folder), size)
            for name, words in arguments.items():
                (seconds,) = best_times(command(name, *words, "--horizons", *grid), rounds=3)
                times.setdefault(f"`tdauc {name}`, 10 horizons", []).append(duration(seconds))
        ours, numpy = best_times(command("--help"), process("-c", "import numpy"), rounds=20)
        rows = [
            [
                "`tdauc --help`",
                duration(ours),
                f"`import numpy`: {duration(numpy)}",
                *against_target(ours / numpy, at_most=2),
            ]
        ]
        for horizons in [1], grid:
            ours, theirs = best_times(
                command("auc", *arguments["auc"], "--horizons", *horizons),
                process("-c", WITH_PANDAS, arguments["auc"][0], *horizons),
            )
            work = f"`tdauc auc`, 10⁶ rows, {len(horizons)} horizon{'s' * (len(horizons) > 1)}"
            peer = f"pandas and scikit-survival: {duration(theirs)}"
            rows.append([work, duration(ours), peer, *against_target(theirs / ours, at_least=2)])
        rows += reading_rows(*arguments["auc"])
    others = [
        "demo",
        "vectors",
        "exercise list",
        "exercise check ranking-1 3/4",
        "crosscheck --peer scikit-learn",
    ]
    fixed = ", ".join(
        f"`tdauc {line}` {duration(*best_times(command(*line.split()), rounds=2))}" for line in others
    )
    return (
        METHOD
        + table(["Command", "tdauc", "Beside", "Ratio", "Target", "Met"], rows)
        + "\n"
        + table(
            ["Command", *(f"n = {size}" for size in SIZES)], [[name, *cells] for name, cells in times.items()]
        )
        + f"\nThe others: {fixed}.\n"
    )
