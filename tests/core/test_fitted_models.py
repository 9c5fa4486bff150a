"""Curves and the scorer, with models that lifelines and scikit-survival fitted."""

import numpy as np
import pytest

import tdauc
from tdauc import Curves, Scorer
from tests.core.test_curves import credits
from tests.core.test_scorer import DAYS, DIED, WRAPPERS, X, Y

pytestmark = pytest.mark.peers
HORIZONS = [0.3, 0.6, 1]


@pytest.mark.parametrize("strata", [None, "site"])
def test_lifelines(strata):
    from lifelines import CoxPHFitter
    from lifelines.utils import concordance_index

    data = X.assign(days=DAYS, died=DIED, site=np.arange(200) % 2)
    train, test = data[:120], data[120:]
    model = CoxPHFitter().fit(train, "days", "died", strata=strata)
    frame = model.predict_survival_function(test)
    assert frame.columns.equals(test.index) == (strata is None)
    own = frame[test.index]
    risks = np.column_stack([1 - own.loc[:h].iloc[-1] for h in HORIZONS])
    expected = tdauc.brier(test.days, test.died, risks, HORIZONS).estimate
    curves = Curves(survival=frame)
    assert tdauc.brier("days", "died", curves, HORIZONS, data=test).estimate == pytest.approx(expected)
    assert Scorer(1, measure="brier")(model, test, Y[120:]) == pytest.approx(-expected[-1])

    def risk_at(t):
        return -own.loc[:t].iloc[-1].to_numpy() if t >= own.index[0] else np.zeros(80)

    antolini = tdauc.concordance("days", "died", curves, 1, data=test, method="harrell").estimate
    assert antolini == pytest.approx(np.mean(credits(DAYS[120:], 1 * DIED[120:], risk_at, 1)))
    scorer = Scorer(
        None, measure="concordance", method="harrell", predict=lambda m, X: m.predict_partial_hazard(X)
    )
    harrell = concordance_index(test.days, -model.predict_partial_hazard(test), test.died)
    assert scorer(model, test, Y[120:]) == pytest.approx(harrell)


@pytest.mark.parametrize("wrapper", [name for name in WRAPPERS if name != "home-made"])
def test_scikit_survivals_brier_score_needs_no_predict(wrapper):
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    from sksurv.metrics import brier_score

    model = WRAPPERS[wrapper](CoxPHSurvivalAnalysis()).fit(X, Y)
    # Each wrapper fits this Cox model, on the columns that it keeps.
    kept = (
        X[["marker"]] if wrapper in ("RFE", "nested") else X.loc[:, getattr(model, "support_", slice(None))]
    )
    survival = [f(1) for f in CoxPHSurvivalAnalysis().fit(kept, Y).predict_survival_function(kept)]
    assert Scorer(1, measure="brier")(model, X, Y) == pytest.approx(-brier_score(Y, Y, survival, 1)[1][0])


def test_scikit_survivals_forest():
    from sksurv.ensemble import RandomSurvivalForest
    from sksurv.metrics import concordance_index_censored, concordance_index_ipcw, integrated_brier_score

    model, features, y = RandomSurvivalForest(10, random_state=0).fit(X[:120], Y[:120]), X[120:], Y[120:]
    functions, score = model.predict_survival_function(features), model.predict(features)
    expected = integrated_brier_score(y, y, [f(HORIZONS) for f in functions], HORIZONS)
    assert Scorer(HORIZONS, measure="brier")(model, features, y) == pytest.approx(-expected)
    array = model.predict_survival_function(features, return_array=True)
    for curves in Curves(survival=functions), Curves(survival=array, times=model.unique_times_):
        assert tdauc.brier(y["days"], y["died"], curves, HORIZONS).integrate().estimate == pytest.approx(
            expected
        )
    uno, harrell = (
        concordance_index_ipcw(y, y, score, 1),
        concordance_index_censored(y["died"], y["days"], score),
    )
    assert Scorer(1, measure="concordance")(model, features, y) == pytest.approx(uno[0])
    assert Scorer(None, measure="concordance", method="harrell")(model, features, y) == pytest.approx(
        harrell[0]
    )
