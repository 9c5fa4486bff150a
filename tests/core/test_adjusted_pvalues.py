"""The p-values of a comparison, adjusted across horizons, against the chance of so large a |z| anywhere."""

from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest

import tdauc


def comparison(gain, horizons, size=300):
    rng = np.random.default_rng(5)
    time, noise = rng.exponential(size=size), rng.normal(size=(2, size))
    scores = noise[0] - (0.5 + gain) * time, noise[1] - 0.5 * time
    options = {"censored": None, "undefined": "nan"}
    return tdauc.compare(*(tdauc.auc(time, np.ones(size), score, horizons, **options) for score in scores))


@pytest.mark.parametrize("horizons", [[0.7, 1.5], [0.7, 1, 1.5], [0, 0.7, 1, 1.5, 99]])
def test_a_p_value_too_small_to_simulate_gets_sidaks_bound(horizons):
    result = comparison(1.5, horizons)
    tested = ~np.isnan(result.estimate)
    assert (result.pvalue[tested] < 1e-5).all()
    expected = [float(1 - (1 - Fraction(p)) ** int(tested.sum())) for p in result.pvalue[tested]]
    np.testing.assert_allclose(result.adjusted_pvalue[tested], expected, rtol=1e-12)
    assert np.isnan(result.adjusted_pvalue[~tested]).all()


@pytest.mark.parametrize("gain", [0, 0.2, 0.3])
def test_other_p_values_follow_the_correlation_of_the_horizons(gain):
    result = comparison(gain, [0.9, 1, 1.1, 1.2])
    draws = np.random.default_rng(1).multivariate_normal(
        np.zeros(4), np.corrcoef(result.influence.T), 100_000
    )
    largest = abs(draws).max(axis=1)
    expected = np.array([np.mean(largest > -NormalDist().inv_cdf(p / 2)) for p in result.pvalue])
    assert (abs(result.adjusted_pvalue - expected) < 4 * np.sqrt(expected * (1 - expected) / 15_000)).all()
    assert (result.adjusted_pvalue < 1 - (1 - result.pvalue) ** 4).all()
    np.testing.assert_array_equal(
        result.adjusted_pvalue, comparison(gain, [0.9, 1, 1.1, 1.2]).adjusted_pvalue
    )


@pytest.mark.parametrize("gain", np.linspace(0, 0.8, 9))
def test_chance_in_the_draws_never_crosses_either_bound(gain):
    # The same horizon twice is one test, and horizons far apart are nearly independent.
    for horizons in [1, 1], [0.03, 3.5]:
        result = comparison(gain, horizons)
        assert (result.pvalue <= result.adjusted_pvalue).all()
        assert (result.adjusted_pvalue <= 1 - (1 - result.pvalue) ** 2 + 1e-15).all()


@pytest.mark.parametrize("horizons", [1, [0, 1]])
def test_one_test_needs_no_adjustment(horizons):
    result = comparison(0.3, horizons)
    np.testing.assert_array_equal(result.adjusted_pvalue, result.pvalue)
