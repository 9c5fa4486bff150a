"""The built site, as a reader meets it."""

import re

import pytest

from docs_build import ROOT
from docs_build.examples import Step
from tdauc import exercises

pytestmark = pytest.mark.browser

SOURCES = {
    page.relative_to(ROOT / "docs").as_posix().removesuffix(".md").replace("index", "."): page.read_text(
        "utf-8"
    )
    for page in sorted(ROOT.glob("docs/**/*.md"))
}


def start(example, code=None):
    run = example.get_by_role("button", name="Run")
    run.wait_for()
    if code is not None:
        example.locator("code").fill(code)
    run.click()


def output(example):
    example.locator("xpath=self::*[@data-state='done' or @data-state='failed']").wait_for()
    return example.locator(".output").text_content()


def run(example, code=None):
    start(example, code)
    return output(example)


def verdict(form):
    form.get_by_role("button", name="Check").click()
    said = form.locator(".verdict:not(:empty)")
    return said.get_attribute("class").removeprefix("verdict "), said.text_content()


@pytest.mark.parametrize("path", SOURCES)
def test_a_page_renders_and_fits_a_phone_without_loading_python(visit, path):
    page = visit(f"{path}/")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.locator(".arithmatex .katex").count() == page.locator(".arithmatex").count()
    if "$$" in SOURCES[path]:
        assert page.locator(".katex-display").count()
    prose = "article :is(p, li, td):not(:has(code, .katex))"
    assert [text for text in page.locator(prose).all_text_contents() if "$" in text or "{{" in text] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not [worker for worker in page.workers if "assets/worker.js" in worker.url]


def test_an_edited_example_runs_and_a_runaway_loop_stops(visit):
    page = visit("learn/ranking/")
    example, later = page.locator(".example").first, page.locator(".example").nth(2)
    start(example)
    page.get_by_text("Loading Python").wait_for()
    assert output(example) == "5/6"
    start(example, "while True: pass")
    page.get_by_text("Running…").wait_for()
    page.get_by_role("button", name="Stop").click()
    assert output(example) == "Stopped."

    assert run(later) == "8/9"  # it needs the first example's import, and not its loop
    assert run(example, "tdauc.exact.pairwise_auc([2, 4], [1, 2, 5])") == "Fraction(7, 12)"
    assert run(example, "print('<b>')\n1 / 0") == "<b>\nZeroDivisionError: division by zero (line 2)"
    example.get_by_role("button", name="Reset").click()
    example.locator("code").press("Control+Enter")
    assert output(example) == "5/6"


def test_every_example_prints_in_the_browser_what_it_did_in_the_build(visit):
    examples = []
    for path in (path for path, text in SOURCES.items() if "```pycon\n" in text):
        page = visit(f"{path}/")
        code = page.locator(".runnable code").all_text_contents()
        assert code
        outputs = page.locator(".runnable .output").all_text_contents()
        examples += [(code[:k], code[k], shown) for k, shown in enumerate(outputs)]
    home = visit("")  # one page's Python runs them all, since starting it is the slow part
    call = "async values => (await import('./assets/python.js')).python('session.run', ...values)"
    differences = []
    for earlier, code, shown in examples:
        printed = re.sub(r" \(line \d+\)$", "", home.evaluate(call, [earlier, code])["output"])
        if not Step("pycon", code, shown).matches(printed):
            differences.append(f"{code}\n{printed}")
    assert not differences, "\n".join(differences)


# Here numpy's default integer has 32 bits, and there are no threads. The large cohort has over 2³¹ pairs.
BOTH_ENGINES = """
import numpy as np
from tdauc.theory import CompetingRisks, FollowUp
assert np.dtype(int).itemsize == 4
cohort = CompetingRisks().simulate(2500, rng=1, follow_up=FollowUp(rate=0.3, step=0.01))
horizons, options = np.arange(1, 201) / 100, dict(cause=1, controls="non-case")
fast = tdauc.auc(*cohort, horizons, **options)
exact = tdauc.exact.auc(*cohort, horizons[::66], **options)
print(np.abs(fast.estimate[::66] - exact.estimate.astype(float)).max() < 1e-12)
large = [np.tile(column, 60) for column in cohort]
print(np.abs(tdauc.auc(*large, horizons, **options).estimate - fast.estimate).max() < 1e-12)
print(abs(tdauc.binary_auc(large[1] == 1, large[2]).estimate
          - tdauc.exact.binary_auc(cohort.status == 1, cohort.score).estimate) < 1e-12)
"""


def test_both_engines_agree_under_pyodide(visit):
    assert run(visit("").locator(".example").first, BOTH_ENGINES).split() == ["True"] * 3


def test_answers_are_marked(visit):
    page = visit("learn/ranking/")
    number = page.locator("#ranking-1")
    for typed, status, words in [
        ("1", "wrong", "counts as a win"),
        ("75%", "right", "Right"),
        ("x", "unreadable", ""),
    ]:
        number.get_by_label("Your answer").fill(typed)
        marked, message = verdict(number)
        assert marked == status
        assert words in message

    choice = page.locator("#ranking-2")
    for words, status in ("too few", "wrong"), ("no case–control pair", "right"):
        choice.get_by_label(words).check()
        assert verdict(choice)[0] == status

    coding = page.locator("#ranking-10")
    assert verdict(coding)[0] == "wrong"
    coding.locator(".starter code").fill(exercises.get("ranking-10").answer)
    assert verdict(coding)[0] == "right"

    page.get_by_role("button", name="fresh problem").click()
    fresh = page.locator("form[id^=practice]")
    fresh.get_by_label("Your answer").fill(str(exercises.get(fresh.get_attribute("id")).problem.answer))
    assert verdict(fresh)[0] == "right"


def test_the_explorer_responds(visit):
    page = visit("explorer/")

    def picture():
        return page.locator(".picture[aria-busy=false]").text_content()

    # Cases score 9 and 5, weighing 1 and 7/6. Controls score 5, 3 and 6. (1 + 7/6 · 1/2) / (13/6) = 19/26.
    assert "= 19/26" in page.locator(".picture").text_content()
    page.get_by_label("τ", exact=True).fill("2")
    assert "= 1 ≈" in picture()  # the one case so far has the highest score
    page.get_by_label("score").first.fill("7.5")
    assert "= 5/6" in picture()  # of the six controls, it is now below row 3
    page.get_by_label("horizon").fill("3")
    assert "= 1 ≈" in picture()  # row 3 has had its competing event
    page.get_by_label("controls", exact=True).select_option("non-case")
    assert "= 5/6" in picture()
    assert page.locator(".pair").count() == 6
    page.get_by_role("button", name="Add a subject").click()
    assert "= 6/7" in picture()
    page.get_by_label("Remove this row").nth(2).click()
    assert "= 1 ≈" in picture()
    page.get_by_label("time").first.fill("<b>soon")
    assert "'<b>soon'" in picture()
