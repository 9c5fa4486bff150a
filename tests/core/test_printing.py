"""Under each heading of a printed table stands the figure that the result gives by that name."""

from fractions import Fraction

import numpy as np
import pytest

import tdauc
from tdauc import exact
from tests.core.problems.fields import assert_says, problem
from tests.core.twins import both_engines

# G is 1 until 2, then 4/5 until 5, and then 2/5.
COHORT = [1, 2, 3, 4, 5, 6], [1, 0, 1, 2, 0, 0], [9, 4, 5, 7, 5, 1]
OPTIONS = {"cause": 1, "controls": "non-case"}
RNG = np.random.default_rng(2)
TIME, STATUS, NOISE = RNG.exponential(5, 1500), RNG.integers(2, size=1500), RNG.normal(size=(2, 1500))


def auc(horizons=(2, 4), score=0, **options):
    return tdauc.auc(TIME, STATUS, NOISE[score] - TIME / 5, horizons, **options)


def columns(shown, table=0):
    header, rows, *_ = shown.summary().tables[table]
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


def printed(values, places=4):
    return [f"{float(value):.{places}f}" for value in np.atleast_1d(values)]


def uncertainty(result, label, interval="95% interval"):
    limits = zip(*(printed(side, 3) for side in result.confidence_interval()), strict=True)
    figures = {label: printed(result.estimate), "SE": printed(result.standard_error)}
    return figures | {interval: [f"{low} to {high}" for low, high in limits]}


def counted(result, *names):
    return {name: [f"{n:,}" for n in getattr(result.diagnostics, name.lower())] for name in names}


def test_an_auc():
    result = auc()
    counts = counted(result, "Cases", "Controls", "Censored")
    assert columns(result) == {"Horizon": ["2", "4"]} | uncertainty(result, "AUC") | counts


def test_a_brier_score():
    result = tdauc.brier(TIME, STATUS, np.full(1500, 0.3), [2])
    *_, scaled, ratio = list(columns(result).values())[:6]
    assert (scaled, ratio) == (printed(result.scaled), printed(result.observed_expected))
    assert result.to_dict()["rows"][0]["observed_expected"] == result.observed_expected[0]


def test_a_window():
    result = tdauc.incident_auc(TIME, STATUS, NOISE[0], [0.5, 4], window=2, landmark=1)
    assert columns(result)["Event times"] == ["0 to 1.5", "3 to 5"]
    assert "Event times" not in columns(auc())


def test_a_long_table_shows_some_horizons_with_their_own_figures():
    result = auc(np.arange(1, 32) / 4)
    assert columns(result) == columns(auc(np.arange(1, 32, 2) / 4))
    assert_says(result.summary().notes[-1], problem("some-horizons", shown=16, count=31))
    assert len(columns(auc(np.arange(1, 31) / 4))["AUC"]) == 30


def test_a_comparison():
    result = tdauc.compare(auc(), auc(score=1))
    tests = {"p": printed(result.pvalue), "Adjusted p": printed(result.adjusted_pvalue)}
    assert columns(result) == {"Horizon": ["2", "4"]} | uncertainty(result, "Difference") | tests
    assert result.summary()[:2] == ("Cumulative/dynamic AUC: first − second", auc().summary().facts)
    assert [row["adjusted_pvalue"] for row in result.to_dict()["rows"]] == list(result.adjusted_pvalue)
    assert list(columns(tdauc.compare(auc(2), auc(2, score=1))))[-1] == "p"


def test_a_comparison_without_tests_says_why():
    one, other = (auc(score=score, censoring=tdauc.Imputed(score_groups=1)) for score in (0, 1))
    result = tdauc.compare(one, other)
    assert columns(result)["p"] == columns(result)["Adjusted p"] == ["–", "–"]
    assert [note.code for note in result.summary().notes] == ["bootstrap-only"]


def test_an_integral_and_its_difference():
    result, rival = (auc([2, 3, 4], score).integrate("late") for score in (0, 1))
    title, facts, *_ = result.summary()
    assert title == "Cumulative/dynamic AUC, integrated"
    assert columns(result) == uncertainty(result, "Integrated AUC")
    assert facts[:-3] == auc().summary().facts
    assert list(dict(facts[-3:])) == ["Range", "Weighting", "Rule"]
    assert dict(facts)["Range"] == "horizons 2 to 4"
    assert dict(facts)["Weighting"].startswith("late: ")
    assert " 3 " in dict(facts)["Rule"]
    difference = tdauc.compare(result, rival)
    assert difference.summary().facts == facts
    assert columns(difference)["Horizon"] == ["2 to 4"]
    assert {"start": 2, "stop": 4, "weighting": "late", "rule": "trapezoid"}.items() <= result.to_dict()[
        "rows"
    ][0].items()


