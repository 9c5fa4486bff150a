"""The explorer words a refusal in the terms of its own form."""

from html import unescape

import pytest

from docs_build.in_browser.explorer import draw

FORM = {
    "time": ["1", "2"],
    "status": ["event", "censored"],
    "score": ["2", "1"],
    "horizon": "1",
    "controls": "event-free",
    "boundary": "strict",
}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"time": ["1", "-2"]}, ">Time, row 2: '-2' is negative."),
        ({"score": ["`time`", "1"]}, ">Score, row 1: '`time`' is not a number."),
        ({"horizon": "-1"}, ">Horizon: '-1' is negative."),
        ({"status": ["censored", "censored"]}, ">Ended by: 'event' does not occur"),
        ({"horizon": "2"}, "use Boundary: inclusive."),
    ],
)
def test_a_refusal_names_the_field_and_the_row_as_the_page_does(typed, words):
    assert words in unescape(draw(**FORM | typed))


def test_the_proposed_boundary_gives_an_auc():
    assert 'class="answer"' in draw(**FORM | {"horizon": "2", "boundary": "inclusive"})


def test_typed_markup_stays_text():
    assert "&lt;b&gt;soon" in draw(**FORM | {"time": ["<b>soon", "2"]})
