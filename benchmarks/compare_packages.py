"""Cross-checks every known package that is installed, and stores the reports for the docs.

    python benchmarks/compare_packages.py [--output FILE] [PACKAGE …]

R's packages are looked for with the `Rscript` on the PATH. One that is missing is listed as such, with its
install command. Naming packages checks only those, and keeps the file's entries for the others.
"""

import argparse
import json
import platform
import sys
from pathlib import Path

import tdauc
from tdauc.crosscheck.peers import PEERS, check_call, installed_version
from tdauc.files.writing import write_whole

RESULT = Path(__file__).parent / "results" / "packages.json"


def compare(peer):
    found = installed_version(peer)
    calls = []
    for call in peer.calls if found else ():
        report = check_call(peer, call)
        name = f"{peer.name}:{call.variant}" if call.variant else peer.name
        calls.append(
            {
                "call": call.code,
                "command": f"tdauc crosscheck --peer {name} --target {call.target}",
                "stated": call.options,
                "largest_sample": report.largest_sample,
                **report.to_dict(),
            }
        )
        print(
            peer.name, found, call.code, report.verdict, *(f.name for f in report.findings), file=sys.stderr
        )
    if not found:
        print(f"{peer.name} is not installed, so it was not checked: {peer.install}", file=sys.stderr)
    return {
        "name": peer.name,
        "language": peer.language,
        "version": found,
        "install": peer.install,
        "calls": calls,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help=", ".join(PEERS))
    parser.add_argument("--output", type=Path, default=RESULT)
    arguments = parser.parse_args()
    if unknown := set(arguments.packages) - set(PEERS):
        parser.error(f"no adapter for {', '.join(sorted(unknown))}")
    entries = {}
    if arguments.packages and arguments.output.exists():
        entries = {entry["name"]: entry for entry in json.loads(arguments.output.read_bytes())["packages"]}
    entries |= {name: compare(PEERS[name]) for name in arguments.packages or PEERS}
    comparison = {
        "command": "python benchmarks/compare_packages.py",
        "tdauc": tdauc.__version__,
        "python": platform.python_version(),
        "packages": [entries[name] for name in PEERS if name in entries],
    }
    write_whole(
        arguments.output, (json.dumps(comparison, indent=1, ensure_ascii=False) + "\n").encode(), inputs=()
    )


if __name__ == "__main__":
    main()
