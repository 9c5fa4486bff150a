"""The coding exercises, marked by the cross-checker."""

import pytest

from tdauc import exercises
from tdauc.departures import CATALOGUE

CODING = [exercise for exercise in exercises.list() if exercise.kind == "code"]


def mark(exercise, code):
    names = {}
    exec(code, names)
    return exercise.check(names[exercise.function_name])


@pytest.mark.parametrize("exercise", CODING, ids=lambda exercise: exercise.id)
def test_the_model_answer_is_right(exercise):
    assert mark(exercise, exercise.answer).status == "right"


@pytest.mark.parametrize(
    ("id", "right", "wrong", "departure"),
    [
        ("ranking-10", "0.5 if", "1 if", "ties-win"),
        ("ranking-11", "None] * sample_weight", "None] + sample_weight", "weights-added"),
        ("censoring-11", "1 / g", "g", "weights-upside-down"),
        ("competing-10", " | (status == 2)", "", "event-free-controls"),
        ("integration-8", "area / (horizons[-1] - horizons[0])", "curve.mean()", "plain-mean"),
    ],
)
def test_a_usual_slip_is_named_with_an_input_that_shows_it(id, right, wrong, departure):
    exercise = exercises.get(id)
    verdict = mark(exercise, exercise.answer.replace(right, wrong))
    assert verdict.status == "wrong"
    assert CATALOGUE[departure].explanation in verdict.message
    assert "expected" in verdict.message


def test_the_starter_is_wrong_and_says_why():
    verdict = mark(CODING[0], CODING[0].starter)
    assert not verdict
    assert "your code goes here" in verdict.message


@pytest.mark.parametrize("answer", ["def binary_auc(outcome, score): ...", 0.5, lambda score: 0.5])
def test_only_a_function_with_the_right_arguments_is_an_answer(answer):
    assert CODING[0].check(answer).status == "unreadable"
