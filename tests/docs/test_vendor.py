import pytest


@pytest.mark.browser
def test_a_build_without_node_says_what_to_install(monkeypatch, tmp_path):
    from mkdocs.exceptions import PluginError

    from docs_build import vendor

    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PluginError, match=r"needs Node\.js 26 and npm"):
        list(vendor.served_files())
