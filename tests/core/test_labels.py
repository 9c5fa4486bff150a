"""Which labels are censoring, which compete, and which are refused until the caller says."""

import numpy as np
import pandas as pd
import pytest

import tdauc
from tdauc import Histories, InputError
from tests.core.twins import assert_close, both_engines

TIME, SCORE = [1, 2, 3, 4, 5, 6, 7, 8], [0.9, 0.3, 0.8, 0.4, 0.5, 0.1, 0.6, 0.2]
CODES = [1, 0, 2, 1, 0, 1, 1, 0]
WORDS = ["death", "lost", "transplant", "death", "alive", "death", "death", "alive"]
NAMED = {"cause": "death", "censored": ["alive", "lost"], "controls": "non-case"}
ESTIMATORS = {
    "auc": lambda e, status, **o: e.auc(TIME, status, SCORE, 6, **o),
    "auc_curve": lambda e, status, **o: e.auc_curve(TIME, status, SCORE, **o),
    "brier": lambda e, status, **o: e.brier(TIME, status, SCORE, 6, **o),
    "incident_auc": lambda e, status, **o: e.incident_auc(TIME, status, SCORE, **o),
    "concordance": lambda e, status, **o: e.concordance(TIME, status, SCORE, **o),
    "landmark_auc": lambda e, status, **o: e.landmark_auc(
        TIME, TIME, status, tdauc.Measurements(TIME, [0] * 8, SCORE), 0, 6, **o
    ).results[0],
    "sample": lambda e, status, **o: e.auc(
        TIME, status, SCORE, 6, censoring=tdauc.KaplanMeier(sample=(TIME, status[::-1])), **o
    ),
}
auc = ESTIMATORS["auc"]


def third(label, labels=WORDS):
    return [*labels[:2], label, *labels[3:]]


@both_engines
@pytest.mark.parametrize("estimator", ESTIMATORS.values(), ids=ESTIMATORS)
def test_every_estimator_takes_several_censored_codes_and_a_list_of_competing_ones(engine, estimator):
    result = estimator(engine, third("unknown"), competing=["unknown"], **NAMED)
    assert_close(result.estimate, estimator(engine, CODES, cause=1, controls="non-case").estimate)
    assert (result.estimand.censored, result.estimand.competing) == (("alive", "lost"), ("unknown",))


@pytest.mark.parametrize(
    "label",
    ["daeth", "deaths", "deth", "dead", "death.", "alvie", "Alive", "unknown", "?", "N/A", "withdrew"],
)
def test_a_doubtful_label_is_refused_and_each_remedy_works(label):
    with pytest.raises(InputError, match="list it in `competing`"):
        auc(tdauc, third(label), **NAMED)
    competes, ends = (auc(tdauc, third(code, CODES), cause=1, controls="non-case") for code in (2, 0))
    assert auc(tdauc, third(label), competing=label, **NAMED).estimate == competes.estimate
    assert (
        auc(tdauc, third(label), **NAMED | {"censored": {"alive", "lost", label}}).estimate == ends.estimate
    )


@pytest.mark.parametrize(
    ("cause", "other"),
    [
        ("cause 1", "cause 2"),
        ("cause1", "cause2"),
        ("causeA", "causeB"),
        ("type VII", "type VIII"),
        ("AML", "ALL"),
        ("ER+", "ER-"),
        ("CV death", "non-CV death"),
        ("relapse", "endocarditis"),
        ("1", "-1"),
        (1001, 1010),
        (1.5, 15),
    ],
)
def test_ordinary_labels_compete(cause, other):
    status = [["well", cause, other][code] for code in CODES]
    result = auc(tdauc, status, cause=cause, censored="well", controls="non-case")
    assert result.estimate == auc(tdauc, CODES, cause=1, controls="non-case").estimate


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"competing": []}, "'transplant' is not the target"),
        ({"competing": ["death"]}, "also the target"),
        ({"competing": ["lost"]}, "also a code for censoring"),
        ({"censored": ["alive", "left"]}, "no row has the censored code, 'left'"),
        ({"censored": [["alive"]]}, "a list of codes"),
        ({"censoring": tdauc.KaplanMeier(sample=(TIME, third("alvie")))}, "sample status: 'alvie' is nearly"),
    ],
)
def test_codes_that_do_not_account_for_the_labels(change, message):
    with pytest.raises(InputError, match=message):
        auc(tdauc, WORDS, **NAMED | change)


def test_a_list_of_competing_causes_leaves_the_target():
    result = auc(tdauc, CODES, competing=np.array([2, 3]), controls="non-case")
    assert (result.estimand.cause, result.estimand.competing, result.estimand.censored) == (1, (2,), (0,))


def moves(to, source=("well",) * 8, competing=None, **options):
    paths = Histories(TIME, [0] * 8, TIME, source, to, **options)
    question = {"source": "well", "target": "death", "rule": "next", "controls": "non-case"}
    return tdauc.transition_auc(paths, SCORE, 6, competing=competing, **question)


@pytest.mark.parametrize("label", ["daeth", "unknown", "Censored", "wlel"])
def test_a_doubtful_state_is_refused_until_it_is_listed(label):
    with pytest.raises(InputError, match=f"to_state: '{label}'"):
        moves(third(label), censored=["alive", "lost"])
    result = moves(third(label), censored=["alive", "lost"], competing=[label])
    assert result.estimate == auc(tdauc, WORDS, **NAMED).estimate
    assert result.estimand.censored == ("alive", "lost")


def test_a_misspelt_source_is_not_left_out_in_silence():
    with pytest.raises(InputError, match="from_state: 'wel' is nearly 'well'"):
        moves(WORDS, third("wel", ["well"] * 8), censored=["alive", "lost"])


def test_a_state_that_people_stay_in_may_be_called_alive():
    rows = [(1, 0, 1, "ill", "dead"), (2, 0, 2, "ill", "alive"), (2, 2, 9, "alive", ""), (3, 0, 9, "ill", "")]
    question = {"source": "ill", "target": "dead", "rule": "next", "controls": "non-case"}
    paths = Histories(*zip(*rows, strict=True))
    assert tdauc.transition_auc(paths, {1: 2, 2: 3, 3: 1}, 5, **question).estimate == 0.5


def test_histories_with_no_empty_move_ask_what_ends_observation():
    to = [["stable", "death", "transplant"][code] for code in CODES]
    for options in {}, {"censored": "stbale"}:
        with pytest.raises(InputError, match="`censored=None` if nobody was censored"):
            moves(to, **options)
    assert moves(to, censored="stable").estimate == auc(tdauc, WORDS, **NAMED).estimate
    assert moves(to, censored=None).estimand.competing == ("stable", "transplant")


def test_a_first_category_that_is_a_state_is_not_taken_for_censoring():
    event = pd.Categorical([["none", "death", "transplant"][code] for code in CODES])
    rows = pd.DataFrame({"id": TIME, "tstart": 0, "tstop": TIME, "istate": "well", "event": event})
    with pytest.raises(InputError, match="`censored`"):
        Histories.from_survival(rows)
    assert set(Histories.from_survival(rows, censored="none").states) == {"well", "death", "transplant"}