def test_the_sensitivity_to_the_weighting():
    shown = auc().integrate("late").sensitivity()
    each = [uncertainty(integral, "Integrated AUC") for integral in shown.values()]
    assert shown.summary()[:2] == ("Sensitivity to the weighting of horizons", [])
    assert columns(shown) == {
        "Weighting": ["late (chosen)", "uniform", "early", "events"],
        "Horizons": ["2 to 4"] * 3 + ["0 to 4"],
        **{heading: [row[heading][0] for row in each] for heading in each[0]},
    }


def test_a_bootstrap():
    result = tdauc.auc(*COHORT, [1, 3], **OPTIONS)
    shown = result.bootstrap(30, rng=0)
    undefined = np.isnan(shown.replicates).sum(axis=0)
    title, facts, _, notes = shown.summary()
    assert (title, facts) == ("Cumulative/dynamic AUC: bootstrap of 30 replicates", result.summary().facts)
    figures = uncertainty(shown, "AUC", "95% percentile interval")
    assert columns(shown) == {"Horizon": ["1", "3"], **figures, "Undefined": list(map(str, undefined))}
    assert_says(notes, [problem("undefined-replicates", count=max(undefined))])
    assert auc().bootstrap(2, rng=0).summary().notes == []


def test_diagnostics():
    result = auc(landmark=0.5)
    shown, horizons = result.diagnostics, {"Horizon": ["2", "4"]}
    assert shown.summary()[:2] == ("Cumulative/dynamic AUC: diagnostics", [])
    assert columns(shown) == horizons | counted(
        result, "Cases", "Controls", "Competing", "Censored", "Excluded"
    )
    assert columns(shown, 1) == horizons | {
        "Smallest G": printed(shown.smallest_g),
        "Largest weight": printed(shown.largest_weight, 2),
        "Share of top 5": printed(shown.heaviest_share, 3),
        "Effective cases": printed(shown.effective_cases, 1),
        "Effective controls": printed(shown.effective_controls, 1),
        "Total / N": ["1.000"] * 2,
        "Censoring p": [p if float(p) >= 0.0001 else "<0.0001" for p in printed(shown.censoring_pvalue)],
    }
    few = tdauc.auc(*COHORT, 3, **OPTIONS).diagnostics
    assert few.summary().notes == few.warnings == tuple(few.to_dict()["warnings"]) != ()


def test_landmarks():
    ids = np.flatnonzero(TIME > 1)
    visits = tdauc.Measurements(ids[3:], np.zeros(len(ids) - 3), NOISE[0, ids[3:]])
    result = tdauc.landmark_auc(ids, TIME[ids], STATUS[ids], visits, [0, 0.5], 4)
    title, facts, *_ = result.summary()
    each = [columns(one) for one in result.results]
    assert title == "Cumulative/dynamic AUC by landmark"
    assert all(len(fact) == 2 for fact in facts)
    assert columns(result) == {
        "Landmark": ["0", "0.5"],
        **{heading: [one[heading][0] for one in each] for heading in each[0]},
        "Unmeasured": ["3", "3"],
    }


def test_each_landmarks_notes_name_it():
    visits = tdauc.Measurements(COHORT[0], [0] * 6, COHORT[2])
    result = tdauc.landmark_auc(COHORT[0], *COHORT[:2], visits, 0.5, 3, **OPTIONS)
    notes = [problem("at-landmark", landmark=0.5, message=note) for note in result.results[0].summary().notes]
    assert_says(result.summary().notes, notes)
    assert result.to_dict()["notes"] == result.summary().notes != []


@both_engines
def test_an_roc_curve(engine):
    # The cases weigh 1 and 5/4 at scores 9 and 5, and the controls 5/4 each at 7, 5 and 1.
    result = engine.auc(*COHORT, [1, 4.5], **OPTIONS)
    title, facts, _, notes = (roc := result.roc(4.5)).summary()
    assert (title, facts, notes) == (
        "ROC curve at horizon 4.5, with an area of 0.7222",
        result.summary().facts,
        [],
    )
    assert columns(roc) == {
        "Positive above": ["-inf", "1", "5", "7", "9"],
        "Sensitivity": printed([1, 1, 4 / 9, 4 / 9, 0]),
        "Specificity": printed([0, 1 / 3, 2 / 3, 1, 1]),
        "PPV": [*printed([9 / 24, 9 / 19, 4 / 9, 1]), "–"],
        "NPV": ["–", *printed([1, 2 / 3, 3 / 4, 15 / 24])],
    }


def test_the_notes_of_an_roc_curve():
    title, *_, notes = tdauc.binary_auc([0] * 20 + [1] * 20, range(40)).roc().summary()
    assert title == "ROC curve, with an area of 1.0000"
    assert_says(notes, [problem("some-cutoffs", shown=16, count=41)])
    known = tdauc.Known(before_event=[1, 1, 1, None, 1, 1], at_horizon=1)
    roc = tdauc.auc(*COHORT, 4.5, cause=1, controls="event-free", censoring=known).roc()
    assert_says(roc.summary().notes, [problem("no-g-for-competing")])


