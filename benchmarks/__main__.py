"""Rewrites the benchmark page: `python -m benchmarks [SECTION ...]`."""

import argparse
import os
import platform
import re
from importlib import import_module
from pathlib import Path

import numpy as np

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "benchmarks.md"
SECTIONS = (
    "peers",
    "own_targets",
    "command_line",
    "features",
    "coverage",
    "concordance_coverage",
    "validation_coverage",
)

INTRODUCTION = """\
# Benchmarks

One command measures everything on this page and rewrites it, in about half an hour. Name sections after
it to repeat only those: {sections}.

```sh
pip install -e ".[peers]" && python -m benchmarks
```

The row for riskRegression needs `Rscript` on the path, with that package.

Each time is the best of several runs, taken in turn with whatever it is compared to. tdauc's times include
its validation. The machine had {cores} cores ({processor}), Python {python} and numpy {numpy}.
"""


def processor() -> str:
    details = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return name[1] if name else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}")
    chosen = parser.parse_args().sections or SECTIONS
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"unknown section {unknown.pop()}")
    written = dict(
        re.findall(r"^## (.*)\n\n((?:(?!## ).*\n)*)", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    )
    parts = [
        INTRODUCTION.format(
            sections=", ".join(f"`{name}`" for name in SECTIONS),
            cores=os.cpu_count(),
            processor=processor(),
            python=platform.python_version(),
            numpy=np.__version__,
        )
    ]
    for name in SECTIONS:
        section = import_module(f"benchmarks.{name}")
        if name in chosen:
            written[section.TITLE] = section.measure()
            print(f"## {section.TITLE}\n\n{written[section.TITLE]}", flush=True)
        if section.TITLE in written:
            parts.append(f"## {section.TITLE}\n\n{written[section.TITLE].strip()}\n")
    PAGE.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
