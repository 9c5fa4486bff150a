"""`tdauc demo`: a first look, on a real cohort."""

import argparse
import os
import shlex
import subprocess
import textwrap

import tdauc
from tdauc import datasets
from tdauc.cli.analysis.output import as_text
from tdauc.presentation.display import WIDTH
from tdauc.report.report import Report
from tdauc.results.auc import AUCResult

SCORES, HORIZONS = ("mspike", "age"), (60, 120, 240)
CAUSE, CONTROLS = 1, "non-case"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> int:
    cohort = datasets.mgus2()

    def auc(score: str, controls: str = CONTROLS) -> AUCResult:
        return tdauc.auc("time", "status", score, HORIZONS, data=cohort, cause=CAUSE, controls=controls)

    results = {score: auc(score) for score in SCORES}
    years, against_survivors = HORIZONS[-1] // 12, auc("age", "event-free").estimate[-1]
    _say(
        f"{len(cohort['time']):,} Mayo Clinic patients with MGUS, a precursor of myeloma, were followed for "
        "progression (status 1). Many died first (status 2). Which tells better who will progress within 5, "
        "10 and 20 years: the size of the serum M-spike, or age?"
    )
    print(as_text(Report(results, unit="months"), arguments), end="\n\n")
    _say(
        f"An AUC of {results['mspike'].estimate[-1]:.2f} means that a patient who progresses within {years} "
        f"years has the larger M-spike in {results['mspike'].estimate[-1]:.0%} of pairings with one who does "
        "not. A coin would get 0.5. Weights make up for the patients whose follow-up ended too soon to tell."
    )
    _say(
        f"The choice of controls matters. Age scores {results['age'].estimate[-1]:.2f} at {years} years, "
        "since the old tend to die before they can progress, and so count as controls. Against only those "
        f"still alive and event-free (--controls event-free), it scores {against_survivors:.2f}."
    )
    _say("These tables come from the command below. Try it on your own file, or add --report out.html.")
    print(" ", (subprocess.list2cmdline if os.name == "nt" else shlex.join)(command()))
    return 0


def command() -> list[str]:
    scores = " ".join(f"--score {score}" for score in SCORES)
    flags = (
        f"--time time --status status --cause {CAUSE} --controls {CONTROLS} {scores} "
        f"--horizons {' '.join(map(str, HORIZONS))} --unit months"
    )
    return ["tdauc", "auc", str(datasets.path("mgus2")), *flags.split()]


def _say(paragraph: str) -> None:
    print(textwrap.fill(paragraph, WIDTH, break_on_hyphens=False), end="\n\n")
