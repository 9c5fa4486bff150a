"""The scorer, in scikit-learn's tools. Expected values count pairs, or are `auc` on scores made by hand."""

import pickle
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import RFE, RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tdauc
from tdauc import Cox, InputError, KaplanMeier, Scorer

rng = np.random.default_rng(0)
X = pd.DataFrame({"marker": rng.normal(size=200), "age": rng.normal(size=200)}, index=rng.permutation(200))
onset, leaving = rng.exponential(np.exp(-1.5 * X.marker)), rng.exponential(4 * np.exp(-X.age))
DIED, DAYS = onset <= leaving, np.minimum(onset, leaving)
Y = np.array([*zip(DIED, DAYS, strict=True)], dtype=[("died", bool), ("days", float)])
WEIGHT = rng.integers(1, 5, 200)
FOLDS = [rows for _, rows in KFold(2).split(X)]


def marker_auc(rows=slice(None), horizons=1, **options):
    return tdauc.auc(DAYS[rows], DIED[rows], X.marker.to_numpy()[rows], horizons, **options).estimate


class Unmarked(Ridge):
    """Predicts a log time from the first column, and does not say so."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, np.log(y["days"]), sample_weight)
        self.coef_[1:] = 0
        return self


class Time(Unmarked):
    _predict_risk_score = False


class Risk(Unmarked):
    _predict_risk_score = True

    def predict(self, X):
        return -super().predict(X)


class HomeMade(BaseEstimator):
    def __init__(self, estimator, sign=1):
        self.estimator, self.sign = estimator, sign

    def fit(self, X, y):
        self.estimator_ = clone(self.estimator).fit(X, y)
        return self

    def predict(self, X):
        return self.sign * self.estimator_.predict(X)


def search(model, scoring=None, **options):
    return GridSearchCV(model, {}, scoring=scoring or Scorer(1), cv=KFold(2), error_score="raise", **options)


def scaled(model):
    return make_pipeline(StandardScaler(), model)


WRAPPERS = {
    "alone": lambda model: model,
    "pipeline": scaled,
    "search": search,
    "RFE": lambda model: RFE(model, n_features_to_select=1),
    "RFECV": lambda model: RFECV(model, scoring=Scorer(1), cv=2),
    "frozen": lambda model: FrozenEstimator(model.fit(X, Y)),
    "home-made": HomeMade,
    "nested": lambda model: scaled(search(scaled(RFE(model, n_features_to_select=1)))),
}


def remedies(error):
    """The functions that a refusal proposes."""
    return [eval(code) for code in re.findall(r"`predict=(.*?)`", str(error.value))]


@pytest.mark.parametrize("model", [Time, Risk])
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_the_direction_is_found_through_any_wrapper(model, wrapper):
    assert Scorer(1)(WRAPPERS[wrapper](model()).fit(X, Y), X, Y) == pytest.approx(marker_auc())


def test_a_search_is_read_by_the_model_that_it_chose():
    chosen = GridSearchCV(scaled(Risk()), {"risk": [Time()]}, scoring=Scorer(1), cv=2).fit(X, Y)
    assert Scorer(1)(chosen, X, Y) == pytest.approx(marker_auc())


@pytest.mark.parametrize("wrapper", ["alone", "pipeline", "RFE", "frozen", "home-made"])
def test_a_model_that_does_not_say_what_it_predicts_needs_predict(wrapper):
    model = WRAPPERS[wrapper](Unmarked()).fit(X, Y)
    with pytest.raises(InputError, match="predict: is needed, since Unmarked") as error:
        Scorer(1)(model, X, Y)
    assert Scorer(1, predict=remedies(error)[1])(model, X, Y) == pytest.approx(marker_auc())


def test_a_wrapper_that_changes_the_predictions_needs_predict():
    model = HomeMade(Time(), sign=-1).fit(X, Y)
    with pytest.raises(InputError, match="since HomeMade") as error:
        Scorer(1)(model, X, Y)
    assert Scorer(1, predict=remedies(error)[0])(model, X, Y) == pytest.approx(marker_auc())


def test_predict_is_taken_as_it_is_and_may_give_a_column_a_horizon():
    # At 1.5 the case outranks 3 of 3 controls. At 2.5 the cases outrank 0 and 1 of 2.
    y = np.rec.fromarrays([[True] * 4, [1, 2, 3, 4]], names="event,time")
    scores = np.array([[9, 0], [1, 2], [2, 1], [3, 3]])
    scorer = Scorer([1.5, 2.5], predict=lambda model, X: X)
    assert scorer(Time(), scores, y) == scorer(Time(), scores, y[["time", "event"]]) == (1 + 1 / 4) / 2


def test_cross_validation():
    assert cross_val_score(Time(), X, Y, scoring=Scorer(1), cv=2) == pytest.approx([*map(marker_auc, FOLDS)])
    integrated = cross_val_score(Time(), X.to_numpy(), Y, scoring=Scorer([0.5, 1]), cv=2)
    assert integrated == pytest.approx([marker_auc(rows, [0.5, 1]).mean() for rows in FOLDS])


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize(
    ("column", "option"),
    [
        (X.age.to_numpy(), lambda value: {"censoring": Cox([value] if isinstance(value, str) else value)}),
        (1.0 * (X.age.to_numpy() > 0), lambda value: {"censoring": KaplanMeier(strata=value)}),
        (WEIGHT, lambda value: {"sample_weight": value}),
    ],
    ids=["Cox", "strata", "weights"],
)
def test_column_names_refer_to_the_held_out_rows(library, column, option):
    frame = library.DataFrame({"marker": X.marker.to_numpy(), "other": column})
    scores = cross_val_score(Time(), frame, Y, scoring=Scorer(1, **option("other")), cv=2)
    assert scores == pytest.approx([marker_auc(rows, **option(column[rows])) for rows in FOLDS])
    assert scores != pytest.approx([*map(marker_auc, FOLDS)])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sample_weight": WEIGHT},
        {"max_samples": 0.8},
        {"scoring": Scorer(1, censoring=Cox(["age"]), data=X)},
    ],
    ids=["plain", "weights", "subsample", "Cox"],
)
def test_permutation_importance(options):
    arguments = {"scoring": Scorer(1), "random_state": 0} | options
    marker, unused = permutation_importance(Time().fit(X, Y), X, Y, **arguments).importances_mean
    assert marker == pytest.approx(marker_auc() - 0.5, abs=0.1)
    assert unused == pytest.approx(0, abs=0.05 if "max_samples" in options else 0)


def test_a_weight_counts_as_copies_of_the_row():
    model, copies = Time().fit(X, Y), np.repeat(np.arange(200), WEIGHT)
    assert Scorer(1)(model, X, Y, sample_weight=WEIGHT) == pytest.approx(marker_auc(copies))


WEIGHTED = [marker_auc(np.repeat(rows, WEIGHT[rows])) for rows in FOLDS]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("scoring", [Scorer(1), {"score": Scorer(1), "early": Scorer(0.5)}])
def test_a_search_passes_its_weights_on(routing, scoring):
    with sklearn.config_context(enable_metadata_routing=routing):
        model = Time().set_fit_request(sample_weight=True) if routing else Time()
        results = search(model, scoring, refit=False).fit(X, Y, sample_weight=WEIGHT).cv_results_
    assert [results[f"split{k}_test_score"][0] for k in (0, 1)] == pytest.approx(WEIGHTED)


@pytest.mark.parametrize(
    ("asked", "params", "expected"),
    [
        (True, {"sample_weight": WEIGHT}, WEIGHTED),
        (False, {"sample_weight": WEIGHT}, [*map(marker_auc, FOLDS)]),
        ("survey", {"sample_weight": np.ones(200), "survey": WEIGHT}, WEIGHTED),
    ],
)
def test_a_request_for_routed_weights(asked, params, expected):
    scorer = pickle.loads(pickle.dumps(Scorer(1).set_score_request(sample_weight=asked)))
    with sklearn.config_context(enable_metadata_routing=True):
        model = Time().set_fit_request(sample_weight=True)
        scores = cross_validate(model, X, Y, scoring=scorer, cv=2, params=params)["test_score"]
    assert scores == pytest.approx(expected)


def test_refusals():
    model = Time().fit(X, Y)
    with pytest.raises(InputError, match="structured array"):
        Scorer(1)(model, X, DAYS)
    with pytest.raises(InputError, match="no column 'age'"):
        Scorer(1, censoring=Cox(["age"]))(Time().fit(X.to_numpy(), Y), X.to_numpy(), Y)
    with pytest.raises(InputError, match="Give it once"):
        Scorer(1, sample_weight=WEIGHT)(model, X, Y, sample_weight=WEIGHT)
    with pytest.raises(InputError, match="predict: must be a function"):
        Scorer(1, predict="predict_risk")


@pytest.mark.peers
def test_ipcridge_through_a_search():
    from sksurv.linear_model import IPCRidge
    from sksurv.util import Surv

    pbc = pd.DataFrame(tdauc.datasets.pbc())
    features, y = pbc[["bili"]].to_numpy(), Surv.from_arrays(pbc.status == 2, pbc.time)
    fitted = GridSearchCV(IPCRidge(), {"alpha": [1]}, scoring=Scorer(1826), cv=2).fit(features, y)
    expected = tdauc.auc(pbc.time, pbc.status == 2, pbc.bili, 1826).estimate
    assert Scorer(1826)(fitted, features, y) == pytest.approx(expected)
    assert Scorer(1826)(fitted.best_estimator_, features, y) == pytest.approx(expected)


@pytest.mark.peers
@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("name", ["CoxPHSurvivalAnalysis", "IPCRidge"])
def test_scikit_survivals_linear_models_in_wrappers(name, wrapper):
    from sksurv import linear_model

    model = WRAPPERS[wrapper](getattr(linear_model, name)()).fit(X, Y)
    sign = -1 if name == "IPCRidge" else 1
    expected = tdauc.auc(DAYS, DIED, sign * model.predict(X), 1).estimate
    assert Scorer(1)(model, X, Y) == expected > 0.75


@pytest.mark.peers
def test_scikit_survivals_other_models():
    from sksurv import ensemble, linear_model, meta, metrics, svm, tree

    cox, ridge = linear_model.CoxPHSurvivalAnalysis, linear_model.IPCRidge
    for model in [
        linear_model.CoxnetSurvivalAnalysis(),
        tree.SurvivalTree(),
        ensemble.RandomSurvivalForest(10, random_state=0),
        ensemble.ExtraSurvivalTrees(10, random_state=0),
        *(ensemble.GradientBoostingSurvivalAnalysis(loss=loss) for loss in ("coxph", "squared")),
        *(ensemble.ComponentwiseGradientBoostingSurvivalAnalysis(loss=loss) for loss in ("coxph", "squared")),
        *(svm.FastSurvivalSVM(rank_ratio=ratio, max_iter=100, random_state=0) for ratio in (0, 1)),
        svm.NaiveSurvivalSVM(random_state=0),
        metrics.as_concordance_index_ipcw_scorer(ridge()),
        meta.Stacking(ridge(), [("cox", cox())]),
        meta.Stacking(cox(), [("ridge", ridge())]),
    ]:
        assert Scorer(1)(search(model).fit(X, Y), X, Y) > 0.75, model
    mean_time = meta.Stacking(meta.MeanEstimator(), [("ridge", ridge())]).fit(X, Y)
    with pytest.raises(InputError, match="is needed") as error:
        Scorer(1)(mean_time, X, Y)
    assert Scorer(1, predict=remedies(error)[1])(mean_time, X, Y) > 0.75


@pytest.mark.peers
def test_xgboosts_accelerated_failure_time():
    import xgboost

    bounds = {"label_lower_bound": DAYS, "label_upper_bound": np.where(DIED, DAYS, np.inf)}
    matrix = xgboost.DMatrix(X, **bounds)
    booster = xgboost.train({"objective": "survival:aft", "max_depth": 2, "nthread": 1}, matrix, 20)
    regressor = xgboost.XGBRegressor()
    regressor.load_model(booster.save_raw())
    expected = tdauc.auc(DAYS, DIED, -booster.predict(matrix), 1).estimate
    for model, features in (booster, matrix), (regressor, X):
        with pytest.raises(InputError, match="is needed") as error:
            Scorer(1)(model, features, Y)
        assert Scorer(1, predict=remedies(error)[1])(model, features, Y) == expected > 0.75


@pytest.mark.peers
def test_comprisks_second_cause():
    from comprisk import CompetingRiskForest, Surv

    # The marker raises the first cause's hazard and lowers the second's.
    onsets = np.random.default_rng(1).exponential(np.exp(np.outer(X.marker, [-1.5, 1.5])))
    y = Surv.from_arrays(onsets.argmin(axis=1) + 1, onsets.min(axis=1))
    forest = CompetingRiskForest(n_estimators=10, random_state=0, n_jobs=1).fit(X.to_numpy(), y)
    options = {"cause": 2, "controls": "non-case", "censored": None}
    with pytest.raises(InputError, match="since CompetingRiskForest") as error:
        Scorer(0.5, **options)(forest, X.to_numpy(), y)
    assert Scorer(0.5, predict=remedies(error)[2], **options)(forest, X.to_numpy(), y) > 0.75
