"""Practice problems, alone or as a sheet with its key."""

from numbers import Integral
from random import Random

from tdauc.errors import InputError
from tdauc.exercises.chapters import chapter
from tdauc.exercises.drills import DRILLS, Drill
from tdauc.exercises.exercise import Numerical
from tdauc.exercises.markdown import paragraphs
from tdauc.exercises.marking import FIGURES
from tdauc.exercises.rounding import roundings

SEEDS = range(10**18)


def practice(topic: str, seed: int) -> Numerical:
    """A fresh problem on a topic. The same seed gives the same problem, so its id is enough to mark it."""
    title = chapter(topic).title
    if not isinstance(seed, Integral) or int(seed) not in SEEDS:
        raise InputError("seed-out-of-range", "seed", most=SEEDS[-1])
    identifier = f"practice-{topic}-{seed:d}"
    rng = Random(identifier)
    draw = DRILLS[topic][seed % len(DRILLS[topic])]
    while not _tells_apart(drill := draw(rng)):
        pass
    return Numerical(id=identifier, topic=topic, level=2, title=title, question="", **drill._asdict())


def sheet(topic: str, seed: int, count: int, *, key: bool = False) -> str:
    """`count` problems from consecutive seeds, in Markdown; with `key`, their worked answers follow."""
    if count < 1:
        raise InputError("no-problems", "count", count=count)
    problems = [practice(topic, seed + offset) for offset in range(count)]
    questions = [paragraphs(f"## {problem.id}", problem.text) for problem in problems]
    answers = ["# Key", *(paragraphs(f"## {problem.id}", problem.solution) for problem in problems)]
    return paragraphs(f"# {chapter(topic).title}", *questions, *(answers if key else []))


def _tells_apart(drill: Drill) -> bool:
    """Whether the answer is hard to guess, and it and each trap differ at the coarsest accepted rounding."""
    if drill.problem.answer in (0, 1):
        return False
    seen = roundings(drill.problem.answer, FIGURES)
    for trap in drill.traps:
        mistake = drill.problem.mistake(trap)
        if mistake is None or seen & (rounded := roundings(mistake.value, FIGURES)):
            return False
        seen |= rounded
    return True
