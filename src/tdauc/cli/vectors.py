"""`tdauc vectors`: test inputs with their exact answers."""

import argparse
import json

from tdauc.crosscheck import vectors
from tdauc.crosscheck.targets import TARGETS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", choices=TARGETS, help="only the suites for this target")


def run(arguments: argparse.Namespace) -> int:
    print(json.dumps(vectors(arguments.target)))
    return 0
