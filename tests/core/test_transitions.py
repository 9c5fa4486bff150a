"""Multi-state histories, and the three rules for a transition."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdauc
from tdauc import Histories, datasets, exact
from tdauc.numeric import fraction
from tests.core.twins import (
    DATA,
    answer,
    assert_close,
    assert_engines_agree,
    assert_exactly,
    both_engines,
    column,
    routes,
    times,
    weight_options,
)

SCORES = dict(zip("abcdefgh", [8, 6, 3, 5, 7, 2, 4, 1], strict=True))
ROWS = [
    ("a", 0, 1, "well", "ill"), ("a", 1, 3, "ill", "dead"),
    ("b", 0, 2, "well", "dead"),
    ("c", 0, 2, "well", "ill"), ("c", 2, 9, "ill", None),
    ("d", 0, 3, "well", ""),
    ("e", 0, 4, "well", "ill"), ("e", 4, 7, "ill", "dead"),
    ("f", 0, 8, "well", np.nan),
    ("g", 0, 6, "well", "dead"),
    ("h", 0, 1, "well", "ill"), ("h", 1, 2, "ill", None),
]  # fmt: skip


def histories(rows):
    return Histories(*zip(*rows, strict=True), censored=None)


@both_engines
@pytest.mark.parametrize(
    ("target", "rule", "event_free", "non_case"),
    [
        ("ill", "next", F(17, 26), F(89, 143)),
        ("ill", "reach", F(17, 26), F(89, 143)),
        ("ill", "occupy", F(3, 4), F(129, 244)),
        ("dead", "next", 1, F(2, 3)),
        ("dead", "reach", F(23, 26), F(23, 26)),
        ("dead", "occupy", F(23, 26), F(23, 26)),
    ],
)
def test_the_small_cohort_in_every_layout(engine, target, rule, event_free, non_case):
    codes = {"well": 1, "ill": 2, "dead": 3}
    for layout, score, name in (
        (histories(ROWS), SCORES, str),
        (histories(ROWS), pd.Series(SCORES)[::-1], str),
        (histories(ROWS[::-1]), [SCORES[row[0]] for row in ROWS[::-1]], str),
        (Histories.from_survival(pd.read_csv(DATA / "survival_long.csv")), "score", str),
        (Histories.from_msdata(pd.read_csv(DATA / "msdata.csv")), "score", codes.get),
    ):
        for controls, expected in ("event-free", event_free), ("non-case", non_case):
            result = engine.transition_auc(
                layout, score, 5, source=name("well"), target=name(target), rule=rule, controls=controls
            )
            assert_exactly(result.estimate, expected, engine)


@st.composite
def paths(draw):
    """Rows for a few subjects, with returns, split stays, late entry and moves at one time."""
    rows = []
    unit = draw(st.sampled_from((1, 10, 7)))
    for subject in range(draw(st.integers(2, 9))):
        state, clock = draw(st.sampled_from("wwwi")), draw(st.sampled_from((0, 0, 0, 1)))
        for _ in range(draw(st.integers(1, 4))):
            stay, to = draw(st.sampled_from((1, 2, 3, 0))), draw(st.sampled_from(("i", "w", "d", "x", None)))
            rows.append((subject, clock / unit, (clock + stay) / unit, state, to))
            state, clock = to or state, clock + stay
            if state in "dx":
                break
    rows += [(-1, 0.0, 20.0, "w", "i"), (-1, 20.0, 21.0, "i", "d"), (-2, 0.0, 20.0, "w", "x")]
    question = {
        "source": "w",
        "target": draw(st.sampled_from("iidw")),
        "rule": draw(st.sampled_from(("occupy", "reach", "next"))),
        "origin": draw(st.sampled_from((0, "entry", 1 / unit))),
    }
    horizons = draw(st.lists(st.sampled_from([step / unit for step in (3, 2, 4, 1)]), min_size=1, max_size=2))
    return rows, draw(column((1, 2, 3, 4), len(rows))), horizons, question


@times(3)
@given(paths(), st.data(), routes)
def test_the_engines_agree(drawn, data, route):
    rows, score, horizons, question = drawn
    options = data.draw(weight_options(len(rows), len(horizons)))

    def figures(engine):
        result = engine.transition_auc(
            histories(rows), score, horizons, undefined="nan", **question, **options
        )
        return result.estimate, 0 if isinstance(options["censoring"], tdauc.Imputed) else result.influence

    assert_engines_agree(figures, route, options)


def follow(rows, score, horizon, source, target, rule, origin):
    """Each subject's (time, status, score, state at τ), by walking their rows."""
    for subject in dict.fromkeys(row[0] for row in rows):
        own = [
            (fraction(r[1]), fraction(r[2]), r[3], r[4] or r[3], value)
            for r, value in zip(rows, score, strict=True)
            if r[0] == subject
        ]
        zero = (
            next((start for start, _, state, *_ in own if state == source), -1)
            if origin == "entry"
            else fraction(origin)
        )
        own = [row for row in own if row[1] > zero]
        if not own or own[0][0] > zero or own[0][2] != source:
            continue
        status, at_tau = 0, source
        for _, stop, before, after, _ in own:
            at_tau = after if stop - zero <= fraction(horizon) else at_tau
            if after != before and (rule == "next" or after in "dx" or (rule == "reach" and after == target)):
                status = 1 if after == target else 2
                break
        yield stop - zero, status, own[0][4], at_tau


