"""What a result says about itself, as text, HTML and JSON."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import tdauc
from tdauc import exact
from tdauc.presentation.display import with_uncertainty
from tests.core.twins import answer, both_engines, requests, times

COHORT = [1, 2, 3, 4, 5, 7, 8, 9], [1, 0, 2, 1, 2, 0, 1, 0], [7, 4, 9, 5, 2, 6, 3, 1]


def test_a_printed_result_states_its_estimand_and_counts():
    result = exact.auc(*COHORT, 5.5, cause=1, controls="non-case", landmark=0.5)
    assert str(result).startswith("""\
Cumulative/dynamic AUC
  Subjects:  8
  Status:    0 as censored; 1 as the event; 2 as competing
  Window:    after the landmark 0.5, up to and including τ = 0.5 + horizon
  Cases:     status 1 by τ
  Controls:  non-case: no event by τ, and those with a competing event (status 2) by τ
  Boundary:  strict: a subject censored at τ is not a control
  Censoring: inverse Kaplan–Meier weights
  Score:     higher means higher risk; ties count ½
""")
    assert re.search(r"\n +5\.5 +0\.6923 +9/13 .* 2 +5 +2 +1\n", str(result))


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (tdauc.Unweighted(), "AUC (unweighted)"),
        (tdauc.Imputed(score_groups=1), "AUC (imputed)"),
        (tdauc.Known(before_event=[1] * 8, at_horizon=1), "standard errors take as fixed"),
        (tdauc.KaplanMeier(sample=COHORT[:2]), "from another sample of 8"),
        (tdauc.KaplanMeier(strata=[0, 1] * 4), "within 2 strata"),
        (tdauc.Cox({"age": COHORT[2]}), "Cox model on age"),
    ],
)
def test_each_censoring_model_is_named(model, words):
    assert words in " ".join(
        str(tdauc.auc(*COHORT, 6, cause=1, controls="non-case", censoring=model)).split()
    )


@both_engines
@times(0.5)
@given(requests())
def test_every_result_can_be_displayed(engine, drawn):
    arguments, options = drawn
    result = answer(lambda e: e.auc(*arguments, undefined="nan", **options), engine)
    if not isinstance(result, Exception):
        for shown in result, engine.compare(result, result), result.diagnostics:
            assert len(json.loads(json.dumps(shown.to_dict(), allow_nan=False))["rows"]) == len(arguments[3])
            assert str(shown).splitlines()[0].split()[0] in shown._repr_html_()


def test_labels_stay_text_in_a_notebook():
    html = tdauc.auc([1, 2], ["<script>", "ok"], [2, 1], 1, censored="ok")._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


def test_long_fractions_and_long_tables_are_abbreviated():
    tiny = Fraction(1, 10**5000)
    result = exact.auc([1, 1, 2], [1, 1, 0], [2, 0, 1], 1, sample_weight=[1, 1 + tiny, 1])
    assert "0.5…" in str(result)
    assert result.to_dict()["rows"][0]["exact"] == "1" + "0" * 5000 + "/2" + "0" * 4999 + "1"
    curve = tdauc.auc_curve(np.arange(101), np.ones(101), np.sin(np.arange(101)))
    assert "The table shows 16 of 100 horizons." in str(curve)
    assert len(curve.to_dict()["rows"]) == 100


@pytest.mark.parametrize(
    ("figures", "cells"),
    [
        ((0.81234, 0.03456, 0.74123, 0.87456), ["0.8123", "0.0346", "0.741 to 0.875"]),
        ((0.751234, 0.000521, 0.750213, 0.752256), ["0.75123", "0.00052", "0.7502 to 0.7523"]),
        ((0.04, 0.02, -0.00031, 0.0803), ["0.0400", "0.0200", "-0.0003 to 0.080"]),
        ((-1e-17, 1e-17, np.nan, np.nan), ["0.0000", "0.0000", "–"]),
    ],
)
def test_numbers_get_the_digits_that_they_need(figures, cells):
    assert with_uncertainty(*figures) == cells


def test_a_tiny_contrast_can_be_read():
    pbc = tdauc.datasets.pbc()
    options = {"data": pbc, "cause": 2, "controls": "non-case"}
    contrast = tdauc.compare(
        *(tdauc.brier("time", "status", f * pbc["risk"], 1826, **options) for f in (1, 0.995))
    )
    _, estimate, error, interval, _ = contrast.summary().tables[0].rows[0]
    printed = map(float, [estimate, error, *interval.split(" to ")])
    true = [contrast.estimate, contrast.standard_error, *contrast.confidence_interval()]
    np.testing.assert_allclose(list(printed), true, rtol=0, atol=contrast.standard_error / 2)
