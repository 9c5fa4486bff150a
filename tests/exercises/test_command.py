import re
import subprocess
import sys

import pytest

from tdauc import exercises
from tdauc.cli import main


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["exercise", *words])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["ranking-1", "3/4"], 0, "Right"),
        (["ranking-1", "1.5", "/", "2"], 0, "Right"),
        (["RANKING-2", "C"], 0, "Right"),
        (["ranking-1", "1"], 1, "a tie counts as a win"),
        (["ranking-1", "-1/4"], 1, "Not right"),
        (["ranking-1", "0.8"], 1, "More digits"),
        (["ranking-1", "9**9**9"], 2, "too large"),
        (["censoring-2", "1,667"], 2, "two ways"),
        (["ranking-2", "3"], 2, "one letter"),
        (["ranking-1"], 2, "give your answer"),
        (["ranking-99", "1"], 2, "no exercise"),
        (["ranking-10", "absent.py"], 2, "absent.py"),
    ],
)
def test_check(run, words, status, says):
    got, output = run("check", *words)
    assert got == status
    assert says in output


def test_the_list_has_every_exercise(run):
    assert re.findall(r"^  ([a-z]+-\d+)", run("list")[1], re.MULTILINE) == [e.id for e in exercises.list()]
    assert run() == run("list")


def test_following_the_prompts_visits_the_whole_course(run):
    visited, place = [], ["ranking"]
    while place:
        (here,) = place
        visited.append(here)
        _, output = run("show" if here in exercises.TOPICS else "solution", here)
        place = re.findall(r"Next.*tdauc exercise show (\S+)", output)
    assert [id for id in visited if id not in exercises.TOPICS] == [e.id for e in exercises.list()]


@pytest.mark.parametrize("id", ["ranking-4", "censoring-10", "censoring-11"])
def test_wrapping_changes_only_the_prose(run, monkeypatch, id):
    monkeypatch.setenv("COLUMNS", "40")
    text, (_, output) = exercises.get(id).text, run("show", id)
    assert " ".join(text.split()) in " ".join(output.split())
    assert all(line in output for line in text.splitlines() if line.startswith(("|", "def ", "    ")))
    assert all(len(line) <= 40 for line in output.split("```")[0].splitlines() if line[:1].isalpha())


def test_a_coding_exercise_from_starter_to_mark(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    file = tmp_path / "my answer.py"
    opening = run("starter", "ranking-10")[1].split("    raise")[0]
    file.write_text(opening + exercises.get("ranking-10").body)
    assert run("check", "ranking-10", str(file))[0] == 0
    assert run("starter", "ranking-1")[0] == 2


def test_a_practice_problem_is_marked_by_the_id_that_it_prints(run):
    (id,) = re.findall(r"check (\S+)", run("practice", "integration")[1])
    assert run("check", id, str(exercises.get(id).problem.answer))[0] == 0


def test_a_sheet_and_its_key(run):
    words = ["practice", "ties", "--seed", "7", "--count", "3"]
    (_, sheet), (_, with_key) = run(*words), run(*words, "--key")
    questions, key = with_key.split("# Key")
    assert questions.strip() == sheet.strip()
    assert re.findall(r"practice-ties-(\d+)", key) == ["7", "8", "9"]
    assert f"= {exercises.practice('ties', 9).problem.answer}" in key


def test_heavy_libraries_wait_until_they_are_needed():
    script = """
import sys
from tdauc import exercises
exercises.check("ranking-2", "a")
print(*{"mpmath", "sympy", "hypothesis"} & set(sys.modules))
for exercise in exercises.list():
    exercise.check("1/3")
print(*{"sympy", "hypothesis"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
