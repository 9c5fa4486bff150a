"""Every exercise can be solved, and every known mistake is explained."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from tdauc import InputError, departures, exercises
from tdauc.exercises.reader import read_answer
from tdauc.exercises.rounding import decimal

COURSE = exercises.list()


def each(kind):
    return pytest.mark.parametrize(
        "exercise", [e for e in COURSE if kind in (e.kind, "any")], ids=lambda e: e.id
    )


def assert_marks_well(exercise):
    answer = exercise.problem.answer
    for typed in (answer, float(answer), decimal(answer, 2), f"{decimal(100 * answer)}%"):
        assert exercise.check(typed).status == "right", (exercise.id, typed)
    for trap in map(exercise.problem.mistake, exercise.traps):
        for typed in (trap.value, decimal(trap.value, 2)):
            mark = exercise.check(typed)
            assert mark.status == "wrong", (exercise.id, trap, typed)
            assert trap.cause in mark.message, (exercise.id, trap, typed)


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("ranking-1", "3/4"),
        ("censoring-2", "5/3"),
        ("censoring-2", "1.67"),
        ("censoring-3", "1/2"),
        ("competing-2", "3/4"),
        ("competing-8", "0.8/2.8*(1-exp(-2.8))"),
        ("competing-8", "0.2683"),
    ],
)
def test_the_numerical_questions(id, answer):
    assert exercises.check(id, answer).status == "right"


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("ranking-2", "no case–control pair"),
        ("ranking-3", "unseen"),
        ("ranking-4", "order of the risks"),
        ("censoring-1", "T ≤ τ, and controls have T > τ"),
        ("censoring-4", "still depends on the score"),
        ("censoring-5", "P(C > τ given W)"),
        ("competing-1", "non-case AUC only"),
        ("competing-3", "need not be typical"),
        ("competing-4", "cumulative incidence"),
    ],
)
def test_the_conceptual_questions(id, words):
    (letter,) = [letter for letter, option in exercises.get(id).options.items() if words in option.text]
    assert exercises.check(id, letter).status == "right"


@each("number")
def test_the_answer_is_right_and_each_trap_is_explained(exercise):
    assert exercise.traps
    assert_marks_well(exercise)


@each("number")
def test_every_other_known_mistake_is_explained_without_the_answer(exercise):
    for mistake in exercise.mistakes():
        mark = exercise.check(mistake.value)
        causes = [other.cause for other in exercise.mistakes() if other.value == mistake.value]
        assert mark.status == "wrong"
        assert causes[0] in mark.message
        assert str(exercise.problem.answer) not in mark.message.replace(str(mistake.value), "")


def assert_working_adds_up(exercise):
    """The arithmetic shown to the learner, read back, is about the subjects shown and gives the answer."""
    working, answer = exercise.problem.working(), exercise.problem.answer
    assert decimal(answer) in working.splitlines()[-1]
    rows = {row.split("|")[1].strip(): row for row in exercise.text.splitlines() if row.startswith("|")}
    for name, score in re.findall(r"\| ([A-Z]) \((\S+)\)", "" if "survival" in exercise.text else working):
        assert f"| {score} " in rows[name], (exercise.id, name)
    if shown := re.search(r"^[\w ]+ = (\(.*?|.*exp.*?) = ", working.splitlines()[-1]):
        assert read_answer(shown[1].replace("²", "^2")).value == pytest.approx(answer, rel=1e-14), exercise.id


@each("number")
def test_the_working_adds_up(exercise):
    assert_working_adds_up(exercise)
    if (problem := exercise.problem.catalogued()) is not None:
        assert departures.evaluate(problem) == exercise.problem.answer


@each("choice")
def test_one_option_is_right_and_each_has_its_own_explanation(exercise):
    marks = {letter: exercise.check(letter) for letter in exercise.options}
    assert Counter(mark.status for mark in marks.values()) == {"right": 1, "wrong": len(marks) - 1}
    assert len({mark.message for mark in marks.values()}) == len(marks)
    for letter, option in exercise.options.items():
        assert len(option.why) > 30
        assert option.why in marks[letter].message
        assert exercise.check(f" ({letter.upper()}) ") == marks[letter]


@each("any")
def test_every_exercise_has_a_hint_and_a_solution(exercise):
    assert len(exercises.hint(exercise.id)) > 20
    assert len(exercises.solution(exercise.id)) > 60
    assert exercise.question in repr(exercise)


@pytest.mark.parametrize("topic", exercises.TOPICS)
def test_each_topic_is_numbered_in_order_and_graded(topic):
    members = exercises.list(topic)
    assert [e.id for e in members] == [f"{topic}-{k}" for k in range(1, len(members) + 1)]
    assert members[0].level == 1 < max(e.level for e in members)


def test_the_size_of_the_course():
    assert len(COURSE) >= 40
    assert sum(exercise.kind == "code" for exercise in COURSE) >= 5


@pytest.mark.parametrize("topic", exercises.TOPICS)
def test_two_hundred_practice_problems(topic):
    problems = [exercises.practice(topic, seed) for seed in range(200)]
    for exercise in problems:
        assert_marks_well(exercise)
    for exercise in problems[:8]:
        assert_working_adds_up(exercise)
    assert len({exercise.text for exercise in problems}) > 150


def test_a_practice_problem_is_found_again_by_its_id():
    problem = exercises.practice("censoring", 41)
    assert exercises.get(problem.id).text == problem.text
    assert exercises.check(problem.id, problem.problem.answer)


@pytest.mark.parametrize("answer", [Fraction(3, 4), 0.75, "¾"])
def test_python_values_are_answers(answer):
    assert exercises.check("ranking-1", answer)


@pytest.mark.parametrize("answer", [None, [0.75, 1], "", "e f", float("nan"), print])
@pytest.mark.parametrize("id", ["ranking-1", "ranking-2"])
def test_what_is_no_answer_is_unreadable(id, answer):
    assert exercises.check(id, answer).status == "unreadable"


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: exercises.get("rankng-3"), "Try ranking-3"),
        (lambda: exercises.get("practice-tys-3"), "no topic"),
        (lambda: exercises.list("../ties"), "no topic"),
        (lambda: exercises.practice("ties", -1), "seed"),
        (lambda: exercises.practice("ties", 1.5), "seed"),
        (lambda: exercises.sheet("ties", 1, 0), "count"),
    ],
)
def test_bad_requests_are_refused(call, says):
    with pytest.raises(InputError, match=says):
        call()