@times(3)
@given(paths(), st.sampled_from(("event-free", "non-case")), st.sampled_from(("strict", "inclusive")))
def test_the_rules_against_a_walk_through_each_history(drawn, controls, boundary):
    rows, score, (horizon, *_), question = drawn
    if question["rule"] == "next" and question["target"] == "w":
        return
    time, status, values, at_tau = zip(*follow(rows, score, horizon, **question), strict=True)
    options = {"controls": controls, "boundary": boundary}
    got = answer(
        lambda e: e.transition_auc(histories(rows), score, horizon, **question, **options).estimate, exact
    )
    # With every ending taken as the target event, `auc` gives each weight. An extra event at 0 changes no G.
    a, b = exact.auc(
        [*time, 0],
        [*np.sign(status), 1],
        [*values, 0],
        horizon,
        boundary=boundary,
        censored=0 if 0 in status else None,
    ).diagnostics.weights()
    occupying = np.array([question["rule"] == "occupy" and state == question["target"] for state in at_tau])
    cases = a[:-1] * (np.array(status) == 1) + b[:-1] * occupying
    others = b[:-1] * ~occupying + a[:-1] * (np.array(status) == 2) * (controls == "non-case")
    expected = answer(lambda e: e.pairwise_auc(values, values, cases, others), exact)
    assert got == expected or type(got) is type(expected) is tdauc.UndefinedError


def test_mgus2_as_illness_and_death():
    rows, cohort = datasets.mgus2_histories(), datasets.mgus2()
    paths = Histories("id", "start", "stop", "from", "to", data=rows)
    assert np.count_nonzero(rows["start"] == rows["stop"]) == 9
    progression = tdauc.transition_auc(
        paths, "mspike", [60, 240], source="mgus", target="pcm", rule="next", controls="non-case"
    )
    competing_risks = tdauc.auc(
        "time", "status", "mspike", [60, 240], data=cohort, cause=1, controls="non-case"
    )
    assert_close(progression.estimate, competing_risks.estimate)
    assert_close(progression.standard_error, competing_risks.standard_error)
    # Those who progress and die at one time have left the state by their own origin.
    after = tdauc.transition_auc(paths, "age", 12, source="pcm", target="death", rule="next", origin="entry")
    assert after.to_dict()["estimand"]["subjects"] == np.count_nonzero(cohort["status"] == 1) - 9


@both_engines
def test_the_score_comes_from_the_row_that_covers_the_origin(engine):
    rows = [(1, 0, 2, "w", None), (1, 2, 3, "w", None), (1, 3, 4, "w", "d"), (2, 0, 9, "w", None)]
    options = {"source": "w", "target": "d", "rule": "next", "origin": 2}
    assert engine.transition_auc(histories(rows), [None, 9, 0, 5], 3, **options).estimate == 1


@both_engines
@pytest.mark.parametrize(("entry", "move", "horizon"), [(0.1, 0.4, 0.3), (1 / 7, 5 / 7, 4 / 7)])
def test_equal_stays_are_equal_on_the_clock_since_entry(engine, entry, move, horizon):
    rows = [(1, entry, move, "w", "d"), (2, 0, horizon, "w", "d"), (3, 0, 9, "w", None)]
    options = {"source": "w", "target": "d", "rule": "next", "origin": "entry"}
    assert engine.transition_auc(histories(rows), [1, 2, 3], horizon, **options).diagnostics.cases == 2


@both_engines
def test_a_move_at_a_sum_that_no_float_holds(engine):
    # 1/7 + 4/7, as printed, falls just short of 5/7. The first subject has recovered all the same.
    rows = [
        (1, 0, 2 / 7, "w", "i"),
        (1, 2 / 7, 5 / 7, "i", "w"),
        (1, 5 / 7, 9, "w", None),
        (2, 0, 2 / 7, "w", "i"),
        (2, 2 / 7, 9, "i", None),
    ]
    options = {"source": "w", "target": "i", "rule": "occupy", "origin": 1 / 7}
    assert engine.transition_auc(histories(rows), {1: 2, 2: 1}, 4 / 7, **options).estimate == 0


