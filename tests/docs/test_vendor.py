import json
from pathlib import Path

import pytest

from docs_build import ROOT


@pytest.mark.browser
def test_a_build_without_node_says_what_to_install(monkeypatch, tmp_path):
    from mkdocs.exceptions import PluginError

    from docs_build import vendor

    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PluginError, match=r"needs Node\.js 26 and npm"):
        list(vendor.served_files())


@pytest.mark.browser
def test_a_build_with_an_older_node_is_refused(monkeypatch, tmp_path, capfd):
    from mkdocs.exceptions import PluginError

    from docs_build import vendor

    (tmp_path / "package.json").write_text(json.dumps({"engines": {"node": ">=999"}}))
    monkeypatch.setattr(vendor, "HERE", tmp_path)
    monkeypatch.setattr(vendor, "DOWNLOADS", tmp_path / "downloads")
    with pytest.raises(PluginError, match=r"Node\.js 26"):
        list(vendor.served_files())
    assert ">=999" in capfd.readouterr().err


def test_the_browser_gets_every_message():
    wheel = pytest.importorskip("hatchling.builders.wheel")
    shipped = {Path(file.path) for file in wheel.WheelBuilder(str(ROOT)).recurse_included_files()}
    pages = set(ROOT.glob("src/tdauc/messages/*.toml"))
    assert pages
    assert pages <= shipped
