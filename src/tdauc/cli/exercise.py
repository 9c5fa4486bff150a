"""`tdauc exercise`: the course, in a terminal."""

import argparse
import random
import re
import shutil
import textwrap

from tdauc import exercises
from tdauc.errors import InputError
from tdauc.exercises.coding import Coding
from tdauc.exercises.markdown import paragraphs

NUMBER_FORMS = "Give a fraction, a decimal to two or more significant figures, or arithmetic in quotes."
COMMAND = "tdauc exercise"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=list_exercises, topic=None)
    actions = parser.add_subparsers(metavar="ACTION")
    parsers = {}
    for name, action, summary in [
        ("list", list_exercises, "list the exercises"),
        ("show", show, "show an exercise, or the rules of a topic"),
        ("hint", hint, "show an exercise's hint"),
        ("check", check, "mark an answer: exits with 0 if right, 1 if not, 2 if it cannot be read"),
        ("solution", solution, "show an exercise's worked solution"),
        ("starter", starter, "print the code that a coding exercise starts from"),
        ("practice", practice, "make fresh problems, or a sheet of them with its key"),
    ]:
        parsers[name] = actions.add_parser(name, help=summary, description=summary.capitalize() + ".")
        parsers[name].set_defaults(action=action)
        if name not in ("list", "practice"):
            parsers[name].add_argument("id", metavar="ID", type=str.lower, help="such as ranking-1")
    topics = ", ".join(exercises.TOPICS)
    parsers["list"].add_argument("topic", metavar="TOPIC", type=str.lower, nargs="?", help=topics)
    # REMAINDER, so that an answer may hold spaces or begin with a minus sign.
    parsers["check"].add_argument(
        "answer",
        metavar="ANSWER",
        nargs=argparse.REMAINDER,
        help="a letter, a number, or a Python file to run",
    )
    parsers["practice"].add_argument("topic", metavar="TOPIC", type=str.lower, help=topics)
    parsers["practice"].add_argument("--seed", type=int, help="the first problem's number (default: random)")
    parsers["practice"].add_argument("--count", type=int, default=1, help="how many problems (default: 1)")
    parsers["practice"].add_argument("--key", action="store_true", help="add the worked answers at the end")


def run(arguments: argparse.Namespace) -> int:
    return arguments.action(arguments) or 0


def list_exercises(arguments: argparse.Namespace) -> None:
    topics = exercises.TOPICS if arguments.topic is None else [arguments.topic]
    for topic in topics:
        chapter = exercises.chapter(topic)
        print(f"{topic}: {chapter.title}")
        for exercise in chapter.exercises:
            print(
                f"  {exercise.id:<16}{exercises.LEVELS[exercise.level]:<13}{exercise.kind:<8}{exercise.title}"
            )
        print()
    print(_commands({"Begin with the rules": f"show {topics[0]}"}))


def show(arguments: argparse.Namespace) -> None:
    if arguments.id in exercises.TOPICS:
        title, primer, (first, *_) = exercises.chapter(arguments.id)
        _print(f"# {title}", primer, _commands({"Next": f"show {first.id}"}))
        return
    exercise = exercises.get(arguments.id)
    start = {"Start": f"starter {exercise.id} > {_answer_form(exercise)}"} if exercise.kind == "code" else {}
    commands = {
        "Answer": f"check {exercise.id} {_answer_form(exercise)}",
        "Hint": f"hint {exercise.id}",
        "Rules": f"show {exercise.topic}",
    }
    _print(repr(exercise), NUMBER_FORMS if exercise.kind == "number" else "", _commands(start | commands))


def hint(arguments: argparse.Namespace) -> None:
    exercise = exercises.get(arguments.id)
    _print(exercise.hint, _commands({"Still stuck": f"solution {exercise.id}"}))


def solution(arguments: argparse.Namespace) -> None:
    exercise = exercises.get(arguments.id)
    _print(exercise.solution, _what_next(exercise))


def starter(arguments: argparse.Namespace) -> None:
    exercise = exercises.get(arguments.id)
    if not isinstance(exercise, Coding):
        raise InputError("not-coding", id=exercise.id)
    print(exercise.starter)


def check(arguments: argparse.Namespace) -> int:
    exercise, answer = exercises.get(arguments.id), " ".join(arguments.answer)
    if not answer:
        raise InputError("answer-needed", command=COMMAND, id=exercise.id, form=_answer_form(exercise))
    mark = exercise.check(exercise.load(answer) if isinstance(exercise, Coding) else answer)
    if mark.status == "unreadable":
        raise InputError("unmarked-answer", why=mark.message)
    hint = _commands({"Hint": f"hint {exercise.id}"}) if mark.status == "wrong" else ""
    _print(mark.message, _what_next(exercise) if mark else hint)
    return 0 if mark else 1


def practice(arguments: argparse.Namespace) -> None:
    seed = random.randrange(10_000) if arguments.seed is None else arguments.seed
    if arguments.count == 1 and not arguments.key:
        show(argparse.Namespace(id=exercises.practice(arguments.topic, seed).id))
    else:
        _print(exercises.sheet(arguments.topic, seed, arguments.count, key=arguments.key))


def _answer_form(exercise: exercises.Exercise) -> str:
    if isinstance(exercise, Coding):
        return f"{exercise.function_name}.py"
    return "LETTER" if exercise.kind == "choice" else "NUMBER"


def _what_next(exercise: exercises.Exercise) -> str:
    more = {"Practise": f"practice {exercise.topic}"}
    course = exercises.list()
    if exercise not in course[:-1]:
        return _commands(more)
    following = course[course.index(exercise) + 1]
    if following.topic == exercise.topic:
        return _commands({"Next": f"show {following.id}"})
    return _commands(more | {"Next topic": f"show {following.topic}"})


def _commands(commands: dict[str, str]) -> str:
    width = max(map(len, commands)) + 2
    return "\n".join(f"    {label + ':':<{width}}{COMMAND} {command}" for label, command in commands.items())


def _print(*parts: str) -> None:
    """Print Markdown with its prose wrapped. Code, tables and headings are left as they are."""
    width = min(shutil.get_terminal_size().columns, 100)

    def wrap(match: re.Match[str]) -> str:
        if match["verbatim"]:
            return match[0]
        indent = "  " if match[0].startswith("- ") else ""
        text = " ".join(match[0].split())
        return textwrap.fill(
            text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
        )

    block = r"^(?P<verbatim>```(?s:.*?)^```|(?:    |[|#]).*)|^.+(?:\n(?!- ).+)*"
    print(re.sub(block, wrap, paragraphs(*parts), flags=re.MULTILINE))
