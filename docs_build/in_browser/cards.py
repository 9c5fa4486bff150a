"""An exercise as a form, and the marking of what is typed into it."""

from html import escape

from docs_build.in_browser import session
from tdauc import exercises
from tdauc.exercises.coding import Coding
from tdauc.exercises.exercise import Choice


def _html(text: str) -> str:
    from markdown import markdown  # marking does without it

    return markdown(text, extensions=["tables", "fenced_code"])


def card(exercise: exercises.Exercise) -> str:
    question, field = _html(exercise.question), ""
    if isinstance(exercise, Choice):
        for letter, option in exercise.options.items():
            radio = f'<input type="radio" name="answer" value="{letter}" required>'
            question += f"<label>{radio}{_html(f'({letter}) {option.text}')}</label>"
    elif isinstance(exercise, Coding):
        question += f'<pre class="starter"><code>{escape(exercise.starter)}</code></pre>'
    else:
        question = _html(exercise.text)
        field = (
            '<input type="text" name="answer" aria-label="Your answer" placeholder="A fraction or a decimal" '
            'autocomplete="off" required>'
        )
    return (
        f'<form class="exercise" id="{exercise.id}" data-exercise="{exercise.id}">'
        f"<header><strong>{escape(exercise.title)}</strong>"
        f"<small>{exercise.id} · {exercises.LEVELS[exercise.level]}</small></header>{question}"
        f'<div class="tools">{field}<button class="primary" disabled>Check</button></div>'
        '<p class="verdict" role="status"></p>'
        f"<details><summary>Hint</summary>{_html(exercise.hint)}</details>"
        f"<details><summary>Solution</summary>{_html(exercise.solution)}</details></form>"
    )


def practice(topic: str, seed: int) -> str:
    return card(exercises.practice(topic, seed))


def mark(id: str, typed: str) -> dict[str, str]:
    exercise = exercises.get(id)
    answer: object = typed
    if isinstance(exercise, Coding):
        _, error = session.execute(typed, namespace := session.new_namespace())
        answer = namespace.get(exercise.function_name)
        if error or answer is None:
            problem = session.located(error) if error else f"Name your function {exercise.function_name}."
            return {"status": "unreadable", "message": problem}
    verdict = exercise.check(answer)
    return {"status": verdict.status, "message": verdict.message}