@both_engines
def test_an_explanation(engine):
    result = engine.auc(*COHORT, 4.5, **OPTIONS)
    title, facts, (_, pairs), notes = (shown := result.explain()).summary()
    assert (title, facts) == ("Cumulative/dynamic AUC at τ = 4.5, step by step", result.summary().facts)
    roles = columns(shown).pop("Role")
    assert [roles[k] for k in (0, 2, 3, 4, 5)] == ["case"] * 2 + ["control"] * 3
    assert columns(shown) == {
        "Row": list("123456"),
        "Time": list("123456"),
        "Ended by": ["event", "censored", "event", "competing", "censored", "censored"],
        "Score": list("945751"),
        "Role": roles,
        "G": ["G(1−) = 1", "–", "G(3−) = 4/5", "G(4−) = 4/5", "G(4.5) = 4/5", "G(4.5) = 4/5"],
        "Weight": ["a = 1", "–", "a = 5/4", "b = 5/4", "b = 5/4", "b = 5/4"],
    }
    assert columns(shown, 1) == {
        "Case \\ control": ["row 1 (9)", "row 3 (5)"],
        "row 4 (7)": ["5/4 × 1", "25/16 × 0"],
        "row 5 (5)": ["5/4 × 1", "25/16 × 1/2"],
        "row 6 (1)": ["5/4 × 1", "25/16 × 1"],
    }
    assert pairs.caption == "Each pair's weight a·b × its credit φ (scores in brackets)"
    assert notes == [
        "Σ a·b·φ = 195/32",
        "Σ a · Σ b = 9/4 × 15/4 = 135/16",
        "AUC = (195/32) / (135/16) = 13/18 ≈ 0.7222",
    ]


def test_other_explanations():
    binary = exact.binary_auc([1, 0], [2, 1]).explain()
    assert binary.summary().title == "AUC for a binary outcome, step by step"
    assert columns(binary) == {
        "Row": ["1", "2"],
        "Score": ["2", "1"],
        "Role": ["case", "control"],
        "Weight": ["a = 1", "b = 1"],
    }
    assert columns(exact.auc(*COHORT, 5, boundary="inclusive", **OPTIONS).explain())["G"][4] == "G(5−) = 4/5"
    imputed = exact.auc(*COHORT, 4.5, censoring=tdauc.Imputed(case=[Fraction(1, 3)] * 6), **OPTIONS).explain()
    assert columns(imputed)["Weight"][1] == "a = 1/3, b = 2/3"
    assert columns(imputed)["G"] == ["–"] * 6
    assert len(tdauc.binary_auc([1] + [0] * 49, range(50)).explain().pairs) == 49


@pytest.mark.parametrize(
    ("result", "codes", "gaps"),
    [
        (lambda: tdauc.binary_auc([1, 0, 0], [3, 1, 2]), ["too-few"], ["SE"]),
        (lambda: tdauc.incident_auc(*COHORT, 3, **OPTIONS), ["lone-incident-case"], ["SE", "95% interval"]),
    ],
)
def test_a_gap_in_the_uncertainty_has_its_note(result, codes, gaps):
    result = result()
    assert [heading for heading, cells in columns(result).items() if cells == ["–"]] == gaps
    assert [note.code for note in result.summary().notes][-1:] == codes


def test_histories():
    histories = tdauc.Histories([1, 1, 2], [0, 1, 0], [1, 2, 2], list("aba"), ["b", None, None])
    assert repr(histories) == "<Histories of 2 subjects in 3 rows; states 'a', 'b'>"


def test_json_holds_each_diagnostic_by_its_name():
    shown = tdauc.auc(*COHORT, 4.5, **OPTIONS).diagnostics
    (row,) = shown.to_dict()["rows"]
    assert row.pop("horizon") == 4.5
    assert row == {name: getattr(shown, name) for name in row}
    assert {"cases", "excluded", "smallest_g", "total_weight", "censoring_pvalue"} <= set(row)
    assert "horizon" not in tdauc.binary_auc([0, 1], [0, 1]).diagnostics.to_dict()["rows"][0]


def test_columns_and_notes_appear_only_where_they_apply():
    competing, plain = (
        tdauc.auc(COHORT[0], status, COHORT[2], [3, 4], **OPTIONS)
        for status in (COHORT[1], [1, 0, 1, 1, 0, 0])
    )
    assert (columns(competing)["Competing"], "Competing" in columns(plain)) == (["0", "1"], False)
    for shown in plain, plain.integrate():
        assert [note.code for note in shown.summary().notes] == ["few-cases", "few-controls"]
    assert "Horizon" not in columns(tdauc.binary_auc([0, 1], [0, 1]))
    brier = tdauc.brier(*COHORT[:2], [0.2] * 6, 3, **OPTIONS)
    assert printed(brier.scaled) in columns(brier).values()
    assert brier.scaled in brier.to_dict()["rows"][0].values()
