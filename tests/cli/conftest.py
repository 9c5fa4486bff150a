import json
import re
import shlex
from pathlib import Path

import pytest

from tdauc.cli import main


class Command:
    """Runs `tdauc` in a folder of its own. A file comes first, since a path may hold spaces."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, name, file, flags):
        try:
            status = main([name, str(file), *shlex.split(flags)])
        except SystemExit as exit:
            status = exit.code
        return status, *self.capsys.readouterr()

    def text(self, *command):
        status, out, err = self.run(*command)
        assert status == 0, err
        return out

    def json(self, name, file, flags):
        return json.loads(self.text(name, file, f"{flags} --json"))

    def column(self, name, file, flags, field="auc"):
        return [row[field] for row in self.json(name, file, flags)["rows"]]

    def error(self, *command):
        status, out, err = self.run(*command)
        assert (status, out) == (2, "")
        return err

    @staticmethod
    def merged(usual, flags):
        """The usual flags, each with one value or more, less any that `flags` gives again."""
        again = set(flags.split()) - {"--score"}
        kept = [part for part in re.split(" (?=--)", usual) if part.split()[0] not in again]
        return " ".join([*kept, flags])

    def save(self, text, name="cohort.csv"):
        Path(name).write_text(text, encoding="utf-8")
        return name


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
