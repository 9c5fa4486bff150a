import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

# TDAUC_EXAMPLES=100 runs every property on a hundred times its usual examples.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60 * int(os.environ.get("TDAUC_EXAMPLES", "1")),
    suppress_health_check=[HealthCheck.too_slow],
)
# Mutation testing needs to know only that a property fails, not its smallest failure.
settings.register_profile(
    "unshrunk",
    settings.get_profile("seeded"),
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
)
settings.load_profile("seeded")

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def browser():
    """The one Chromium of a run: Playwright cannot start while another is open."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "install Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def phone(browser):
    with browser.new_page(viewport={"width": 360, "height": 700}) as tab:
        yield tab
