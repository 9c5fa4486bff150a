"""The ROC curve, the Brier score, the incident AUC and concordance."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

import tdauc
from tests.core.twins import assert_close, assert_exactly, both_engines

# At 2.5: a = 1 and 3/2, with scores .9 and .1; b = 3/2, with score .5.
TIED = [1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.5, 0.1, 0.5]


@both_engines
def test_roc(engine):
    roc = engine.auc(*TIED, 2.5).roc()
    assert_close(roc.cutoffs, [-math.inf, 0.1, 0.5, 0.9])
    assert_exactly(roc.sensitivity, [1, F(2, 5), F(2, 5), 0], engine)
    assert_exactly(roc.specificity, [0, 0, 1, 1], engine)
    assert_exactly(roc.positive_predictive_value, [F(5, 8), F(2, 5), 1, math.nan], engine)
    assert_exactly(roc.negative_predictive_value, [math.nan, 0, F(1, 2), F(3, 8)], engine)
    assert roc.at(0.5) == roc.at(0.89) != roc.at(0.49)
    assert_exactly(roc.at(0.5), [F(2, 5), 1, 1, F(1, 2)], engine)
    assert "with an area of 0.4000" in str(roc)


@both_engines
def test_brier_and_its_relatives(engine):
    result = engine.brier(*TIED, 2.5)
    brier = (F(1, 100) + F(3, 2) * F(81, 100) + F(3, 2) * F(1, 4)) / 4
    assert_exactly(result.estimate, brier, engine)
    assert_exactly(result.scaled, 1 - brier / (F(5, 8) * F(3, 8)), engine)
    assert_exactly(result.observed_expected, F(5, 8) / F(1, 2), engine)
    before_any_event = engine.brier(*TIED[:2], [[risk] * 2 for risk in TIED[2]], [0.5, 2.5])
    assert_exactly(before_any_event.integrate().estimate, (F(132, 400) + brier) / 2, engine)
    assert math.isnan(before_any_event.scaled[0])
    assert {"brier", "scaled", "observed_expected"} < set(result.to_dict()["rows"][0])


@both_engines
def test_incident_auc_and_concordance_with_competing_risks(engine):
    # G is 3/4 from 2. At 2 the case beats 2 of 4 event-free and the competing event. At 3 it beats 1 of 2
    # event-free, who weigh 4/3 as it does, and loses to the competing event, which weighs 1.
    cohort = [1, 2, 2, 3, 4, 5], [2, 1, 0, 1, 0, 0], [4, 5, 9, 3, 1, 7]
    for controls, incident, pooled in (
        ("event-free", [F(1, 2), F(1, 2)], F(1, 2)),
        ("non-case", [F(3, 5), F(4, 11)], (3 + F(16, 9)) / (5 + F(44, 9))),
    ):
        result = engine.incident_auc(*cohort, cause=1, controls=controls)
        assert result.horizons.tolist() == [2, 3]
        assert_exactly(result.estimate, incident, engine)
        assert_exactly(engine.concordance(*cohort, cause=1, controls=controls).estimate, pooled, engine)
        assert_exactly(
            engine.concordance(*cohort, [2.5, 3], cause=1, controls=controls).estimate,
            [incident[0], pooled],
            engine,
        )


@both_engines
def test_harrells_concordance_counts_each_pair_once(engine):
    # The case at 1 beats all of four. The one at 3 beats one of two, in pairs that weigh (4/3)² for Uno.
    cohort = [1, 2, 3, 4, 5], [1, 0, 1, 0, 0], [9, 5, 3, 1, 7]
    assert_exactly(engine.concordance(*cohort).estimate, (4 + F(16, 9)) / (4 + F(32, 9)), engine)
    for options in {}, {"censoring": tdauc.Unweighted()}:
        assert_exactly(engine.concordance(*cohort, method="harrell", **options).estimate, F(5, 6), engine)
    with pytest.raises(tdauc.InputError, match="takes no censoring model"):
        engine.concordance(*cohort, method="harrell", censoring=tdauc.KaplanMeier())
    with pytest.raises(tdauc.InputError, match="harrell"):
        engine.concordance(*cohort, method="antolini")


@both_engines
def test_concordance_ranks_by_each_horizons_own_column(engine):
    # By the first column, the case at 1 beats two of three. By the second, the cases beat 1 + 2 + 0 of six.
    cohort, columns = ([1, 2, 3, 4], [1, 1, 1, 0]), np.array([[3, 4, 2, 1], [2, 4, 1, 3]])
    result = engine.concordance(*cohort, columns.T, [1.5, 3])
    assert_exactly(result.estimate, [F(2, 3), F(1, 2)], engine)
    assert_close(result.influence[:, 1], engine.concordance(*cohort, columns[1], 3).influence)
    assert "0.6667" in str(result)
