import re
from html.parser import HTMLParser

import pytest

import tdauc
from tdauc import datasets
from tdauc.report.report import Report

NASTY = '<script>alert("$x$")</script> & {b}'


def auc(score, horizons=(1000, 2000), **options):
    options = {"data": datasets.pbc(), "cause": 2, "controls": "non-case"} | options
    return tdauc.auc("time", "status", score, horizons, **options)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.attributes, self.texts = html, [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture(scope="module")
def page():
    report = Report(
        {NASTY: auc("mayo"), "bili": auc("bili")}, integrate="events", unit=NASTY, facts={NASTY: NASTY}
    )
    return Page(report.html())


def test_the_page_has_every_part(page):
    assert {"Estimates", "Contrasts", "Integrals", "Diagnostics", "Methods"} <= set(page.texts)
    assert page.tags.count("svg") == 4
    difference = auc("mayo").estimate[0] - auc("bili").estimate[0]
    assert {f"{auc('bili').estimate[1]:.4f}", f"−{difference:.4f}"} <= set(page.texts)


def test_the_page_needs_nothing_else(page):
    ids = [value for name, value in page.attributes if name == "id"]
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert len(set(ids)) == len(ids)
    assert {link.removeprefix("#") for link in links} | set(re.findall(r"url\(#?(.*?)\)", page.html)) <= set(
        ids
    )
    assert page.html.isascii()


def test_names_stay_text(page):
    assert "script" not in page.tags
    assert {NASTY, f"bili − {NASTY}", f"Horizon ({NASTY})"} <= set(page.texts)


def test_the_methods_state_every_choice():
    options = {"censoring": tdauc.Cox(["age"]), "landmark": 365, "boundary": "inclusive", "truncate_at": 5}
    results = {score: auc(score, sample_weight="albumin", **options) for score in ("bili", "mayo")}
    methods = Report(results, integrate=[1, 3], sensitivity=True, bootstrap=2, seed=11, unit="days").methods
    for choice in (
        "1000 and 2000 days", "with sampling weights", "landmark at 365 days", "status 2", "non-cases",
        "exactly at the horizon counted as a control",
        "Cox model on age", "truncated at 5", "0.25 and 0.75", "(late) and",
        "contrasted with “bili”",
        "Wilson", "2 bootstrap resamples", "seed 11",
    ):  # fmt: skip
        assert choice in methods


def test_the_methods_claim_no_standard_errors_where_there_are_none():
    methods = Report({"bili": auc("bili", censoring=tdauc.Imputed(score_groups=2))}).methods
    assert "No analytic standard errors" in methods
    assert "influence" not in methods


def test_the_references_are_just_those_cited():
    *paragraphs, references = Report({"bili": auc("bili")}).methods.split("\n\n")
    cited = set(re.findall(r"([A-Z]\w+)(?: et al\.| and \w+)? (\d{4})[;)]", " ".join(paragraphs)))
    listed = {(line.split()[0], re.search(r"(\d{4});", line)[1]) for line in references.splitlines()}
    assert cited == listed
    assert ("Blanche", "2013") in listed


def test_the_counts_add_up_and_say_which_overlap(page):
    time, status = datasets.pbc()["time"], datasets.pbc()["status"]
    groups = [sum((time <= 2000) & (status == code)) for code in (2, 1, 0)] + [sum(time > 2000)]
    row = [2000, *groups, sum(groups), groups[1] + groups[3], sum(time >= 2000)]
    assert "".join(f"<td>{cell}</td>" for cell in row) in page.html
    assert any("controls are the event-free group and the competing events" in text for text in page.texts)


def test_the_horizon_of_the_roc_curve_can_be_chosen():
    result = auc("bili")
    page = Report({"bili": result}).html(figure_at=1000)
    assert "ROC curve at horizon 1000." in page
    assert f"(AUC {result.estimate[0]:.3f})" in page


def test_a_note_names_its_score_unless_it_is_about_all():
    notes = Report({"bili": auc("bili", [100]), "albumin": auc("albumin", [100])}).to_dict()["notes"]
    assert notes[0].startswith("Attention: fewer than 10 cases")
    assert any(note.startswith("[albumin] Attention: the estimate is well under ½") for note in notes)


def test_slow_standard_errors_come_on_request():
    size = 300
    cohort = range(size), [1] * size, [k % 7 for k in range(size)], [10, 20, 30, 40]
    assert Report({"x": tdauc.exact.auc(*cohort)}).to_dict()["rows"][0]["standard_error"] is None
    asked = Report({"x": tdauc.exact.auc(*cohort)}, standard_errors=True).to_dict()
    assert [row["standard_error"] for row in asked["rows"]] == pytest.approx(
        tdauc.auc(*cohort).standard_error
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (dict, "at least one name"),
        (lambda: {"a": 0.7}, "must be the result of an estimator"),
        (lambda: {"a": auc("bili"), "b": auc("mayo", [1000])}, "their horizons differ"),
        (lambda: {"a": [auc("bili"), auc("mayo")]}, "must differ in `controls`"),
        (lambda: {"a": auc("bili"), "b": auc("mayo", controls="event-free")}, "the same controls"),
    ],
)
def test_results_that_do_not_belong_together_are_refused(make, message):
    with pytest.raises(tdauc.InputError, match=message):
        Report(make())


@pytest.mark.browser
def test_the_page_fits_a_phone(page, phone):
    phone.set_content(page.html)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_binary_auc_has_a_page():
    results = {
        name: tdauc.binary_auc([1, 1, 0, 0], score)
        for name, score in {"a": [4, 2, 3, 1], "b": [1, 4, 2, 3]}.items()
    }
    page = Report(results).html()
    assert "ROC curves." in page
    assert "Horizon" not in page
