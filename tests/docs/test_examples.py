"""The outputs that the docs, the README and the docstrings show are the real ones."""

import doctest
import importlib
import shutil
import subprocess

import pytest

import tdauc
from docs_build import ROOT
from docs_build.examples import FENCE, Block, reading, refreshed


def blocks(page):
    return [Block.of(fence) for fence in FENCE.finditer((ROOT / page).read_text(encoding="utf-8"))]


def module_name(file):
    return ".".join(file.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")


PAGES = sorted(str(page.relative_to(ROOT)) for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
NEEDS = sorted({(page, b.options["needs"]) for page in PAGES for b in blocks(page) if "needs" in b.options})
MODULES = sorted(module_name(file) for file in ROOT.glob("src/**/*.py") if b">>> " in file.read_bytes())


def assert_outputs(page, peers=()):
    with reading(peers) as reader:
        for block in blocks(page):
            for step, output in reader.follow(block):
                assert step.matches(output), f"{step.typed}gives\n{output}but {page} shows\n{step.shown}"


@pytest.mark.parametrize("page", [page for page in PAGES if any(block.steps for block in blocks(page))])
def test_page(page):
    assert_outputs(page)


def r_has(package):
    command = ["Rscript", "-e", f"library({package})"]
    return shutil.which("Rscript") and subprocess.run(command, capture_output=True).returncode == 0


@pytest.mark.peers
@pytest.mark.parametrize(("page", "peer"), NEEDS)
def test_stored_outputs_of_other_packages(page, peer):
    # The Python packages are all in the extra `peers`, so one that is missing fails the test.
    if peer.startswith("R:") and not r_has(peer.removeprefix("R:")):
        pytest.skip(f"{peer} is not installed")
    assert_outputs(page, [peer])


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    module = importlib.import_module(name)
    failed, attempted = doctest.testmod(module, extraglobs={"tdauc": tdauc}, optionflags=doctest.ELLIPSIS)
    assert attempted
    assert not failed


@pytest.mark.parametrize(
    ("language", "typed", "wrong", "right"),
    [
        ("pycon", ">>> print(tdauc.exact.pairwise_auc([2], [1, 2]))\n", "1/2\n", "3/4\n"),
        ("pycon", ">>> for x in 1, 2:\n...     print(x)\n", "1\n", "1\n2\n"),
        ("pycon", ">>> x = 1 / 0\n", "", "ZeroDivisionError: division by zero\n"),
        ("console", "$ tdauc exercise hint \\\n    ranking-1\n", "No.\n", "There are two pairs."),
        ("console", "$ .venv/bin/tdauc no-such-command\n", "", "usage: tdauc"),
    ],
)
def test_a_stale_output_is_noticed_and_replaced(language, typed, wrong, right):
    opening = f"```{language}\n{typed}"
    fresh = refreshed(f"{opening}{wrong}```")
    assert fresh.startswith(opening + right)
    assert refreshed(fresh) == fresh
