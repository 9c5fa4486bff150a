"""Calibration and net benefit against R, and on input that is awkward for them."""

import json
import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure

import tdauc
from tdauc import exact
from tests.core.test_against_r import cohort
from tests.core.twins import DATA, assert_close

VALUES = json.loads((DATA / "calibration.json").read_text(encoding="utf-8"))
SMALL = [1, 2, 3, 4, 5, 6], [1, 1, 0, 1, 0, 1], [0.8, 0.3, 0.5, 0.6, 0.4, 0.1]


@pytest.mark.parametrize(("engine", "entry"), [*((tdauc, entry) for entry in VALUES), (exact, VALUES[1])])
def test_against_r(engine, entry):
    arguments = "time", entry["status"], entry["risk"], entry["horizon"]
    options = {"data": cohort(entry["cohort"]), "cause": entry["cause"]}
    result = engine.calibration(*arguments, **options)
    for name in ["observed_expected", "intercept", "slope"]:
        assert_close(getattr(result, name).estimate, entry[name], 1e-9)
    assert result.left_out == entry["left_out"]
    assert_close(result.observed_expected.diagnostics.total_weight, entry["weight_total"], 1e-9)
    benefit = engine.net_benefit(*arguments, entry["thresholds"], **options)
    assert_close(benefit.estimate, entry["net_benefit"], 1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("engine", [tdauc, exact])
def test_an_empty_population_has_no_predicted_risk(engine):
    result = pickle.loads(pickle.dumps(engine.calibration(*SMALL, 1, landmark=9, undefined="nan")))
    (group,) = result.groups.to_dict()["rows"]
    assert (group["observed"], group["predicted"], group["subjects"]) == (None, None, 0)
    assert "the population is empty" in str(result.groups)


@pytest.mark.parametrize("resampled", [False, True])
def test_the_estimates_at_every_cutoff_of_a_curve_can_be_drawn(resampled):
    roc = tdauc.auc(*SMALL, 4).roc()
    result = roc.estimates(roc.cutoffs).sensitivity
    ax = result.plot(ax=Figure().subplots(), interval=result.bootstrap(10, rng=0) if resampled else "band")
    drawn = np.column_stack([roc.cutoffs, roc.sensitivity])[1:]
    assert any(
        np.shape(xy := line.get_xydata()) == drawn.shape and np.allclose(xy, drawn) for line in ax.lines
    )
    with pytest.raises(tdauc.InputError):
        roc.estimates(-np.inf).sensitivity.plot(ax=ax)


def test_one_subject_prints_without_an_interval():
    assert "needs at least two subjects" in str(tdauc.net_benefit([1], [1], [0.5], 2, 0.2))


def test_the_sensitivity_for_a_binary_outcome_speaks_of_no_time():
    roc = tdauc.binary_auc([1, 1, 1, 0, 0], [0.8, 0.3, 0.1, 0.2, 0.1]).roc()
    result = roc.estimates(0.25).sensitivity
    assert "orizon" not in str(result)
    # Two cases have an influence of 5/9, and one of −10/9.
    assert result.variance == pytest.approx((2 * 25 + 100) / 81 / 20)
    every = roc.estimates(roc.cutoffs).sensitivity
    assert tdauc.compare(every, every).plot(interval=None).lines[-1].get_xdata().tolist() == [
        0.1,
        0.2,
        0.3,
        0.8,
    ]