@both_engines
def test_named_absorbing_states_end_follow_up(engine):
    options = {"source": "well", "target": "dead", "rule": "reach", "controls": "non-case"}
    result = engine.transition_auc(histories(ROWS), SCORES, 5, absorbing=["ill", "dead"], **options)
    assert_exactly(result.estimate, F(2, 3), engine)
    printed = " ".join(str(result).split())
    assert "Absorbing: 'dead', 'ill'" in printed
    assert "the non-cases who are not absorbed, whatever moves they have made" in printed


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            ("c", 10, 11, "ill", None),
            "row 12 .* subject 'c' has a gap: a row starts at 10, but .* stops at 9",
        ),
        (("c", 8, 11, "ill", None), "subject 'c' has an overlap"),
        (
            ("c", 9, 11, "well", None),
            "subject 'c' starts a row in 'well' at 9, but the row before it ends in 'ill'",
        ),
        (("i", 2, 1, "well", None), "stop, row 12 .* is before the row's start"),
        (("i", 0, 1, "well", "Dead"), "one label written in two ways"),
        (("i", 0, 1, None, "dead"), "from_state, row 12"),
        ((None, 0, 1, "well", "dead"), "id, row 12"),
    ],
)
def test_bad_histories(row, message):
    with pytest.raises(tdauc.InputError, match=message):
        histories([*ROWS, row])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target": "sick"}, "target: 'sick' is not a state. The states are 'well', 'ill', 'dead'"),
        ({"source": "dead"}, "'dead' is absorbing"),
        ({"target": "well"}, "is the source state"),
        ({"rule": None}, "rule: None is not one of"),
        ({"controls": None}, "there are competing events"),
        ({"score": {"a": 1}}, "score: has no value for subject 'b'"),
        ({"score": list(SCORES.values())}, "score: has 8 rows, but the histories has 12"),
        (
            {"histories": histories(ROWS[:1] + ROWS[2:3]), "score": pd.Series({"b": 1, "a": 2})},
            "or by position",
        ),
        ({"histories": ROWS}, "must be a tdauc.Histories"),
    ],
)
def test_bad_questions(change, message):
    good = {"histories": histories(ROWS), "score": SCORES, "horizons": 5, "source": "well", "target": "ill"}
    with pytest.raises(tdauc.InputError, match=message):
        tdauc.transition_auc(**good | {"rule": "next", "controls": "non-case"} | change)


def ended_by(label):
    return pd.DataFrame(ROWS, columns=["id", "tstart", "tstop", "istate", "event"]).assign(
        event=[row[4] if row[4] in ("ill", "dead") else label for row in ROWS]
    )


@pytest.mark.parametrize("label", [0, "none", "(s0)", "Lost", "LTFU", "alive"])
def test_censoring_is_never_taken_for_a_state(label):
    frame, question = (
        ended_by(label),
        {"source": "well", "target": "ill", "rule": "next", "controls": "non-case"},
    )
    with pytest.raises(tdauc.InputError, match="would be taken for a state"):
        Histories(*frame, data=frame)
    with pytest.raises(tdauc.InputError, match="would be taken for a state"):
        Histories.from_survival(frame)
    factor = frame.assign(event=pd.Categorical(frame["event"], [label, "ill", "dead"]))
    for layout in Histories(*frame, data=frame, censored=label), Histories.from_survival(factor):
        assert_close(tdauc.transition_auc(layout, SCORES, 5, **question).estimate, F(89, 143))
    as_state = tdauc.transition_auc(Histories(*frame, data=frame, censored=None), SCORES, 5, **question)
    assert_close(as_state.estimate, F(9, 16))


def test_a_null_in_a_pyarrow_category_is_no_move():
    table = pa.table(ended_by(None).astype({"event": "category"}))
    layout = Histories(*table.column_names, data=table)
    result = tdauc.transition_auc(
        layout, SCORES, 5, source="well", target="ill", rule="next", controls="non-case"
    )
    assert_close(result.estimate, F(89, 143))


def test_a_series_by_id_is_not_mistaken_for_a_column_of_the_rows():
    frame = pd.DataFrame(
        {"id": [1, 0], "start": 0, "stop": [1, 9], "from": "w", "to": ["d", None], "x": [2, 1]}
    )
    layout, question = (
        Histories(*frame.columns[:5], data=frame),
        {"source": "w", "target": "d", "rule": "next"},
    )
    assert tdauc.transition_auc(layout, frame["x"], 2, **question).estimate == 1
    with pytest.raises(tdauc.InputError, match="by its index or by position"):
        tdauc.transition_auc(layout, frame.groupby("id")["x"].first(), 2, **question)


def test_bad_msdata():
    frame = pd.read_csv(DATA / "msdata.csv")
    with pytest.raises(tdauc.InputError, match="makes two moves out of one stay"):
        Histories.from_msdata(frame.assign(status=1))
    with pytest.raises(tdauc.InputError, match="in another row for the same subject"):
        tdauc.transition_auc(
            Histories.from_msdata(frame), "trans", 5, source=1, target=2, rule="next", controls="non-case"
        )
