"""What four kinds of people cannot show: knots, percentiles and groups among many risks, 0 and 1 too."""

import numpy as np
import pytest

import tdauc
from tests.quantities.regression import Calibrated, expit, least_reaching
from tests.quantities.risks import GRID_ROUNDING
from tests.quantities.walk import assert_close

# Sixty of them have a logit, so that without weights every percentile falls between two subjects.
SIZE = 63


@pytest.mark.parametrize("knots", [3, 4, 5])
@pytest.mark.parametrize("weighted", [False, True])
def test_calibration_among_many_risks(knots, weighted):
    rng = np.random.default_rng(knots)
    risk = rng.permutation(np.r_[0, 1, 1, expit(rng.normal(size=SIZE - 3)).round(2 if weighted else 9)])
    case = rng.random(SIZE) < 0.25 + risk / 2
    weight = rng.integers(1, 5, SIZE) if weighted else np.ones(SIZE)
    truth = Calibrated(risk, weight, weight * case, weight * ~case, knots)
    options = {"knots": knots, "groups": 7, "sample_weight": weight / 10 if weighted else None}
    result = tdauc.calibration(np.where(case, 1, 3), np.ones(SIZE, int), risk, 2, **options)

    assert result.left_out == 3
    assert_close(result.observed_expected.estimate, weight @ case / (weight @ risk))
    assert_close([result.intercept.estimate, result.slope.estimate], [truth.intercept, truth.slope])
    for name, distance in truth.distances.items():
        assert_close(getattr(result, name), distance, what=name)
    curve, groups = result.curve, result.groups
    assert_close(
        curve.points, np.linspace(*least_reaching(truth.kept_copies, [0.01, 0.99]), 25), GRID_ROUNDING
    )
    assert_close(curve.estimate, truth.curve(curve.points))
    assert_close([groups.points, groups.estimate, groups.predicted], truth.groups(7))
