"""Installs KaTeX, Pyodide and the wheels by their pinned names, so that the site needs no other host."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder
from mkdocs.exceptions import PluginError

from docs_build import ROOT

HERE = ROOT / "docs_build"
DOWNLOADS = HERE / "downloads"
SERVED = {
    "codejar/dist": ["codejar.js"],
    "katex/dist": ["katex.mjs", "katex.min.css", "fonts/*.woff2"],
    "prismjs/components": ["prism-core.min.js", "prism-python.min.js"],
    "pyodide": ["pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"],
}
# These go with the version of Pyodide in package.json.
BROWSER_PYTHON = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def served_files() -> Iterator[tuple[str, bytes]]:
    """Each file's path on the site, and its content."""
    modules = _installed("package.json", _npm_install()) / "node_modules"
    for folder, patterns in SERVED.items():
        package, base = folder.split("/")[0], modules / folder
        for file in (file for pattern in patterns for file in base.glob(pattern)):
            yield f"vendor/{package}/{file.relative_to(base).as_posix()}", file.read_bytes()
        for licence in (modules / package).glob("LICENSE*"):
            yield f"vendor/{package}/{licence.name}", licence.read_bytes()

    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    wheels = _installed("wheels.txt", [*download, *BROWSER_PYTHON, "-r", "wheels.txt"]).glob("*.whl")
    index = {}
    with TemporaryDirectory() as scratch:
        for archive in [*wheels, *_our_archives(Path(scratch))]:
            index[archive.stem.split("-")[0]] = {"file": archive.name, "bytes": archive.stat().st_size}
            yield f"vendor/wheels/{archive.name}", archive.read_bytes()
    yield "vendor/wheels/index.json", json.dumps(index).encode()


def _npm_install() -> list[str]:
    if not (npm := shutil.which("npm")):
        raise PluginError(
            "The site needs Node.js 26 and npm, to install KaTeX and Pyodide. Install them from nodejs.org, "
            "and run this command again."
        )
    quiet = ["--no-audit", "--no-fund", "--loglevel=error"]
    return [npm, "install", "--engine-strict", "--no-package-lock", "--ignore-scripts", *quiet]


def _installed(pins: str, command: list[str]) -> Path:
    """The folder in which the command has run. It runs again only when the pins change."""
    folder, wanted = DOWNLOADS / Path(pins).stem, (HERE / pins).read_bytes()
    done = folder / "installed"
    if not done.exists() or done.read_bytes() != wanted:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / pins).write_bytes(wanted)
        if subprocess.run(command, cwd=folder).returncode:
            raise PluginError(
                f"Could not install docs_build/{pins}, for the reason above. The first build needs the "
                "network and Node.js 26."
            )
        done.write_bytes(wanted)
    return folder


def _our_archives(folder: Path) -> list[Path]:
    """tdauc's own wheel, and the part of this package that runs in the browser."""
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(folder / "docs_build.zip", "w") as archive:
        for file in [HERE / "__init__.py", *HERE.glob("in_browser/*.py")]:
            archive.write(file, file.relative_to(ROOT))
    return [Path(wheel), folder / "docs_build.zip"]
