"""Each cell of a validation is what the single estimator gives, which has witnesses of its own."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest

import tdauc
from tdauc import progress
from tests.test_report import NASTY, Page

HORIZONS, THRESHOLDS = [3, 1], [0.1, 0.3]


def cohort(size, seed=0):
    """With competing events, tied times, a model that is too extreme, and the true one."""
    rng = np.random.default_rng(seed)
    x, z = rng.normal(size=(2, size))
    rate, rival = 0.15 * np.exp(0.7 * x + 0.5 * z), 0.1
    time, lost = np.ceil(10 * np.array([rng.exponential(1 / (rate + rival)), rng.uniform(0, 9, size)])) / 10
    status = np.where(time > lost, 0, np.where(rng.random(size) < rate / (rate + rival), 1, 2))

    def risks(rate):
        return ((rate / (rate + rival)) * -np.expm1(-np.outer(HORIZONS, rate + rival))).T.round(3) + 0.0005

    return np.minimum(time, lost), status, {"old": risks(0.2 * np.exp(x)), "new": risks(rate)}, x


TIME, STATUS, MODELS, X = cohort(300)
OPTIONS = {
    "usual": {},
    "event-free": {"controls": "event-free", "boundary": "inclusive"},
    "cox": {"censoring": tdauc.Cox(X), "sample_weight": 1 + np.arange(300) % 3},
    "strata": {"censoring": tdauc.KaplanMeier(strata=X > 0), "landmark": 0.3, "truncate_at": 1.3},
}


def validate(models=MODELS, horizons=HORIZONS, **options):
    return tdauc.validate(TIME, STATUS, models, horizons, cause=1, thresholds=THRESHOLDS, **options)


def column(described, measure, model, name="estimate", section="rows"):
    rows = (row for row in described[section] if (row["measure"], row["model"]) == (measure, model))
    return [row[name] for row in rows]


def singly(risks, options):
    """Each measure from its own estimator. The net benefit has a result a horizon."""
    given, everyone = (TIME, STATUS, risks, HORIZONS), options | {"cause": 1, "controls": "non-case"}
    ranking = everyone | options
    calibration = tdauc.calibration(*given, **everyone)
    return calibration, {
        "auc": [tdauc.auc(*given, **ranking)],
        "concordance": [tdauc.concordance(*given, **ranking | {"boundary": "inclusive"})],
        "brier": [tdauc.brier(*given, **everyone)],
        "scaled_brier": [tdauc.scaled_brier(*given, **everyone)],
        **{name: [getattr(calibration, name)] for name in ("observed_expected", "intercept", "slope")},
        "net_benefit": [
            tdauc.net_benefit(TIME, STATUS, risks[:, k], horizon, THRESHOLDS, **everyone)
            for k, horizon in enumerate(HORIZONS)
        ],
    }


def assert_cells(described, measure, model, results, section="rows"):
    figures = np.array([[r.estimate, r.standard_error, *r.confidence_interval()] for r in results])
    for name, values in zip(
        ("estimate", "standard_error", "low", "high"), figures.swapaxes(0, 1), strict=True
    ):
        assert column(described, measure, model, name, section) == pytest.approx(values.T.ravel()), measure


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
def test_each_cell_is_its_own_estimators(options):
    described, results = validate(**options).to_dict(), {}
    for name, risks in MODELS.items():
        calibration, results[name] = singly(risks, options)
        for measure, some in results[name].items():
            assert_cells(described, measure, name, some)
        for measure in "ici", "e50", "e90":
            assert column(described, measure, name) == pytest.approx(getattr(calibration, measure))
    for measure in "auc", "concordance", "brier", "scaled_brier", "net_benefit":
        contrasts = list(map(tdauc.compare, results["new"][measure], results["old"][measure], strict=True))
        assert_cells(described, measure, "new", contrasts, "contrasts")
        if measure != "scaled_brier":
            pvalues = np.transpose([contrast.pvalue for contrast in contrasts]).ravel()
            assert column(described, measure, "new", "pvalue", "contrasts") == pytest.approx(pvalues)
    treat_all = np.transpose([benefit.treat_all for benefit in results["old"]["net_benefit"]]).ravel()
    assert column(described, "net_benefit", "treat all") == pytest.approx(treat_all)
    assert column(described, "net_benefit", "old", "threshold") == [0.1, 0.1, 0.3, 0.3]
    assert column(described, "net_benefit", "old", "horizon") == [3, 1, 3, 1]


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
def test_the_null_model_gives_everyone_the_observed_risk(options):
    described = validate(**options).to_dict()
    observed = np.tile(column(described, "observed_risk", "cohort"), (len(TIME), 1))
    calibration, null = singly(observed, options)
    assert calibration.observed_expected.estimate == pytest.approx([1, 1])
    for measure in "auc", "concordance", "brier", "scaled_brier":
        assert column(described, measure, "null model") == pytest.approx(null[measure][0].estimate, abs=1e-12)


def test_the_null_models_interval_is_the_range_of_its_score_over_that_of_the_risk():
    def null(cases):
        status = np.arange(200) < cases
        rows = tdauc.validate(2 - status, status, {"m": np.linspace(0.1, 0.9, 200)}, 1).to_dict()
        names = "estimate", "standard_error", "low", "high"
        pairs = ("observed_risk", "cohort"), ("brier", "null model")
        return ([column(rows, *pair, name)[0] for name in names] for pair in pairs)

    (risk, _, low, high), brier = null(40)
    assert risk == pytest.approx(0.2)
    assert brier == pytest.approx([0.16, 0.6 * (0.16 / 199) ** 0.5, low * (1 - low), high * (1 - high)])
    # At ½ the standard error is 0, yet the true score may be lower.
    (_, _, low, _), brier = null(100)
    assert brier == pytest.approx([0.25, 0, low * (1 - low), 0.25])
    assert 0.42 < low < 0.44


def test_curves_give_their_risks_at_the_horizons_and_do_not_rank_by_earlier_ones():
    crossing = np.column_stack([MODELS["old"][:, 1] / 9, MODELS["new"][:, ::-1]])
    curves = tdauc.Curves(risk=np.sort(crossing), times=[0.2, 1, 3])
    assert (
        validate({"m": curves}).to_dict()["rows"]
        == validate({"m": np.sort(crossing)[:, :0:-1]}).to_dict()["rows"]
    )


def test_given_weights_serve_all_but_the_concordance():
    status = np.where(STATUS == 0, 2, STATUS)
    known = tdauc.Known(before_event=np.ones(300), at_horizon=[1, 1])
    given, fitted = (
        tdauc.validate(TIME, status, MODELS, HORIZONS, cause=1, censored=None, censoring=model).to_dict()[
            "rows"
        ]
        for model in (known, tdauc.KaplanMeier())
    )
    assert {row["estimate"] for row in given if row["measure"] == "concordance"} == {None}
    given, fitted = ([row for row in rows if row["measure"] != "concordance"] for rows in (given, fitted))
    assert given == [pytest.approx(row) for row in fitted]


def test_the_engines_agree():
    time, status, models, _ = cohort(24, seed=3)
    fast, exact = (e.validate(time, status, models, HORIZONS, cause=1) for e in (tdauc, tdauc.exact))
    assert isinstance(exact["old"].brier.estimate[0], Fraction)
    for section in "rows", "contrasts":
        for one, other in zip(fast.to_dict()[section], exact.to_dict()[section], strict=True):
            assert one == pytest.approx({name: other[name] for name in one}, abs=1e-7)


def test_the_table_prints_the_rows_figures():
    validation = validate(unit="years")
    (table,) = validation.summary().tables
    assert table.header == ["Measure", "Model", "3 years", "1 year"]
    described = json.loads(json.dumps(validation.to_dict(), allow_nan=False))
    rows = described["rows"] + described["contrasts"]
    figures = [row[name] for row in rows for name in ("estimate", "low", "high") if row[name] is not None]
    cells = " ".join(cell for row in table.rows if row[1] != "p-value" for cell in row[2:])
    printed = map(float, re.findall(r"-?\d\.\d+", cells))
    assert sorted(printed) == pytest.approx(sorted(figures), abs=0.000501)
    low, high = validation["new"].calibration.slope.confidence_interval()
    assert f"({low[1]:.3f}, {high[1]:.3f})" in str(validation)


def test_an_undefined_measure_shows_its_reason_and_the_rest_go_on():
    models = {"flat": np.full((300, 2), 0.3), "new": MODELS["new"]}
    validation = validate(models)
    described = validation.to_dict()
    assert column(described, "slope", "flat") == [None, None]
    assert "no finite solution" in column(described, "slope", "flat", "undefined")[0]
    assert None not in column(described, "slope", "new") + column(described, "brier", "flat")
    assert any(note.startswith("[flat: Calibration slope") for note in described["notes"])
    assert "undefined" in Page(validation.html(figure_at=3)).texts
    with pytest.raises(tdauc.UndefinedError, match="no finite solution"):
        validate(models, undefined="raise")


def test_a_horizon_past_the_follow_up_leaves_the_others():
    described = validate({"new": MODELS["new"]}, [50, 1]).to_dict()
    assert {row["estimate"] is None for row in described["rows"] if row["horizon"] == 1} == {False}
    assert all(row["undefined"] for row in described["rows"] if row["estimate"] is None)
    assert column(described, "auc", "new")[0] is None
    with pytest.raises(tdauc.UndefinedError, match="50"):
        validate({"new": MODELS["new"][:, 0]}, 50)


def test_imputing_has_no_concordance_and_takes_its_intervals_from_the_bootstrap():
    options = {"censoring": tdauc.Imputed(strata=X > 0)}
    validation = validate(bootstrap=5, seed=2, **options)
    described = validation.to_dict()
    assert validation["old"].concordance is None
    assert "every event time" in column(described, "concordance", "old", "undefined")[0]
    resampled = tdauc.brier(TIME, STATUS, MODELS["old"], HORIZONS, cause=1, **options).bootstrap(5, rng=2)
    assert column(described, "brier", "old", "low") == pytest.approx(resampled.confidence_interval().low)
    assert "5 bootstrap resamples" in validation.methods
    assert "Uno's" not in validation.methods


def test_survival_probabilities_given_as_risks_get_the_remedy_for_risks():
    notes = validate({"s": 1 - MODELS["new"][:, 0]}, 3).to_dict()["notes"]
    assert any("1 − p" in note for note in notes)
    assert not any("negate" in note for note in notes)


@pytest.mark.parametrize(
    ("models", "message"),
    [
        (MODELS["old"], "at least one name"),
        ({1: MODELS["old"], "1": MODELS["new"]}, "two names"),
        ({"null model": MODELS["old"]}, "row of its own"),
        (MODELS | {"bad": 100 * MODELS["old"]}, r"models\['bad'\], row 0"),
    ],
)
def test_unusable_models_are_refused(models, message):
    with pytest.raises(tdauc.InputError, match=message):
        validate(models)


def test_the_page_has_every_part_and_names_stay_text():
    validation = validate({NASTY: MODELS["old"], "new": MODELS["new"]}, unit=NASTY)
    page = Page(validation.html(figure_at=3))
    assert {"Subjects", "Performance", "Discrimination", "Calibration", "Clinical use"} <= set(page.texts)
    assert {f"new − {NASTY}", "Treat all", "References"} <= set(page.texts)
    assert f"new (AUC {validation['new'].auc.estimate[0]:.3f})" in page.texts
    assert page.tags.count("svg") == 5
    assert "script" not in page.tags
    assert set(validation.methods.splitlines()) - {""} <= set(page.texts)


@pytest.mark.browser
def test_three_horizons_fit_a_phone_side_by_side(phone):
    models = {name: risks[:, [0, 0, 1]] for name, risks in MODELS.items()}
    page = validate(models, [3, 2.9, 1]).html(figure_at=1)
    phone.set_content(page)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.eval_on_selector_all(".measures td", "all => all.every(c => c.scrollWidth <= c.clientWidth)")


def test_progress_shows_only_when_the_work_is_slow(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr(progress, "PATIENCE", 60)
    validate()
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "PATIENCE", 0)
    validate()
    assert "Measures" in capsys.readouterr().err
