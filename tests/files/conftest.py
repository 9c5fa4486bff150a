import pytest


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Saves text or bytes, and gives the file's path."""
    folder = tmp_path_factory.mktemp("saved")

    def save(content, name="cohort.csv"):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
