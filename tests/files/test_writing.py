import csv
import errno
import os
import sys

import numpy as np
import pytest

from tdauc.errors import InputError
from tdauc.files.writing import csv_text, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and file modes")


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("precious")
    return path


def test_the_bytes_are_written_and_nothing_else(tmp_path, data):
    write_whole(tmp_path / "out", "τ\n".encode(), inputs=[data, tmp_path / "absent"])
    write_whole(data, b"\0", inputs=[])
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "out": "τ\n".encode(),
        "data.csv": b"\0",
    }


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_never_replaced_under_any_name(tmp_path, data, link):
    alias = tmp_path / "alias"
    link(data, alias)
    for output, source in [(data, data), (alias, data), (data, alias)]:
        with pytest.raises(InputError, match="it is an input"):
            write_whole(output, b"result", inputs=[source])
    assert data.read_text() == "precious"


def test_a_file_on_standard_input_is_an_input(data, monkeypatch):
    with data.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(InputError, match="it is an input"):
            write_whole(data, b"result", inputs=["-"])


def test_a_full_disk_leaves_the_old_file(tmp_path, data, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        write_whole(data, b"result", inputs=[])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@posix_only
def test_a_link_and_a_private_mode_survive(tmp_path, data):
    data.chmod(0o600)
    (tmp_path / "link").symlink_to(data)
    write_whole(tmp_path / "link", b"result", inputs=[])
    assert (data.read_text(), data.stat().st_mode & 0o777) == ("result", 0o600)


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_whole(tmp_path / "pipe", b"result", inputs=[])
        assert pipe.read() == b"result"


@pytest.mark.parametrize(
    ("name", "message"), [("", "is a folder"), ("new/", "is a folder"), ("a/b", "does not exist")]
)
def test_unwritable_places(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_whole(f"{tmp_path}/{name}", b"result", inputs=[])


def test_users_text_cannot_become_a_formula():
    text = csv_text(
        ["=score", "auc"], [["-age", -0.5], [" @x", np.float64(0.25)], ['a,"b', float("nan")], ["c", None]]
    )
    assert list(csv.reader(text.splitlines())) == [
        ["'=score", "auc"],
        ["'-age", "-0.5"],
        ["' @x", "0.25"],
        ['a,"b', ""],
        ["c", ""],
    ]
